"""Between spaCy's Docs and our character offsets."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..data.document import Entity
from ..text.carry import carry_parse
from ..text.offsets import Offsets, split_at
from ..text.parses import Parse
from .storage import text_of

_PER_WORD = ("TAG", "POS", "MORPH", "LEMMA", "DEP")


def _columns(doc: Doc, *attributes: str) -> Any:
    return doc.to_array(list(attributes))


def token_offsets(doc: Doc) -> list[Offsets]:
    return [(start, start + length) for start, length in _columns(doc, "IDX", "LENGTH").tolist()]


def span_of(doc: Doc, mention: Entity) -> Span:
    """The tokens under a mention: more than the mention, if the Doc's tokens are coarser."""
    span = doc.char_span(mention.start, mention.end, mention.type, alignment_mode="expand")
    assert span is not None
    span.id_ = mention.id
    return span


def is_analysed(doc: Doc) -> bool:
    """Whether the tokens have tags, lemmas or heads that a split would make wrong."""
    return len(doc) > 0 and any(map(doc.has_annotation, _PER_WORD))


def read_parse(doc: Doc, tokens: list[Offsets]) -> Parse:
    """The Doc's own parse, with its tokens at these offsets."""
    tags, labels = _columns(doc, "TAG", "DEP").T.tolist()
    names = {key: doc.vocab.strings[key] for key in {*tags, *labels}}
    heads = doc.to_array("HEAD").astype(np.int64) + np.arange(len(doc))
    return Parse(tokens, [names[t] for t in tags], heads.tolist(), [names[d] for d in labels])


def write_parse(doc: Doc, parse: Parse) -> None:
    """Make a parse, on whatever tokens, the Doc's own."""
    carried = carry_parse(text_of(doc), parse, token_offsets(doc))
    keys = {name: doc.vocab.strings.add(name) for name in {*carried.tags, *carried.labels}}
    columns: Any = np.empty((len(doc), 3), np.uint64)
    columns[:, 0] = [keys[tag] for tag in carried.tags]
    columns[:, 1] = [keys[label] for label in carried.labels]
    columns[:, 2] = (np.array(carried.heads) - np.arange(len(doc))).astype(np.uint64)
    doc.from_array(["TAG", "DEP", "HEAD"], columns)


def fill_ents(doc: Doc, spans: Iterable[Span]) -> None:
    """Set `doc.ents`, unless something else has."""
    if not doc.has_annotation("ENT_IOB"):
        doc.set_ents(filter_spans(spans))


def split_tokens(doc: Doc, cuts: Iterable[int]) -> list[Offsets]:
    """Split a Doc that is not analysed yet, and return the tokens that were cut."""
    before = token_offsets(doc)
    pieces = defaultdict(list)
    for start, end in split_at(before, cuts):
        pieces[bisect_left(before, (start + 1, 0)) - 1].append((start, end))
    split = {i: own for i, own in pieces.items() if len(own) > 1}
    if not split:
        return []
    groups = [(group, [(s.start_char, s.end_char) for s in group]) for group in doc.spans.values()]
    text, kept = text_of(doc), _columns(doc, "SENT_START", "ENT_KB_ID", "ENT_ID")
    with doc.retokenize() as retokenizer:
        for i, own in split.items():
            heads: Any = [(doc[i], n) for n in range(len(own))]
            retokenizer.split(doc[i], [text[start:end] for start, end in own], heads)
    # The retokenizer forgets these columns, and leaves groups' spans at their old token numbers.
    sources = np.repeat(np.arange(len(before)), [len(own) for own in pieces.values()])
    values = kept[sources]
    values.view(np.int64)[np.diff(sources, prepend=-1) == 0, 0] = -1 if kept[1:, 0].any() else 0
    doc.from_array(["SENT_START", "ENT_KB_ID", "ENT_ID"], values)
    places = [start for start, _ in token_offsets(doc)]
    for group, offsets in groups:
        for n, ends in enumerate(offsets):
            old, (first, stop) = group[n], (bisect_left(places, at) for at in ends)
            group[n] = Span(doc, first, stop, old.label, kb_id=old.kb_id, span_id=old.id)
    return [before[i] for i in split]
