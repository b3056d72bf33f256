"""Two documents' links as lines for people to read."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..alignment.documents.items import KINDS, ItemId, Items, Link
from ..text.breaks import sentence_within
from ..text.characters import one_line
from ..text.offsets import Offsets

_OF_ANY_LINK = ("bias", "same story", "other features")
# A sentence doesn't end after "Mr." or "U.S.", but does after "IL-2."
_BREAK = re.compile(r"\n|(?:(?<=[^A-Z]{3}[.!?])|(?<=\d[.!?])|(?<=[.!?][\"”]))\s+(?=[A-Z\"“])")
_REACH = 160


class Side(NamedTuple):
    name: str
    text: str
    items: Items

    def wording(self, kind: str, item: ItemId) -> str:
        words = (self.text[start:end].split() for start, end in self.items.mentions[kind, item])
        return " / ".join(dict.fromkeys(map(" ".join, words)))

    def first(self, kind: str, item: ItemId) -> Offsets:
        return self.items.mentions[kind, item][0]


def sentence_around(text: str, mention: Offsets) -> tuple[str, Offsets, str]:
    """Its sentence, with a long one cut between words, and the ellipses to put around that."""
    start, end = sentence_within(text, mention, _BREAK, _REACH)
    opening = closing = ""
    if start == mention[0] - _REACH > 0:
        start, opening = text.find(" ", start, mention[0]) + 1 or start, "… "
    if end == mention[1] + _REACH < len(text):
        space = text.rfind(" ", mention[1], end)
        end, closing = end if space < 0 else space, " …"
    return opening, (start, end), closing


def quoted(text: str, mention: Offsets) -> str:
    opening, (start, end), closing = sentence_around(text, mention)
    parts = text[start : mention[0]], text[slice(*mention)], text[mention[1] : end]
    return one_line("{}{}[{}]{}{}".format(opening, *parts, closing)).strip()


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
            for side, item in ((source, link.source), (target, link.target)):
                sentence = quoted(side.text, side.first(kind, item))
                lines.append(f"        {one_line(side.name)}: {sentence}")
    return "\n".join(lines or ["No links."]) + "\n"
