"""The page of events, and `render`, in the manner of `spacy.displacy.render`."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..biology.redundancy import without_redundant_relations
from ..data.codec import from_record
from ..data.document import Document, Entity, Event, Relation
from ..data.nesting import Sentence, by_sentence, children_first
from ..errors import JointEventsError
from ..pipeline.adapter import from_doc
from ..text.characters import one_line
from .diagram import format_diagram
from .markup import Run, disjoint, fill, mark_spans
from .tags import Focus, label_parts

Shown = Doc | Span | Mapping[str, Any]

WIDTH = 880
_COLOURS = {
    "Protein": "#56637a",
    "Family": "#56637a",
    "Chemical": "#a35a00",
    "Process": "#0b7689",
    **dict.fromkeys(["Disease", "Species", "Cell", "Associates"], "#7b8494"),
    **dict.fromkeys(["Increases", "Activation"], "#17794a"),
    **dict.fromkeys(["Decreases", "Inactivation"], "#c2361f"),
    "Regulates": "#946200",
    "Binds": "#7a3fc4",
    "Entity": "#8a6a3b",
    "Positive_regulation": "#17794a",
    "Negative_regulation": "#c2361f",
    "Regulation": "#946200",
    "Gene_expression": "#1f62c4",
    "Transcription": "#0b7689",
    "Binding": "#7a3fc4",
    "Phosphorylation": "#b32b84",
    "Localization": "#5f7412",
    "Protein_catabolism": "#a1501b",
}
_SPARE = ("#1f62c4", "#0b7689", "#7a3fc4", "#b32b84", "#5f7412", "#a1501b", "#4a4fc0")


@dataclass(frozen=True)
class Options:
    width: int = WIDTH
    min_score: float = 0
    context: bool = True
    colors: Mapping[str, str] = field(default_factory=dict)

    def colour(self, kind: str) -> str:
        spare = _SPARE[zlib.crc32(kind.encode(errors="replace")) % len(_SPARE)]
        return self.colors.get(kind) or _COLOURS.get(kind, spare)


class _Figure(NamedTuple):
    svg: str
    events: list[tuple[Event | Relation, str]]  # Those that are listed, with their CSS classes.
    foci: int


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
    """Draw the events and relations of Docs, Spans or `extract`'s records, and return the HTML.

    In a notebook the drawing is shown in its place, unless `page` is true or `jupyter` is false.
    Lines wrap at `width` pixels. Without `context`, sentences with no events are left out.
    `colors` gives CSS colours by entity or event type.
    """
    shown = [docs] if isinstance(docs, Doc | Span | Mapping | str) else docs
    kept = (each for each in shown if not (isinstance(each, Mapping) and each.get("deleted")))
    documents, options = map(_document, kept), Options(width, min_score, context, colors or {})
    if jupyter or (jupyter is None and not page and is_in_jupyter()):
        from IPython.display import HTML, display

        html = events_page(documents, options, page=False)
        # MathJax would take dollar signs in the text for formulae.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'))
        return None
    return events_page(documents, options, page)


def events_page(documents: Iterable[Document], options: Options, page: bool = True) -> str:
    """Without `page`, one element that can go into any page."""
    articles = [(document, list(_blocks(document, options))) for document in documents]
    foci = (each.foci for _, blocks in articles for each in blocks if isinstance(each, _Figure))
    return fill(
        "events.html",
        articles=articles,
        most_foci=max(foci, default=0),
        options=options,
        page=page,
        label_parts=label_parts,
        one_line=one_line,
    )


def _blocks(document: Document, options: Options) -> Iterator[_Figure | list[Run]]:
    """A figure for each sentence that has events or relations, and prose between them."""
    relations = [each for each in document.relations if each.score >= options.min_score]
    document = without_redundant_relations(replace(document, relations=relations))
    sentences = [_filtered(sentence, options.min_score) for sentence in by_sentence(document)]
    for eventful, group in groupby(sentences, lambda each: bool(each.events or each.relations)):
        if eventful:
            yield from (_figure(document.text, sentence, options) for sentence in group)
        elif options.context:
            yield _prose(document.text, list(group))


def _filtered(sentence: Sentence, min_score: float) -> Sentence:
    related = {each.target for relation in sentence.relations for each in relation.arguments}
    good = (event for event in sentence.events if event.score >= min_score or event.id in related)
    kept = {part for event in good for part in sentence.document.parts_of(event)}
    return replace(sentence, events=[event for event in sentence.events if event in kept])


def _figure(text: str, sentence: Sentence, options: Options) -> _Figure:
    focus = Focus(sentence)
    svg = format_diagram(text, sentence, focus, options.colour, options.width)
    return _Figure(svg, [(event, focus.classes(event)) for event in focus.listed], focus.count)


def _prose(text: str, sentences: Sequence[Sentence]) -> list[Run]:
    marks = [(each.start, each.end, each) for sentence in sentences for each in sentence.entities]
    marks.sort(key=lambda mark: (mark[0], -mark[1]))
    start, end = sentences[0].start, sentences[-1].end
    return mark_spans(text, start, end, disjoint(marks, start, end))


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
    """A part of the text, with the entities, events and relations that lie wholly in it."""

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
    relations = [r for r in document.relations if all(a.target in kept for a in r.arguments)]
    return Document(
        document.text[start:end], entities, events=events, relations=relations, sentences=sentences
    )
