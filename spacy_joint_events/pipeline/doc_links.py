"""Links between documents as users see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from ..alignment.documents.items import ItemId, Items, Link, Reasons
from ..learning.hashing import hash_text
from ..text.offsets import Offsets
from .storage import get_links, set_links


@dataclass(frozen=True)
class Alignment(Sequence[Link]):
    """A sequence of links, with the items that they name. If not `exact`, perhaps not the best."""

    links: Sequence[Link]
    source: Items
    target: Items
    exact: bool = True

    def __len__(self) -> int:
        return len(self.links)

    def __getitem__(self, index: Any) -> Any:
        return self.links[index]


@dataclass(frozen=True)
class DocLink:
    """A link as seen from one of its Docs: `spans` are its own end, and the rest the other."""

    kind: str
    item: ItemId
    spans: tuple[Span, ...]
    other_doc: Any
    other_item: ItemId
    other_texts: tuple[str, ...]
    score: float
    reasons: Reasons


def store_links(source: Doc, target: Doc, alignment: Alignment) -> None:
    """On both Docs, in place of any earlier links between the two."""
    ends = [_End(source, alignment.source), _End(target, alignment.target)]
    for side, (own, other) in enumerate((ends, ends[::-1])):
        records = [record for record in get_links(own.doc) if record["other_doc"] != other.name]
        for each in alignment.links:
            item, other_item = (each.target, each.source) if side else (each.source, each.target)
            records.append(
                {
                    "kind": each.kind,
                    "item": item,
                    "mentions": own.mentions[each.kind, item],
                    "other_doc": other.name,
                    "other_item": other_item,
                    "other_texts": [
                        other.text[a:b] for a, b in other.mentions[each.kind, other_item]
                    ],
                    "score": each.score,
                    "reasons": each.reasons,
                }
            )
        set_links(own.doc, records)


class _End:
    def __init__(self, doc: Doc, items: Items) -> None:
        self.doc, self.text = doc, doc.text
        self.name = f"{hash_text(self.text):016x}" if doc._.doc_id is None else doc._.doc_id
        self.mentions = items.mentions


def doc_links(doc: Doc) -> list[DocLink]:
    return [_link(doc, record) for record in get_links(doc)]


def span_links(span: Span) -> list[DocLink]:
    """The links of the items that the span touches."""

    def touches(mention: Offsets) -> bool:
        return mention[0] < span.end_char and span.start_char < mention[1]

    return [
        _link(span.doc, each) for each in get_links(span.doc) if any(map(touches, each["mentions"]))
    ]


def _link(doc: Doc, record: dict[str, Any]) -> DocLink:
    spans = (doc.char_span(a, b, alignment_mode="expand") for a, b in record["mentions"])
    return DocLink(
        record["kind"],
        record["item"],
        tuple(span for span in spans if span is not None),
        record["other_doc"],
        record["other_item"],
        tuple(record["other_texts"]),
        record["score"],
        tuple((name, value) for name, value in record["reasons"]),
    )
