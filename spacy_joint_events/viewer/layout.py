"""Where a diagram's words, tags and wires go.

Words lie in rows, spread only where their tags would touch. Channel k is the space above row k.
A wire meets a tag from above, or the tag's words from below, so an arc to the next row is one
unbroken line. One that goes further runs down a margin.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise

from ..text.characters import one_line
from .tags import PORT_GAP, Tag, Wire, text_width

WORD_SIZE, ROLE_SIZE = 16, 10.5
_TAG_GAP, _MARGIN_GAP, _CLEARANCE = 8, 7, 5
_SPACE = text_width(" ", WORD_SIZE)


@dataclass
class Piece:
    """A word or a part of one, or else all the text under some overlapping tags."""

    start: int
    end: int
    spaced: bool
    tags: list[Tag] = field(default_factory=list)
    x: float = 0
    width: float = 0


def lay_rows(
    text: str, start: int, end: int, tags: Iterable[Tag], width: float
) -> list[list[Piece]]:
    """Also sets where each tag is."""
    rows: list[list[Piece]] = [[]]
    for word in _words(text, start, end, tags):
        for part in _fitting(word, text, width):
            if _place(text, rows[-1], part) > width and rows[-1]:
                rows.append([])
                _place(text, [], part)
            rows[-1] += part
            for piece in part:
                for tag in piece.tags:
                    tag.row = len(rows) - 1
    return rows


def row_end(row: Sequence[Piece]) -> float:
    return max([_tags_end(row), *(piece.x + piece.width for piece in row)])


def runs(row: Sequence[Piece]) -> Iterator[Piece]:
    """With the pieces between two tagged ones joined."""
    for tagged, group in groupby(row, lambda piece: bool(piece.tags)):
        first, *rest = group
        if tagged or not rest:
            yield from (first, *rest)
        else:
            width = rest[-1].x + rest[-1].width - first.x
            yield Piece(first.start, rest[-1].end, first.spaced, [], first.x, width)


def _words(text: str, start: int, end: int, tags: Iterable[Tag]) -> list[list[Piece]]:
    tagged: list[Piece] = []
    for tag in sorted(tags, key=lambda tag: (tag.item.start, tag.item.end)):
        if not tagged or tag.item.start >= tagged[-1].end:
            tagged.append(Piece(tag.item.start, tag.item.end, False))
        tagged[-1].end = max(tagged[-1].end, tag.item.end)
        tagged[-1].tags.append(tag)
    pieces = list(tagged)
    limits = [Piece(start, start, False), *tagged, Piece(end, end, False)]
    for before, after in pairwise(limits):
        between = re.compile(r"\S{1,40}").finditer(text, before.end, after.start)
        pieces += [Piece(*match.span(), False) for match in between]
    words: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        piece.spaced = not words or words[-1][-1].end < piece.start
        piece.width = text_width(one_line(text[piece.start : piece.end]), WORD_SIZE)
        if piece.spaced:
            words.append([])
        words[-1].append(piece)
    return words


def _fitting(word: list[Piece], text: str, width: float) -> list[list[Piece]]:
    """A word is broken only if it is wider than a row."""
    return [word] if _place(text, [], word) <= width else [[piece] for piece in word]


def _tags_end(row: Sequence[Piece]) -> float:
    last = next((piece.tags[-1] for piece in reversed(row) if piece.tags), None)
    return last.x + last.width / 2 if last else -_TAG_GAP


def _place(text: str, row: Sequence[Piece], word: Sequence[Piece]) -> float:
    """Put a word after a row's pieces, and return where the row would end."""
    placed = list(row)
    for piece in word:
        piece.x = placed[-1].x + placed[-1].width + _SPACE * piece.spaced if placed else 0
        if piece.tags:
            _place_tags(text, piece, _tags_end(placed) + _TAG_GAP)
        placed.append(piece)
    return row_end(placed)


def _place_tags(text: str, piece: Piece, free_from: float) -> None:
    overhang = (sum(tag.width + _TAG_GAP for tag in piece.tags) - _TAG_GAP - piece.width) / 2
    piece.x = max(piece.x, free_from + overhang)
    x = piece.x - overhang
    for tag in piece.tags:
        tag.x = x + tag.width / 2
        x += tag.width + _TAG_GAP
        tag.left, tag.right = (
            piece.x + text_width(one_line(text[piece.start : offset]), WORD_SIZE)
            for offset in (tag.item.start, tag.item.end)
        )


@dataclass(eq=False)
class Port:
    """Where a wire enters or leaves a channel. With no tag, that is in a margin."""

    tag: Tag | None
    under: bool = False
    x: float = 0


@dataclass(eq=False)
class Stretch:
    """The horizontal part of a wire in one channel. Lane 1 is the lowest."""

    wire: Wire
    channel: int
    entry: Port
    exits: list[Port] = field(default_factory=list)
    lane: int = 0
    labels: list[float] = field(default_factory=list)

    @property
    def ports(self) -> list[Port]:
        return [self.entry, *self.exits]

    @property
    def label_width(self) -> float:
        return text_width(self.wire.role, ROLE_SIZE) + 6

    @property
    def extent(self) -> tuple[float, float]:
        labels = [x + side * self.label_width / 2 for x in self.labels for side in (-1, 1)]
        places = [*labels, *(port.x for port in self.ports)]
        return min(places), max(places)


