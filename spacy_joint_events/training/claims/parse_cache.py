"""Parses of the training texts, kept on disk so that a resumed run doesn't parse again."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import srsly
from spacy.language import Language
from tqdm import tqdm

from ...data.document import Document
from ...pipeline.adapter import to_doc
from ...pipeline.named_parser import ExpectedParse
from ...text.parses import Parse


def parse_all(
    nlp: Language, parse: ExpectedParse, documents: Sequence[Document], folder: Path
) -> list[Parse]:
    """`nlp` is to cut tokens at the documents' entities, and to make that parse."""
    given = [(each.text, [(own.start, own.end) for own in each.entities]) for each in documents]
    digest = hashlib.sha256(srsly.msgpack_dumps(given)).hexdigest()
    path = folder / f"{digest[:16]}.msgpack"
    if not path.is_file():
        docs = nlp.pipe(to_doc(nlp, each) for each in tqdm(documents, "Parses", disable=None))
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        srsly.write_msgpack(partial, [parse.read(doc).to_record() for doc in docs])
        partial.replace(path)
    return list(map(Parse.from_record, srsly.read_msgpack(path)))
