"""Characters: today's typography in plain ASCII, and text that fits in tables and XML."""

import re
import unicodedata

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
).split()
_GREEK = {ord("α") + n: name for n, name in enumerate(_GREEK_NAMES)}
_GREEK |= {ord(chr(letter).upper()): name.title() for letter, name in _GREEK.items()}
# A soft hyphen or a space of no width can hide inside a word.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
_MARKS = str.maketrans("\u2010\u2011\u2012\u2013\u2212‘’′“”\u00a0\u2009\u202f", "-----'''\"\"   ")


def plain_marks(text: str) -> str:
    """Plain hyphens, quotes and spaces. Every character stays at its offset."""
    return text if text.isascii() else text.translate(_MARKS)


def plain_word(word: str) -> str:
    """With Greek spelled out and ligatures undone: "TNF‐α" is "TNF-alpha"."""
    if "\n" in word:
        word = "".join(word.split()) or word
    if word.isascii():
        return word
    plain = unicodedata.normalize("NFKC", plain_marks(word))
    return plain.translate(_GREEK | _INVISIBLE).strip() or word


_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Each run of white space and control characters becomes one space."""
    return _UNPRINTABLE.sub(" ", text)