def route(wires: Iterable[Wire], width: float) -> list[Stretch]:
    margins = _Margins(width)
    stretches = [stretch for wire in wires for stretch in _stretches(wire, margins)]
    _spread_ports(stretches)
    channels = defaultdict(list)
    for stretch in stretches:
        channels[stretch.channel].append(stretch)
    for own in channels.values():
        _part_uprights([port for stretch in own for port in stretch.ports if port.tag])
        _choose_lanes(own)
    return stretches


class _Margins:
    def __init__(self, width: float) -> None:
        self._width = width
        self._taken: dict[float, set[int]] = defaultdict(set)

    def take(self, near: float, channels: set[int]) -> float:
        x, step = (0.0, -_MARGIN_GAP) if near < self._width / 2 else (self._width, _MARGIN_GAP)
        x += step
        while self._taken[x] & channels:
            x += step
        self._taken[x] |= channels
        return x


def _stretches(wire: Wire, margins: _Margins) -> list[Stretch]:
    row = wire.source.row
    found: dict[int, Stretch] = {}

    def stretch(channel: int) -> Stretch:
        entry = Port(wire.source if channel in (row, row + 1) else None, under=channel == row + 1)
        return found.setdefault(channel, Stretch(wire, channel, entry))

    for target in wire.targets:
        above = target.row < row
        stretch(target.row + above).exits.append(Port(target, under=above))
    if far := [each for each in found.values() if each.entry.tag is None]:
        near = stretch(row if far[0].channel < row else row + 1)
        crossed = [near.channel, *(each.channel for each in far)]
        middle = (wire.source.x + _middle(far[0].exits[0])) / 2
        near.exits.append(
            Port(None, x=margins.take(middle, {*range(min(crossed), max(crossed) + 1)}))
        )
        for each in far:
            each.entry.x = near.exits[-1].x
    return list(found.values())


def _middle(port: Port) -> float:
    if port.tag is None:
        return port.x
    return (port.tag.left + port.tag.right) / 2 if port.under else port.tag.x


def _spread_ports(stretches: Sequence[Stretch]) -> None:
    """Along each tag, in the order in which its arcs nest and don't cross."""
    sides = defaultdict(list)
    for stretch in stretches:
        leaves_row = any(port.under or port.tag is None for port in stretch.ports)
        for port in stretch.ports:
            others = stretch.exits if port is stretch.entry else [stretch.entry]
            way = max((_middle(other) - _middle(port) for other in others), key=abs)
            outward = -1 if way > 0 else 1
            if port.tag:
                place = (port.tag.row, _middle(port), True) if port.under else port.tag
                sides[place].append(((way > 0, outward * leaves_row, -way), port))
    for ranked in sides.values():
        ports = [port for _, port in sorted(ranked, key=lambda pair: pair[0])]
        tag = ports[0].tag
        assert tag is not None
        room = tag.right - tag.left if ports[0].under else tag.width
        gap = min(1.5 * PORT_GAP, room / len(ports))
        for n, port in enumerate(ports):
            port.x = _middle(port) + gap * (n - (len(ports) - 1) / 2)


def _part_uprights(ports: Sequence[Port]) -> None:
    """A line that comes down from a word must not run into one that goes up from a tag."""

    def clearance(x: float, port: Port) -> float:
        return min([_CLEARANCE, *(abs(x - other.x) for other in ports if other is not port)])

    for port in (each for each in ports if not each.under):
        places = [port.x + shift for shift in (0, 2, -2, 4, -4, 5.5, -5.5)]
        port.x = max(places, key=partial(clearance, port=port))


def _choose_lanes(stretches: list[Stretch]) -> None:
    """Short arcs lie lowest, and those that come from another row lie on top."""
    uprights = sorted(port.x for stretch in stretches for port in stretch.ports)
    for stretch in stretches:
        stretch.labels = _label_places(stretch, uprights)

    def rank(stretch: Stretch) -> tuple[bool, float]:
        left, right = stretch.extent
        return any(port.under or port.tag is None for port in stretch.ports), right - left

    placed: list[tuple[float, float, int]] = []
    for stretch in sorted(stretches, key=rank):
        left, right = stretch.extent
        below = [n for a, b, n in placed if a < right + _CLEARANCE and left < b + _CLEARANCE]
        stretch.lane = 1 + max(below, default=0)
        placed.append((left, right, stretch.lane))


def _label_places(stretch: Stretch, uprights: Sequence[float]) -> list[float]:
    """On each side of the entry: before the first target, in the widest gap between uprights."""
    entry, places = stretch.entry.x, []
    ends = [port.x for port in stretch.exits if port.tag]
    for side in filter(None, ([x for x in ends if x < entry], [x for x in ends if x >= entry])):
        left, right = sorted([entry, min(side, key=lambda x: abs(x - entry))])
        gaps = pairwise([left, *(x for x in uprights if left < x < right), right])
        places.append(sum(max(gaps, key=lambda gap: gap[1] - gap[0])) / 2)
    crowded = len(places) == 2 and places[1] - places[0] < stretch.label_width
    return [entry] if crowded else places
