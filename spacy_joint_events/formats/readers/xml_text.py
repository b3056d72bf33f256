"""The running text of an element with inline markup."""

import re
from collections import Counter
from collections.abc import Callable
from html.entities import html5

from lxml import etree

from .xml_records import Element

_SPACES = re.compile(r"[ \t\r\n]+")
_INDENT = re.compile(r"\n[ \t\r\n]*$")
_APART = {"break", "br", "p", "title", "label", "list-item", "term", "def"}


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

    def gather(node: Element) -> None:
        name = name_of(node)
        if isinstance(node, etree._Entity):
            # The DTDs, which aren't read, name their characters as HTML does.
            if f"{node.name};" not in html5:
                unused["XML entities, which are not expanded"] += 1
            parts.append(html5.get(f"{node.name};", " "))
            return
        if name in ("sub", "sup") and parts:
            parts[-1] = _INDENT.sub("", parts[-1])
        gap = " " if name in _APART else ""
        parts.append(gap + (node.text or ""))
        for child in node:
            if name_of(child) in ("annotation", "tex-math") or leave_out(child):
                parts.append(" " if (child.tail or " ")[0].isalnum() else "")
            else:
                gather(child)
            parts.append(child.tail or "")
        parts.append(gap)

    if element is not None:
        gather(element)
    return _SPACES.sub(" ", "".join(parts)).strip()
