"""The amino acid and position that a site names."""

import re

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
