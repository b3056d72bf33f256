"""Between spaCy's Docs and our character offsets."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..data.document import Entity
from ..text.carry import carry_parse
from ..text.offsets import Offsets, split_at
from ..text.parses import Parse

_PER_WORD = ("TAG", "POS", "MORPH", "LEMMA", "DEP")
_PER_DOC = (
    "user_data", "cats", "tensor", "sentiment", "has_unknown_spaces",
    "user_hooks", "user_token_hooks", "user_span_hooks",
)  # fmt: skip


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
    before = token_offsets(doc)
    after = split_at(before, cuts)
    if len(after) == len(before):
        return []
    starts = np.array([start for start, _ in after])
    sources = np.searchsorted([start for start, _ in before], starts, "right") - 1
    is_later_piece = np.diff(sources, prepend=-1) == 0
    cut = np.unique(sources[is_later_piece])

    kept = ["SENT_START", "ENT_IOB", "NORM", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"]
    values = _columns(doc, *kept)[sources]
    sentence_starts, iob, norms = values.view(np.int64).T[:3]
    sentence_starts[is_later_piece] = -1 if sentence_starts[~is_later_piece][1:].any() else 0
    iob[is_later_piece & (iob == 3)] = 1  # B becomes I.
    norms[np.isin(sources, cut)] = 0
    groups = [(group, [(s.start_char, s.end_char) for s in group]) for group in doc.spans.values()]

    _replace_tokens(doc, after)
    doc.from_array(list(kept), values)
    if doc.tensor.size:
        doc.tensor = doc.tensor[sources]
    for group, offsets in groups:
        for n, (start, end) in enumerate(offsets):
            first, stop = np.searchsorted(starts, [start, end]).tolist()
            old = group[n]
            group[n] = Span(doc, first, stop, old.label, kb_id=old.kb_id, span_id=old.id)
    return [before[i] for i in cut]


def _replace_tokens(doc: Doc, tokens: list[Offsets]) -> None:
    """In one pass. spaCy's retokenizer goes over the whole Doc for each token that it splits."""
    text = doc.text
    words = [text[start:end] for start, end in tokens]
    spaces = [end < start for (_, end), (start, _) in pairwise([*tokens, (len(text), len(text))])]
    kept = {name: getattr(doc, name) for name in _PER_DOC}
    groups, memory = dict(doc.spans), doc.mem
    Doc.__init__(doc, doc.vocab, words, spaces)
    doc.spans.update(groups)
    # A Token that the caller still holds points into the old memory.
    doc.mem.refs.append(memory)  # type: ignore[attr-defined]
    for name, value in kept.items():
        setattr(doc, name, value)
