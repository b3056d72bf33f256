"""Texts whose entities are labelled in part: each corpus labels some types, and tells few apart."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

# Among a label's types: the span may be no entity at all.
NOTHING = ""


@dataclass(frozen=True)
class Label:
    """The span has one of `types`. Labels may nest, as a chemical does in its receptor's name."""

    start: int
    end: int
    types: frozenset[str]
    db_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class LabelledText:
    """Every entity of a `complete` type has a label. Of other types, no label says nothing."""

    id: str
    corpora: tuple[str, ...]
    text: str
    labels: tuple[Label, ...]
    complete: frozenset[str]


def merge_duplicates(texts: Iterable[LabelledText]) -> list[LabelledText]:
    """One text for each id. Where two corpora disagree, the earlier one is believed."""
    merged: dict[str, LabelledText] = {}
    for text in texts:
        merged[text.id] = _merged(merged[text.id], text) if text.id in merged else text
    return list(merged.values())


def _merged(first: LabelledText, second: LabelledText) -> LabelledText:
    ours, theirs = _printed(first.text), _printed(second.text)
    if list(ours.values()) != list(theirs.values()):
        return first
    # The copies differ in their spaces.
    moved = dict(zip(theirs, ours, strict=True))
    labels = {(label.start, label.end): label for label in first.labels}
    for label in second.labels:
        if label.start not in moved or label.end - 1 not in moved:
            continue
        span = moved[label.start], moved[label.end - 1] + 1
        if known := labels.get(span):
            if (shared := known.types & label.types) - {NOTHING}:
                labels[span] = Label(*span, shared, known.db_ids or label.db_ids)
        elif (unsettled := label.types - first.complete) - {NOTHING}:
            labels[span] = Label(*span, unsettled, label.db_ids)
    return replace(
        first,
        corpora=first.corpora + second.corpora,
        labels=tuple(labels[span] for span in sorted(labels)),
        complete=first.complete | second.complete,
    )


def _printed(text: str) -> dict[int, str]:
    return {i: character for i, character in enumerate(text) if not character.isspace()}
