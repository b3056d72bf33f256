"""The characters that a piece of TeX prints."""

import re
from functools import lru_cache

_GREEK = "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|pi|rho|sigma|tau|phi|chi"
_UPRIGHT = re.compile(rf"\\(?:up|text)(?=(?i:{_GREEK}|psi|omega)$)")
_FRACTION = re.compile(r"\\frac *\{([^{}]*)\} *\{([^{}]*)\}")
_FORMULA = re.compile(r"(?<!\\)\$((?:[^$\\]|\\.){0,300})\$")
# An accent with its letter, a macro with the space that ends it, or a sign that prints nothing.
_MARKUP = re.compile(
    r"""(?P<macro>\\(?:["'`^~=.]|[cvuHrk](?![A-Za-z]) ?)(?:\{\\?\w\}|\\?\w)|\\[A-Za-z]+|\\.)"""
    r"(?P<space> ?)|[{}]|(?P<tie>(?<=[^\s(])~)|[\^_](?=\{)"
)
# pylatexenc has no character for these.
_MORE = {"textless": "<", "textgreater": ">", "sqrt": "√"}


def from_tex(tex: str) -> str:
    r"""IL-1$\beta$ is IL-1β, and Ca$^{2+}$ is Ca2+. Exports leave % and & unescaped.

    pylatexenc is slow to parse a whole abstract, so it gets one macro at a time.
    """
    if not re.search(r"[\\{}$]", tex):
        return tex
    tex = _FORMULA.sub(lambda found: "{" + re.sub(r"(?<!\\)[\^_]", "{}", found[1]) + "}", tex)
    return _MARKUP.sub(_printed, _FRACTION.sub(r"\1/\2", tex))


def _printed(found: re.Match[str]) -> str:
    if not (macro := found["macro"]):
        return " " if found["tie"] else ""
    text = _character(macro)
    # TeX drops the space after a macro's name, which those who write "\alpha binds" forget.
    before_word = text and found.string[found.end() : found.end() + 1].islower()
    return text + found["space"] * bool(before_word or not macro[1:].isalpha())


@lru_cache(1_000)
def _character(macro: str) -> str:
    """Nothing for a macro such as \\textit, whose argument stays in the text."""
    from pylatexenc import latex2text

    name = _UPRIGHT.sub(r"\\", macro)[1:]
    if not name.isalpha():
        return latex2text.LatexNodes2Text().latex_to_text(macro)
    spec = latex2text.get_default_latex_context_db().get_macro_spec(name)
    text = _MORE.get(name) or getattr(spec, "simplify_repl", None)
    return text if isinstance(text, str) and "%" not in text else ""
