"""One mistake as HTML: its cause, its sentence, and the events of gold and answer."""

from collections.abc import Iterator, Sequence
from html import escape

from .causes import mention_of
from .excerpts import Mark, format_excerpt
from .mistakes import Mistake, Mistakes
from .normalise import Argument, Node, Target

# Deeper events show their type and trigger alone.
_LEVELS_SHOWN = 3


def format_card(name: str, mistake: Mistake, document: Mistakes, classes: str) -> str:
    rows, marks = "", list[Mark]()
    for side, label, item, differing in (
        ("gold", "Missed", mistake.missed, mistake.difference.gold),
        ("answer", "Wrong", mistake.wrong, mistake.difference.answer),
    ):
        if item:
            kind, node = item
            modification = "" if kind == node.type else f"<b>{escape(kind)}</b> of "
            event = modification + _describe(node, document, differing)
            rows += f'<dt class="{side}">{label}</dt><dd class="{side}">{event}</dd>'
            marks += _marks(node, document, side)
        elif mistake.closest:
            event = _describe(mistake.closest, document, differing)
            rows += f'<dt class="closest">Closest {side}</dt><dd class="closest">{event}</dd>'
    offset = mistake.items[0][1].trigger.start
    return (
        f'<article class="{classes}"><header><h3>{mistake.difference.cause.value}</h3>'
        f"<span>{escape(name)}, character {offset:,}</span></header>"
        f"<blockquote>{format_excerpt(document.text, marks)}</blockquote>"
        f"<dl>{rows}</dl></article>\n"
    )


def _marks(node: Node, document: Mistakes, side: str) -> Iterator[Mark]:
    yield node.trigger, f"{side} trigger"
    for _, target in node.arguments:
        yield mention_of(target, document.entities), side


def _describe(
    target: Target, document: Mistakes, differing: Sequence[Argument] = (), level: int = 1
) -> str:
    mention = mention_of(target, document.entities)
    kind = target.type if isinstance(target, Node) else mention.type
    head = f"{escape(kind)} <q>{escape(document.text[mention.start : mention.end])}</q>"
    if not isinstance(target, Node) or not target.arguments:
        return head
    if level == _LEVELS_SHOWN:
        return f"{head} (…)"
    arguments = []
    for role, filler in target.arguments:
        argument = f"<i>{escape(role)}:</i> {_describe(filler, document, level=level + 1)}"
        arguments.append(f"<u>{argument}</u>" if (role, filler) in differing else argument)
    return f"{head} ({', '.join(arguments)})"
