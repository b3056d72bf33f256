"""Between spaCy's Docs and our character offsets."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..events.annotation import Mention
from ..text.carry import carry_parse
from ..text.offsets import Offsets, split_at
from ..text.parses import Parse

_PER_WORD = ("TAG", "POS", "MORPH", "LEMMA", "DEP")


def _columns(doc: Doc, *attributes: str) -> Any:
    return doc.to_array(list(attributes))


def token_offsets(doc: Doc) -> list[Offsets]:
    return [(start, start + length) for start, length in _columns(doc, "IDX", "LENGTH").tolist()]


def span_of(doc: Doc, mention: Mention) -> Span:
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
    carried = carry_parse(doc.text, parse, token_offsets(doc))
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
    text, before = doc.text, token_offsets(doc)
    after = split_at(before, cuts)
    if len(after) == len(before):
        return []
    # spaCy's retokenizer moves span groups, and rewrites entities and sentence starts.
    groups = [
        (group, [(span.start_char, span.end_char) for span in group])
        for group in doc.spans.values()
    ]
    kept = ["SENT_START", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
    values = _columns(doc, *kept)
    starts = np.array([start for start, _ in after])
    sources = np.searchsorted([start for start, _ in before], starts, "right") - 1
    is_later_piece = np.diff(sources, prepend=-1) == 0
    cut = np.unique(sources[is_later_piece]).tolist()
    with doc.retokenize() as retokenizer:
        for i in cut:
            pieces = [text[slice(*after[n])] for n in np.flatnonzero(sources == i)]
            retokenizer.split(doc[i], pieces, [(doc[i], n) for n in range(len(pieces))])

    values = values[sources]
    signed = values.view(np.int64)
    has_sentences = signed[~is_later_piece, 0][1:].any()
    signed[is_later_piece, 0] = -1 if has_sentences else 0
    signed[is_later_piece & (signed[:, 1] == 3), 1] = 1  # B becomes I.
    doc.from_array(list(kept), values)
    for group, offsets in groups:
        for n, (start, end) in enumerate(offsets):
            first, stop = np.searchsorted(starts, [start, end]).tolist()
            old = group[n]
            group[n] = Span(doc, first, stop, old.label, kb_id=old.kb_id, span_id=old.id)
    return [before[i] for i in cut]
