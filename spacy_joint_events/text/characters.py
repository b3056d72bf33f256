"""Characters: today's typography in plain ASCII, and text that fits in tables and XML."""

import re
import unicodedata

from .split_words import unwrapped

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
).split()
_GREEK = {ord("α") + n: name for n, name in enumerate(_GREEK_NAMES)}
_GREEK |= {ord(chr(letter).upper()): name.title() for letter, name in _GREEK.items()}
# A soft hyphen or a space of no width can hide inside a word.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
_MARKS = str.maketrans("\u2010\u2011\u2012\u2013\u2212‘’′“”\u00a0\u2009\u202f", "-----'''\"\"   ")
_NO_WIDTH = "[\u200b-\u200d\u2060\ufeff]"
# Beside a space, or after a stop, one is no part of a word. Tokenizers don't cut there.
_BETWEEN_WORDS = re.compile(
    rf"(?<!\S){_NO_WIDTH}+|(?<=[.!?,;:]){_NO_WIDTH}+(?!\d)|(?<!{_NO_WIDTH}){_NO_WIDTH}+(?!\S)"
)


def visible(text: str) -> str:
    """Without characters of no width, but with a space for one that parts two sentences."""
    if text.isascii():
        return text
    return re.sub(rf"(?<=[.!?]){_NO_WIDTH}+(?=[A-Z])", " ", text).translate(_INVISIBLE)


def plain_marks(text: str) -> str:
    """Plain hyphens, quotes and spaces. Every character stays at its offset."""
    if text.isascii():
        return text
    return _BETWEEN_WORDS.sub(lambda match: " " * len(match[0]), text).translate(_MARKS)


def plain_word(word: str) -> str:
    """With Greek spelled out and ligatures undone: "TNF‐α" is "TNF-alpha"."""
    if "\n" in word:
        word = "".join(unwrapped(plain_marks(word)).split()) or word
    if word.isascii():
        return word
    plain = unicodedata.normalize("NFKC", plain_marks(word))
    return plain.translate(_GREEK | _INVISIBLE).strip() or word


_SYMBOL = dict(
    zip(
        b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\xa2\xa3\xae\xb3\xb4",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ′≤→≥×",
        strict=True,
    )
)
# Word moves the font's characters to Unicode's private area.
_PRIVATE_SYMBOL = {0xF000 + code: _SYMBOL.get(code, chr(code)) for code in range(0x20, 0xB5)}


def from_symbol_font(text: str, *, only_private: bool = False) -> str:
    """The Symbol font has "α" in the place of "a"."""
    return (text if only_private else text.translate(_SYMBOL)).translate(_PRIVATE_SYMBOL)


_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Each run of white space and control characters becomes one space."""
    return _UNPRINTABLE.sub(" ", text)
