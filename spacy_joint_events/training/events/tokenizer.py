"""The tokenizer of the bundled pipes: scispaCy's rules, cut finer where events need it."""

import re
from typing import Any

import spacy
from spacy.language import Language

from ...errors import JointEventsError

# "up-regulation" is one trigger, and "TNF-alpha" one name.
_BOUND_PREFIXES = "up down co over under trans de re pre post auto cross hyper hypo super".split()
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa lambda".split()

_HYPHEN = "[-\u2010\u2011]"
_INFIXES = [
    r"(?<=[\w)\]+'])(?<!^[^\W\d])"
    + "".join(f"(?<!^(?i:{prefix}))" for prefix in _BOUND_PREFIXES)
    + rf"{_HYPHEN}(?=[^\W\d])(?!{'|'.join(_GREEK)}|[α-ω])",
    r"(?<=[\w)\]+])(?<!^and)/(?=[^\W\d])",
    r"(?<=\S)[()]",
]
_PREFIXES = [r"^\("]
# "IL-2- and IL-4-induced", and a sentence that ends in "NF-kappa B."
_SUFFIXES = [rf"(?<=\w){_HYPHEN}$", r"(?<=[^\s.])\.$"]


def biomedical_blank() -> Language:
    """A pipeline with the tokenizer and nothing else. It loads without scispaCy."""
    try:
        from scispacy.custom_tokenizer import combined_rule_tokenizer
    except ImportError:
        raise JointEventsError(
            "Building the tokenizer needs scispaCy, on Python 3.12 or older: "
            'pip install "spacy-joint-events[train]"'
        ) from None
    nlp = spacy.blank("en")
    tokenizer: Any = combined_rule_tokenizer(nlp)
    tokenizer.infix_finditer = _extended(tokenizer.infix_finditer, _INFIXES).finditer
    tokenizer.prefix_search = _extended(tokenizer.prefix_search, _PREFIXES).search
    tokenizer.suffix_search = _extended(tokenizer.suffix_search, _SUFFIXES).search
    # spaCy peels affixes in quadratic time, so a row of 5,000 brackets would take minutes.
    tokenizer.token_match = re.compile(r"\S{200}").match
    # Smileys and contractions such as "Id" and "8)" are genes and citations here.
    tokenizer.rules = {
        text: pieces
        for text, pieces in tokenizer.rules.items()
        if re.fullmatch(r"[A-Za-z][A-Za-z.]+\.|[A-Za-z]+['’][a-z]+|['’][sS]|and/or", text)
    }
    nlp.tokenizer = tokenizer
    return nlp


def _extended(method: Any, patterns: list[str]) -> re.Pattern[str]:
    # A doubled bar in one of scispaCy's character classes would warn at every load.
    inherited = method.__self__.pattern.replace("||", "|")
    return re.compile("|".join([inherited, *patterns]))
