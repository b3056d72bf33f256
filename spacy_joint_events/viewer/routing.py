"""Where the wires run.

Channel k is the space above row k. A wire meets a tag from above, or the tag's words from below,
so an arc to the next row is one unbroken line. One that goes further runs down a margin.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from .tags import PORT_GAP, Tag, Wire, text_width

ROLE_SIZE = 10.5
MARGIN_GAP = 7
_CLEARANCE = 5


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
        x, step = (0.0, -MARGIN_GAP) if near < self._width / 2 else (self._width, MARGIN_GAP)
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
        middle = (wire.source.x + _place(far[0].exits[0])) / 2
        near.exits.append(
            Port(None, x=margins.take(middle, {*range(min(crossed), max(crossed) + 1)}))
        )
        for each in far:
            each.entry.x = near.exits[-1].x
    return list(found.values())


def _place(port: Port) -> float:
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
            way = max((_place(other) - _place(port) for other in others), key=abs)
            outward = -1 if way > 0 else 1
            if port.tag:
                place = (port.tag.row, _place(port), True) if port.under else port.tag
                sides[place].append(((way > 0, outward * leaves_row, -way), port))
    for ranked in sides.values():
        ports = [port for _, port in sorted(ranked, key=lambda pair: pair[0])]
        tag = ports[0].tag
        assert tag is not None
        room = tag.right - tag.left if ports[0].under else tag.width
        gap = min(1.5 * PORT_GAP, room / len(ports))
        for n, port in enumerate(ports):
            port.x = _place(port) + gap * (n - (len(ports) - 1) / 2)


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
