"""The characters that a piece of TeX prints."""

import re
from functools import cache
from typing import Any

_GREEK = "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|pi|rho|sigma|tau|phi|chi"
_UPRIGHT = re.compile(rf"\\(?:up|text)(?=(?i:{_GREEK}|psi|omega)(?![A-Za-z]))")


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


def from_tex(tex: str) -> str:
    r"""IL-1$\beta$ is IL-1β, and Ca$^{2+}$ is Ca2+. Exports leave % and & unescaped."""
    if not re.search(r"[\\{}$]", tex):
        return tex
    tex = re.sub(r"(?<!\\)([%&#])", r"\\\1", _UPRIGHT.sub(r"\\", tex))
    tex = re.sub(r"(?<!\\)[\^_](?=\{)|(?<=\$)[\^_]", "", tex)
    tex = re.sub(r"\\text(less|greater)\b(?:\{\})?", lambda m: "<" if m[1] == "less" else ">", tex)
    if len(re.findall(r"(?<!\\)\$", tex)) % 2:
        tex = re.sub(r"(?<!\\)\$", r"\\$", tex)
    return _converter().latex_to_text(tex)
