"""The amino acid and position that a site names."""

import re

from ..data.document import Entity
from .entity_types import CHEMICAL

_NAMES = {
    "S": "ser serine seryl",
    "T": "thr threonine threonyl",
    "Y": "tyr tyrosine tyrosyl",
    "K": "lys lysine lysyl",
    "R": "arg arginine",
    "H": "his histidine",
    "N": "asn asparagine asparaginyl",
    "D": "asp aspartate",
    "P": "pro proline prolyl",
    "C": "cys cysteine",
}
_CODES = {name: code for code, names in _NAMES.items() for name in [code.lower(), *names.split()]}
_SITE = re.compile(r"(?:phospho-?)?([a-z]+?)s?(?: residues?)?(?:[ (-]*(\d+)\)?)?(?: residue)?")


def parse_residue(site: str) -> tuple[str | None, str | None]:
    """`Tyr-701` is Y and 701. A site that is no single residue, such as a domain, has neither."""
    match = _SITE.fullmatch(site.lower())
    if match is None:
        return None, None
    # The pattern takes the last letter of Lys, His and Cys for a plural.
    code = _CODES.get(match[1]) or _CODES.get(match[1] + "s")
    return (code, match[2]) if code else (None, None)


_WORDS = "|".join(name for name in _CODES if len(name) > 1)
_NUMBERED = re.compile(
    rf"(?<![A-Za-z])(?:(?i:{_WORDS})(?: residue)?(?:[\s‐‑-]?\d+|\(\d+\))|[STYK]\d+)\b"
)
# Arg1, His3 and Lys2 are genes.
_NO_GENE = re.compile(
    r"(?i:(?:p-?)?(?:ser(?:ine)?|thr(?:eonine)?|tyr(?:osine)?|lysine))[ (-]?\d+\)?"
)
# S6 and S100 are genes.
_MODIFIED = re.compile(r"(?i:(?:ser|threon|tyros|lys)ines?|ser|thr|tyr|lys)|(?!S100)[STYK]\d{2,4}")
_REACH = 24


def whole_site(text: str, start: int, end: int) -> str:
    """A residue with its number, where the span has only one of the two."""
    for found in _NUMBERED.finditer(text, max(start - _REACH, 0), end + _REACH):
        if found.start() <= start and end <= found.end():
            return found[0]
    return text[start:end]


def is_residue(name: str) -> bool:
    return bool(_NO_GENE.fullmatch(name))


def names_site(text: str, entity: Entity) -> bool:
    """Whether a recogniser's chemical or gene is a residue: "Ser9", or "tyrosine" in a protein."""
    name = text[entity.start : entity.end]
    if is_residue(name) or _MODIFIED.fullmatch(name):
        return True
    site = whole_site(text, entity.start, entity.end) if entity.type == CHEMICAL else ""
    return bool(_NUMBERED.fullmatch(site)) and site[1].isalpha()
