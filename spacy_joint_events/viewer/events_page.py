"""Records as HTML that needs no other file and runs no script."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from importlib.resources import files
from itertools import groupby

from ..data.document import Document, Entity, Event
from ..data.nesting import Sentence, by_sentence
from ..text.characters import one_line
from .diagram import format_diagram
from .focus import Focus, focus_style
from .tags import label_parts

WIDTH = 880
_COLOURS = {
    "Protein": "#56637a",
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
_MOST_OPEN = 8


@dataclass(frozen=True)
class Options:
    width: int = WIDTH
    min_score: float = 0
    context: bool = True
    colors: Mapping[str, str] = field(default_factory=dict)

    def colour(self, kind: str) -> str:
        spare = _SPARE[zlib.crc32(kind.encode(errors="replace")) % len(_SPARE)]
        return escape(self.colors.get(kind) or _COLOURS.get(kind, spare))


def format_fragment(documents: Iterable[Document], options: Options) -> str:
    writer = _Writer(options)
    articles = (
        "\n".join(map(writer.article, documents)) or "<article><p>No documents.</p></article>"
    )
    style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    html = (
        f'<div class="joint-events" style="max-width:{options.width + 80}px">'
        f"<style>{style}{focus_style(writer.most_foci)}</style>\n{articles}</div>"
    )
    return re.sub("[\ud800-\udfff]", "\ufffd", html)


def format_page(fragment: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>Events</title>'
        "<style>body { margin: 1rem; background: #f3f4f7 } .joint-events { margin: auto }</style>"
        f"<body>{fragment}</body></html>\n"
    )


class _Writer:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.most_foci = 0

    def article(self, document: Document) -> str:
        sentences = [self._filtered(sentence) for sentence in by_sentence(document)]
        blocks = []
        for eventful, group in groupby(sentences, lambda sentence: bool(sentence.events)):
            if eventful:
                blocks += [self._figure(document.text, sentence) for sentence in group]
            elif self._options.context:
                blocks.append(f"<p>{''.join(self._prose(document.text, list(group))).strip()}</p>")
        heading = f"<h2>{escape(document.id)}</h2>" if document.id else ""
        return f"<article>{heading}{''.join(blocks) or '<p>No events.</p>'}</article>"

    def _filtered(self, sentence: Sentence) -> Sentence:
        good = (event for event in sentence.events if event.score >= self._options.min_score)
        kept = {part for event in good for part in sentence.document.parts_of(event)}
        return replace(sentence, events=[event for event in sentence.events if event in kept])

    def _figure(self, text: str, sentence: Sentence) -> str:
        focus = Focus(sentence)
        self.most_foci = max(self.most_foci, focus.count)
        diagram = format_diagram(text, sentence, focus, self._options.colour, self._options.width)
        lines = [
            f'<li class="{focus.of_event(event)}"><small>{event.score:.2f}</small>'
            f"{self._nest(sentence.document, event)}</li>"
            for event in focus.events
        ]
        events = f"<ul>{''.join(lines[:_MOST_OPEN])}</ul>"
        if rest := lines[_MOST_OPEN:]:
            events += (
                f"<details><summary>{len(rest)} more</summary><ul>{''.join(rest)}</ul></details>"
            )
        return f"<figure><div>{diagram}</div><figcaption>{events}</figcaption></figure>"

    def _nest(self, document: Document, item: Entity | Event) -> str:
        """An event as a box that holds its arguments."""
        if isinstance(item, Entity):
            return f"<b>{escape(one_line(document.quote(item)))}</b>"
        parts = [f'<span class="{name}">{escape(text)}</span>' for name, text in label_parts(item)]
        for role, target in document.arguments_of(item):
            parts.append(f"<span><i>{escape(role)}</i> {self._nest(document, target)}</span>")
        classes = "nest" + " speculated" * item.speculated
        colour = self._options.colour(item.type)
        return f'<span class="{classes}" style="color:{colour}">{" ".join(parts)}</span>'

    def _prose(self, text: str, sentences: Sequence[Sentence]) -> Iterator[str]:
        at = sentences[0].start
        entities = (entity for sentence in sentences for entity in sentence.entities)
        for entity in sorted(entities, key=lambda entity: (entity.start, -entity.end)):
            if entity.start >= at:
                title = escape(" ".join([entity.type, *entity.db_ids]))
                yield escape(text[at : entity.start])
                yield f'<mark title="{title}">{escape(text[entity.start : entity.end])}</mark>'
                at = entity.end
        yield escape(text[at : sentences[-1].end])
