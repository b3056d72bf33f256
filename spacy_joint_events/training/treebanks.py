"""Treebanks as Docs on our own tokens, for training the parsers."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.conllu import Row, locate, read_conllu, text_of
from ..formats.files import read_text
from ..text.carry import carry_parse

# Several sentences to a Doc, so that the parser learns where they end.
_SENTENCES_PER_DOC = 3

Article = tuple[str, list[list[Row]], Path]


def genia_articles(folder: Path) -> Iterator[Article]:
    """The PMID, sentences and file of each abstract, over all the treebank's splits."""
    for split in ("train", "dev", "test", "future_use"):
        path = folder / "stanford" / f"{split}.conllu.stanford"
        pmids = read_text(folder / f"{split}_per_sentence.pmids").split()
        sentences = zip(pmids, read_conllu(path), strict=True)
        for pmid, group in groupby(sentences, key=lambda pair: pair[0]):
            yield pmid, [rows for _, rows in group], path


def craft_articles(folder: Path) -> Iterator[Article]:
    for path in sorted(folder.glob("structural-annotation/dependency/conllu/*.conllu")):
        # Headings and references have no full stop, and say little about syntax.
        yield path.stem, [rows for rows in read_conllu(path) if rows[-1].form == "."], path


def split_articles(
    articles: Iterator[Article], *, excluded: Collection[str], dev_every: int
) -> tuple[list[Article], list[Article]]:
    """Train and dev articles, without those that the extractor is evaluated on."""
    kept = [article for article in articles if article[0] not in excluded]
    return [article for i, article in enumerate(kept) if i % dev_every], kept[::dev_every]


def treebank_docs(nlp: Language, articles: Sequence[Article]) -> Iterator[Doc]:
    for _, sentences, path in articles:
        for first in range(0, len(sentences), _SENTENCES_PER_DOC):
            group = sentences[first : first + _SENTENCES_PER_DOC]
            text = text_of(group)
            doc = nlp.make_doc(text)
            tokens = [(token.idx, token.idx + len(token)) for token in doc]
            parse = carry_parse(text, locate(group, text, path), tokens)
            yield Doc(
                nlp.vocab,
                words=[token.text for token in doc],
                spaces=[bool(token.whitespace_) for token in doc],
                tags=list(parse.tags),
                heads=list(parse.heads),
                deps=list(parse.labels),
            )
