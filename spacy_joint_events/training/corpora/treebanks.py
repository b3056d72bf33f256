"""Treebanks as Docs on our own tokens, for training the parsers."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import InputError
from ...formats.corpora.conllu import Row, locate, read_conllu, text_of
from ...formats.files import read_text
from ...pipeline.docs import write_parse

# Several sentences to a Doc, so that the parser learns where they end.
_SENTENCES_PER_DOC = 3

Article = tuple[str, list[list[Row]], Path]


def genia_articles(folder: Path) -> Iterator[Article]:
    """The PMID, sentences and file of each abstract, over all the treebank's splits."""
    for split in ("train", "dev", "test", "future_use"):
        path = folder / "stanford" / f"{split}.conllu.stanford"
        pmids = read_text(folder / f"{split}_per_sentence.pmids").split()
        sentences = list(read_conllu(path))
        if len(sentences) != len(pmids):
            raise InputError(path, f"{len(sentences)} sentences, but {len(pmids)} PMIDs for them")
        for pmid, group in groupby(zip(pmids, sentences, strict=True), key=lambda pair: pair[0]):
            yield pmid, [rows for _, rows in group], path


def craft_articles(folder: Path) -> Iterator[Article]:
    for path in sorted(folder.glob("structural-annotation/dependency/conllu/*.conllu")):
        # Headings and references have no full stop, and say little about syntax.
        yield path.stem, [rows for rows in read_conllu(path) if rows[-1].form == "."], path


def treebank_docs(nlp: Language, articles: Sequence[Article]) -> Iterator[Doc]:
    for _, sentences, path in articles:
        for first in range(0, len(sentences), _SENTENCES_PER_DOC):
            group = sentences[first : first + _SENTENCES_PER_DOC]
            text = text_of(group)
            doc = nlp.make_doc(text)
            write_parse(doc, locate(group, text, path))
            yield doc
