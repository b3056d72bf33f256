"""Text that fits in a table's cell and in XML."""

import re

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Each run of white space and control characters becomes one space."""
    return _UNPRINTABLE.sub(" ", text)
