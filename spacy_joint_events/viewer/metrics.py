"""How wide text is in Helvetica, Arial and Liberation Sans, which share their widths."""

import unicodedata
from functools import cache

_EMS = {
    0.2: "'′",
    0.22: "ijl’",
    0.28: " !,./:;I[\\]ft|",
    0.33: '()-`r{}“”"',
    0.39: "*°",
    0.5: "Jcksvxyzγκ",
    0.61: "FTZ",
    0.67: "&ABEKPSVXY",
    0.72: "CDHNRUw",
    0.78: "GOQ",
    0.83: "Mm",
    0.94: "%W@—",
}
_BY_CHARACTER = {character: ems for ems, group in _EMS.items() for character in group}
_USUAL = 0.56


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


@cache
def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _BY_CHARACTER.get(character, _USUAL)
