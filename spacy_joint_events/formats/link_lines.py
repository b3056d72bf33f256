"""Two documents' links as lines for people to read."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from ..alignment.documents.items import KINDS, ItemId, Items, Link

_OF_ANY_LINK = ("bias", "same story", "other features")


class Side(NamedTuple):
    name: str
    text: str
    items: Items

    def wording(self, kind: str, item: ItemId) -> str:
        words = (self.text[start:end].split() for start, end in self.items.mentions[kind, item])
        return " / ".join(dict.fromkeys(map(" ".join, words)))


def chief_reasons(link: Link) -> str:
    telling = [name for name, value in link.reasons if value > 0 and name not in _OF_ANY_LINK]
    return ", ".join(telling[:3])


def format_links(source: Side, target: Side, links: Sequence[Link]) -> str:
    lines = []
    for kind in KINDS:
        own = [link for link in links if link.kind == kind]
        lines += [f"{kind.title()}s"] if own else []
        for link in own:
            wordings = source.wording(kind, link.source), target.wording(kind, link.target)
            a, b = (json.dumps(wording, ensure_ascii=False) for wording in wordings)
            lines.append(f"  {link.score:.2f}  {a} = {b}  ({chief_reasons(link)})")
    return "\n".join(lines or ["No links."]) + "\n"
