"""A Doc as the aligner's Article."""

from spacy.tokens import Doc

from ..alignment.article import Article
from ..alignment.word_vectors import WordVectors
from ..text.parses import Parse
from ..text.spelling import plain_word
from .docs import token_offsets


def read_article(doc: Doc, parse: Parse, vectors: WordVectors, *, with_lemmas: bool) -> Article:
    """Lemmas and names are the Doc's, if wanted and if the parse is on its tokens."""
    text = doc.text
    words = [plain_word(text[start:end]).lower() for start, end in parse.tokens]
    lemmas, names = words, [""] * len(words)
    if with_lemmas and list(parse.tokens) == token_offsets(doc):
        lemmas, names = [token.lemma_.lower() for token in doc], [token.ent_type_ for token in doc]
    return Article(text, parse, lemmas, names, *vectors.look_up(words, lemmas))
