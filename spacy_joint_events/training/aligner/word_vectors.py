"""Distilling sentence encoders into the aligner's word vectors."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...alignment.documents.lexical_resources import WordVectors, unit
from ...errors import InputError, JointEventsError

TEACHERS = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
)
_WORD = re.compile(r"[a-z]+(\.[a-z]+)*")


def distil(teachers: Sequence[str], size: int) -> WordVectors:
    """Each of the most frequent English words is encoded alone, by every teacher."""
    try:
        from sentence_transformers import SentenceTransformer
        from wordfreq import top_n_list
    except ImportError:
        raise JointEventsError(
            'Distilling word vectors needs the vectors extra. Run: pip install ".[vectors]"'
        ) from None
    words = [word for word in top_n_list("en", 2 * size) if _WORD.fullmatch(word)][:size]
    embeddings = (SentenceTransformer(name).encode(words, batch_size=256) for name in teachers)
    return WordVectors.compress(
        words, np.hstack([unit(each - each.mean(0)) for each in embeddings])
    )


def write_vectors(path: Path, vectors: WordVectors) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        np.savez_compressed(file, words=np.array(vectors.words), table=vectors.table)


def read_vectors(path: Path) -> WordVectors:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return WordVectors(arrays["words"].tolist(), arrays["table"])
    except OSError as error:
        raise InputError.unreadable(path, error) from None
    except (KeyError, TypeError, ValueError):
        raise InputError(path, "not a file of distil-vectors") from None
