"""Two documents' links for people to read: as lines, and as a page."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice, pairwise

from ..alignment.documents.items import KINDS, Items, Link

# A document's name, text and items.
Shown = tuple[str, str, Items]

_OF_ANY_LINK = ("bias", "same story", "other features")
_STYLE = """
body { font: 16px/1.7 system-ui, sans-serif; margin: 2em auto; max-width: 80em; padding: 0 1em }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 3em }
main p { white-space: pre-wrap; overflow-wrap: anywhere }
mark { background: hsl(var(--hue) 80% 86%); border-radius: 3px; padding: 1px 2px }
mark.predicate { font-weight: 600; border-bottom: 2px solid hsl(var(--hue) 60% 35%) }
mark::after { content: attr(data-group); font-size: 65%; vertical-align: super; font-weight: 400 }
table { border-collapse: collapse; margin-top: 2em; font-size: 90% }
td, th { border-top: 1px solid #ddd; padding: .3em .8em; text-align: left }
"""


def _label(shown: Shown, kind: str, name: object) -> str:
    _, text, items = shown
    mentions = items.mentions[kind, name]  # type: ignore[index]
    return " / ".join(dict.fromkeys(" ".join(text[a:b].split()) for a, b in mentions))


def _reasons(link: Link) -> str:
    telling = (name for name, value in link.reasons if value > 0 and name not in _OF_ANY_LINK)
    return ", ".join(islice(telling, 3))


def format_links(source: Shown, target: Shown, links: Sequence[Link]) -> str:
    lines = []
    for kind in KINDS:
        own = [link for link in links if link.kind == kind]
        lines += [f"{kind.title()}s"] if own else []
        for link in own:
            labels = _label(source, kind, link.source), _label(target, kind, link.target)
            a, b = (json.dumps(label, ensure_ascii=False) for label in labels)
            lines.append(f"  {link.score:.2f}  {a} = {b}  ({_reasons(link)})")
    return "\n".join(lines) or "No links."


def format_page(source: Shown, target: Shown, links: Sequence[Link]) -> str:
    """One self-contained page. Items that are linked have one number and colour."""
    groups = _groups(links)
    columns = ""
    for shown, own in zip((source, target), groups, strict=True):
        marked = "".join(_marked(shown, own))
        columns += f"<section><h2>{escape(shown[0])}</h2><p>{marked}</p></section>"
    rows = []
    for link in links:
        labels = _label(source, link.kind, link.source), _label(target, link.kind, link.target)
        cells = (
            groups[0][link.kind, link.source],
            link.kind,
            *labels,
            f"{link.score:.2f}",
            _reasons(link),
        )
        rows.append(f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}</tr>")
    # Pointing at a mention outlines all of its group.
    numbers = sorted(set(groups[0].values()))
    hover = ",".join(f'body:has([data-group="{n}"]:hover) [data-group="{n}"]' for n in numbers)
    headings = "".join(
        f"<th>{name}</th>" for name in ("", "kind", "left", "right", "score", "chiefly by")
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Aligned articles</title>'
        f"<style>{_STYLE}{hover or 'none'} {{ outline: 2px solid #222 }}</style>"
        f"<main>{columns}</main><table><tr>{headings}</tr>{''.join(rows)}</table></html>\n"
    )


def _groups(links: Sequence[Link]) -> list[dict[tuple[str, object], int]]:
    """For each side, the number of each linked item's connected component."""
    neighbours = defaultdict(list)
    for link in links:
        a, b = (0, (link.kind, link.source)), (1, (link.kind, link.target))
        neighbours[a].append(b)
        neighbours[b].append(a)
    groups: list[dict[tuple[str, object], int]] = [{}, {}]
    number = 0
    for start in neighbours:
        number += start[1] not in groups[start[0]]
        queue = [start]
        for side, item in queue:
            if item not in groups[side]:
                groups[side][item] = number
                queue += neighbours[side, item]
    return groups


def _marked(shown: Shown, groups: dict[tuple[str, object], int]) -> Iterator[str]:
    _, text, items = shown
    spans = [
        (m, key) for key, mentions in items.mentions.items() if key in groups for m in mentions
    ]
    cuts = sorted({0, len(text), *(offset for mention, _ in spans for offset in mention)})
    for start, end in pairwise(cuts):
        # Where mentions overlap, the shortest shows.
        over = [(b - a, n) for n, ((a, b), _) in enumerate(spans) if a <= start and end <= b]
        piece = escape(text[start:end])
        if over:
            key = spans[min(over)[1]][1]
            style = f"--hue: {groups[key] * 137 % 360}"
            piece = (
                f'<mark class="{key[0]}" data-group="{groups[key]}" style="{style}">{piece}</mark>'
            )
        yield piece
