"""A Doc as the aligner's Article."""

from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..alignment.article import Article
from ..text.parses import Parse
from ..text.spelling import plain_word
from .docs import token_offsets


def read_article(doc: Doc, parse: Parse, *, with_vectors: bool) -> Article:
    """Lemmas, names and vectors are the Doc's, if wanted and if the parse is on its tokens."""
    text, length = doc.text, len(parse.tokens)
    if not with_vectors or list(parse.tokens) != token_offsets(doc):
        words = [plain_word(text[start:end]).lower() for start, end in parse.tokens]
        return Article(
            text,
            parse,
            words,
            [""] * length,
            np.zeros((length, 1), np.float32),
            np.ones(length, np.float32),
        )

    strings, table = doc.vocab.strings, doc.vocab.vectors
    lemmas, names, words, lowered = doc.to_array(["LEMMA", "ENT_TYPE", "ORTH", "LOWER"]).T.tolist()  # type: ignore[arg-type]
    find = table.key2row.get
    rows = np.array([find(w, find(low, -1)) for w, low in zip(words, lowered, strict=True)], int)
    # With the lemma's vector added, tense and number count for less.
    lemma_rows = np.array([find(lemma, row) for lemma, row in zip(lemmas, rows, strict=True)], int)
    vectors = _unit(
        sum(_unit(np.asarray(table.data)[r] * (r >= 0)[:, None]) for r in (rows, lemma_rows))
    )
    # spaCy orders its vectors by frequency.
    rarity = np.log1p(np.where(rows < 0, len(table.data), rows)) / np.log1p(len(table.data))
    return Article(
        text,
        parse,
        [strings[lemma].lower() for lemma in lemmas],
        [strings[name] for name in names],
        vectors.astype(np.float32),
        rarity.astype(np.float32),
    )


def _unit(vectors: Any) -> Any:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
