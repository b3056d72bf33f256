from types import SimpleNamespace

import pytest
import spacy
from support.collections import SENTENCE

from spacy_joint_events.batch import extracting
from spacy_joint_events.batch.extracting import Extractor, Job
from spacy_joint_events.data.codec import to_record
from spacy_joint_events.data.document import Document, Failure, Origin
from spacy_joint_events.pipeline.embedded import EmbeddedPipeline


def test_no_vocabulary_grows_and_the_events_stay_the_same(bundled, monkeypatch):
    inner = [pipe.inner for _, pipe in bundled.pipeline if isinstance(pipe, EmbeddedPipeline)]

    def sizes():
        return [
            (sum(1 for _ in nlp.vocab), len(list(nlp.vocab.strings))) for nlp in (bundled, *inner)
        ]

    sources = [Document(f"{SENTENCE} Zq{n}xin binds Zq{n}yase.", is_raw=True) for n in range(6)]
    before = sizes()
    with monkeypatch.context() as patch:
        patch.setattr(extracting, "_CHARACTERS_BEFORE_ZONES", 0)
        patch.setattr(extracting, "_CHARACTERS_BETWEEN_FORGETTING", 0)
        extractor = Extractor(bundled, Job("genia"))
        in_zones = [extractor([source]).outcomes[0] for source in sources]
    assert sizes() == before
    assert in_zones == Extractor(bundled, Job("genia"))(sources).outcomes
    assert all(new > old for new, old in zip(sizes(), before, strict=True))


def test_a_text_past_a_limit_costs_only_itself(bundled):
    texts = ["x" * 1_000_001, SENTENCE, "so " * 5_001]
    sources = [
        Document(text, id=str(n), is_raw=True, origin=Origin(path="in", line=n + 1))
        for n, text in enumerate(texts)
    ]
    long, good, endless = Extractor(bundled, Job("genia"))(sources).outcomes
    assert not isinstance(good, Failure) and good.events
    assert str(long.error).startswith("in:1: 1,000,001 characters")
    assert str(endless.error).startswith("in:3: a sentence of 5,001 tokens")


def test_the_ids_of_scispacys_linker_reach_the_record(bundled, monkeypatch):
    linking = pytest.importorskip("scispacy.linking", reason="needs scispaCy")

    class Candidates:
        """In place of the index, which scispaCy can build only with an old SciPy."""

        kb = None

        def __call__(self, mentions, k):
            scores = [{"C0": 0.8, f"C{mention[3:]}": 0.9}.items() for mention in mentions]
            return [
                [SimpleNamespace(concept_id=c, similarities=[s]) for c, s in own] for own in scores
            ]

    linker = linking.EntityLinker(candidate_generator=Candidates(), filter_for_definitions=False)
    spacy.Language.component("linker_of_two", func=linker)
    nlp = spacy.blank("en")
    for name in bundled.pipe_names:
        nlp.add_pipe(name, source=bundled)
    nlp.add_pipe("linker_of_two")
    monkeypatch.setattr(extracting, "fingerprint", lambda nlp: "")
    (result,) = Extractor(nlp, Job("own"))([Document(SENTENCE, is_raw=True)]).outcomes
    found = {entity["text"]: entity["db_ids"] for entity in to_record(result)["entities"]}
    assert found == {"IL-10": ["C10"], "IL-2": ["C2"]}
