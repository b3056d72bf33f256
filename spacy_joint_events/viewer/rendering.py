"""`render`, in the manner of `spacy.displacy.render`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..data.codec import from_record
from ..data.document import Document, Entity
from ..data.nesting import children_first
from ..errors import JointEventsError
from ..pipeline.adapter import from_doc
from .events_page import WIDTH, Options, format_fragment, format_page

Shown = Doc | Span | Mapping[str, Any]


def render(
    docs: Shown | Iterable[Shown],
    *,
    page: bool = False,
    jupyter: bool | None = None,
    width: int = WIDTH,
    min_score: float = 0,
    context: bool = True,
    colors: Mapping[str, str] | None = None,
) -> str | None:
    """Draw the events of Docs, Spans or the records of `extract`, and return the HTML.

    In a notebook the drawing is shown in its place, unless `page` is true or `jupyter` is false.
    Lines wrap at `width` pixels. Without `context`, sentences with no events are left out.
    `colors` gives CSS colours by entity or event type.
    """
    shown = [docs] if isinstance(docs, Doc | Span | Mapping | str) else docs
    kept = (each for each in shown if not (isinstance(each, Mapping) and each.get("deleted")))
    html = format_fragment(map(_document, kept), Options(width, min_score, context, colors or {}))
    if jupyter or (jupyter is None and not page and is_in_jupyter()):
        from IPython.display import HTML, display

        # MathJax would take dollar signs in the text for formulae.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'))
        return None
    return format_page(html) if page else html


def _document(shown: object) -> Document:
    if isinstance(shown, Mapping):
        return from_record(shown)
    if not isinstance(shown, Doc | Span):
        kind = type(shown).__name__
        raise JointEventsError(f"render takes Docs, Spans or records, and this is a {kind}.")
    document = from_doc(shown[:].doc)
    document = replace(document, events=children_first(document.events))
    return _cut(document, shown.start_char, shown.end_char) if isinstance(shown, Span) else document


def _cut(document: Document, start: int, end: int) -> Document:
    """A part of the text, with the entities and events that lie wholly in it."""

    def moved(span: Entity) -> Entity:
        return replace(span, start=span.start - start, end=span.end - start)

    spans = [*document.entities, *document.sites]
    entities = [moved(each) for each in spans if start <= each.start and each.end <= end]
    kept, events = {entity.id for entity in entities}, []
    for event in document.events:
        is_inside = start <= event.start and event.end <= end
        if is_inside and all(each.target in kept for each in event.arguments):
            kept.add(event.id)
            events.append(replace(event, trigger=moved(event.trigger)))
    sentences = [
        (max(a - start, 0), b - start) for a, b in document.sentences if start < b and a < end
    ]
    return Document(document.text[start:end], entities, events=events, sentences=sentences)
