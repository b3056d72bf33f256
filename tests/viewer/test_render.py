import re

import pytest
import spacy
from IPython import display
from support.records import record, up

from spacy_joint_events import JointEventsError, PipelineError, render
from spacy_joint_events.viewer import rendering

TEXT = "Cells were grown. IL-10 inhibits the expression of IL-2."


@pytest.fixture(scope="module")
def doc(bundled):
    return bundled(TEXT)


def titles(html):
    return sorted(re.findall(r"<g [^>]*><title>(.*?)</title>", html))


def test_a_doc_shows_its_events_and_the_rest_as_prose(doc):
    html = render(doc)
    assert titles(html) == [
        "Gene_expression: expression",
        "Negative_regulation: inhibits",
        "Protein: IL-10",
        "Protein: IL-2",
    ]
    assert "<p>Cells were grown.</p>" in html
    assert all(f">{event.score:.2f}<" in html for event in doc._.events)
    assert titles(render(iter([doc, doc]))) == sorted(titles(html) * 2)


def test_a_span_shows_what_lies_wholly_in_it(doc):
    html = render(doc.char_span(TEXT.index("inhibits"), len(TEXT)))
    assert titles(html) == ["Gene_expression: expression", "Protein: IL-2"]
    assert "Cells" not in html


def test_a_notebook_shows_it(doc, monkeypatch):
    shown = []
    monkeypatch.setattr(display, "display", shown.append)
    monkeypatch.setattr(rendering, "is_in_jupyter", lambda: True)
    assert render(doc) is None
    assert render(doc, jupyter=False) in shown[0]._repr_html_()
    assert render(doc, page=True).startswith("<!doctype html>")
    assert len(shown) == 1


def test_an_event_that_is_kept_keeps_what_it_contains():
    inner = up("rise", "B", score=0.1)
    shown = record(
        "A aids a rise of B, and so on", up("aids", inner, "A"), up("so", "A", score=0.2)
    )
    html = render(shown, min_score=0.5, colors={"Positive_regulation": "teal"})
    assert titles(html)[:-2] == ["Positive_regulation: aids", "Positive_regulation: rise"]
    assert 'color="teal"' in html


def test_what_cannot_be_shown(bundled):
    with pytest.raises(PipelineError, match="joint_event_extractor"):
        render(spacy.blank("en")(TEXT))
    with pytest.raises(JointEventsError, match="this is a str"):
        render(TEXT)
    assert "<svg" not in render([bundled(""), {"id": "1", "deleted": True}])
