"""The text of an element of PubMed's XML or of JATS, with names spelled as they are printed."""

import re
from collections import Counter
from collections.abc import Callable
from html.entities import html5

from lxml import etree

from .tex import from_tex
from .xml_records import Element

_SPACES = re.compile(r"[ \t\r\n]+")
_INDENT = re.compile(r"\n[ \t\r\n]*$")
_APART = {"break", "br", "p", "title", "label", "list-item", "term", "def"}
# White space directly within these is only layout.
_FORMULAE = {"inline-formula", "alternatives", "math"}
_PICTURES = ("inline-graphic", "private-char")
_LONGEST_TEX = 300

# The DTDs, which aren't read, name their characters as HTML does, and Greek as ISO 8879 does too.
_ISO_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split()
_CHARACTERS = {f"{name}gr;": chr(ord("α") + n) for n, name in enumerate(_ISO_GREEK)}
_CHARACTERS |= {f"{name[:-3].upper()}gr;": each.upper() for name, each in _CHARACTERS.items()}
_CHARACTERS |= html5


def name_of(element: Element) -> str:
    """Without its namespace. An entity has none."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def text_of(
    element: Element | None,
    unused: Counter[str],
    leave_out: Callable[[Element], bool] = lambda _: False,
) -> str:
    """With each run of white space as one space, and nothing added for markup: Ca2+, IL-1β."""
    parts: list[str] = []

    def gather(node: Element, in_math: bool) -> None:
        name = name_of(node)
        if (whole := _as_a_whole(node, name, unused)) is not None:
            parts.append(whole)
            return
        if name in ("sub", "sup") and parts:
            parts[-1] = _INDENT.sub("", parts[-1])
        in_math = in_math or name == "math"
        is_layout = (in_math and name != "mtext") or name in _FORMULAE

        def own(text: str | None) -> str:
            return "" if not text or (is_layout and not text.strip(" \t\r\n")) else text

        gap = " " if name in _APART else ""
        parts.append(gap + own(node.text))
        passed_over = _other_forms(node) if name in _FORMULAE else []
        for child in node:
            if name_of(child) in ("annotation", "annotation-xml") or child in passed_over:
                pass
            elif leave_out(child):
                parts.append(" " if (child.tail or " ")[0].isalnum() else "")
            else:
                gather(child, in_math)
            parts.append(own(child.tail))
        parts.append(gap)

    if element is not None:
        gather(element, False)
    return _SPACES.sub(" ", "".join(parts)).strip()


def _as_a_whole(node: Element, name: str, unused: Counter[str]) -> str | None:
    """The text of an entity, a picture of a character, or a formula in TeX."""
    if isinstance(node, etree._Entity):
        # Bold Greek is &b.alpha;.
        found = _CHARACTERS.get(f"{node.name.removeprefix('b.')};")
        cause = "XML entities, which are not expanded"
    elif name == "tex-math":
        tex = (node.text or "").rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        found, cause = _formula(tex) if len(tex) <= _LONGEST_TEX else None, "long formulae in TeX"
    elif name in _PICTURES:
        described = (node.findtext("{*}alt-text") or "").strip()
        found, cause = described if len(described) == 1 else None, "pictures within sentences"
    else:
        return None
    if found is None:
        unused[cause] += 1
    return " " if found is None else found


def _formula(tex: str) -> str:
    return re.sub(r"[\s^_]", "", from_tex(f"${tex.replace('$', '')}$"))


def _other_forms(formula: Element) -> list[Element]:
    """Of MathML, TeX and a picture of one formula, the first of these is enough."""
    ranks = {"math": 0, "tex-math": 1, "inline-graphic": 2, "graphic": 2}
    forms = {child: ranks[name_of(child)] for child in formula if name_of(child) in ranks}
    return [child for child, rank in forms.items() if rank > min(forms.values())]
