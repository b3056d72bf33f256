"""`render`, in the manner of `spacy.displacy.render`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..data.codec import Result, to_record
from ..data.document import children_first
from ..errors import JointEventsError, PipelineError
from ..formats.sources import Source
from ..pipeline.storage import get_annotation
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
    records = (record for record in map(to_shown_record, shown) if not record.get("deleted"))
    html = format_fragment(records, Options(width, min_score, context, colors or {}))
    if jupyter or (jupyter is None and not page and is_in_jupyter()):
        from IPython.display import HTML, display

        # MathJax would take dollar signs in the text for formulae.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'))
        return None
    return format_page(html) if page else html


def to_shown_record(shown: object) -> Mapping[str, Any]:
    if isinstance(shown, Mapping):
        return shown
    if not isinstance(shown, Doc | Span):
        kind = type(shown).__name__
        raise JointEventsError(f"render takes Docs, Spans or records, and this is a {kind}.")
    doc = shown[:].doc
    document = get_annotation(doc)
    if document is None:
        raise PipelineError("This Doc has not been through a joint_event_extractor.")
    document = replace(document, events=children_first(document.events))
    starts = (
        [(s.start_char, s.end_char) for s in doc.sents] if doc.has_annotation("SENT_START") else []
    )
    record = to_record(Result(Source(doc._.doc_id or "", document.text), document, {}, starts))
    return _cut(record, shown.start_char, shown.end_char) if isinstance(shown, Span) else record


def _cut(record: Mapping[str, Any], start: int, end: int) -> Mapping[str, Any]:
    """A part of the text, with the entities and events that lie wholly in it."""

    def inside(span: Mapping[str, Any]) -> bool:
        return start <= span["start"] and span["end"] <= end

    def moved(span: Mapping[str, Any]) -> dict[str, Any]:
        return {**span, "start": max(span["start"] - start, 0), "end": span["end"] - start}

    entities = [moved(entity) for entity in record["entities"] if inside(entity)]
    kept, events = {entity["id"] for entity in entities}, []
    for event in record["events"]:
        if inside(event["trigger"]) and all(each["target"] in kept for each in event["arguments"]):
            kept.add(event["id"])
            events.append({**event, "trigger": moved(event["trigger"])})
    sentences = [moved(s) for s in record["sentences"] if start < s["end"] and s["start"] < end]
    text = record["text"][start:end]
    return {"text": text, "sentences": sentences, "entities": entities, "events": events}
