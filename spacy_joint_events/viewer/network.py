"""The geometry of a small network: a ring around one entity, or paths from left to right."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..biology.signs import ASSOCIATES, UNDIRECTED

Key = int | str


class Shape(NamedTuple):
    """In pixels, but for the `letters` of a label, the `most` of a ring and `parallel` lines."""

    name: str
    width: int
    radius: int
    row: int
    letters: int
    most: int
    parallel: int


WIDE, NARROW = Shape("wide", 940, 270, 50, 24, 18, 3), Shape("narrow", 340, 80, 54, 10, 10, 2)

_DOT, _LETTER, _APART = 8, 7.6, 8
# The ring's height is the picture's times 2 / _FLAT, so its top and bottom are cut off.
_FLAT, _HALO = 1.85, 0.28


class Spot(NamedTuple):
    key: Key
    name: str
    type: str
    address: str


class Arrow(NamedTuple):
    start: Key
    end: Key
    relation: str
    sign: int
    belief: float
    title: str
    address: str

    @property
    def kind(self) -> str:
        return self.relation if self.relation in UNDIRECTED else ("other", "up", "down")[self.sign]


class Dot(NamedTuple):
    """`anchor` is that of its label, which stands in it if it has a `half_width`."""

    spot: Spot
    x: float
    y: float
    label: str
    anchor: str
    half_width: float = 0


class Line(NamedTuple):
    arrow: Arrow
    path: str
    is_faint: bool


class Network(NamedTuple):
    shape: Shape
    height: float
    dots: Sequence[Dot]
    lines: Sequence[Line]
    # The radii of the disc around the centre, at which lines end.
    halo: tuple[float, float] = (0, 0)


def ring(
    centre: Spot,
    spots: Sequence[Spot],
    arrows: Sequence[Arrow],
    chords: Sequence[Arrow],
    shape: Shape,
) -> Network:
    """What acts on the centre is on the left, and what it acts on to the right.

    Rows are evenly spaced, so that no two labels meet.
    """
    lean: dict[Key, float] = defaultdict(float)
    for arrow in arrows:
        if arrow.relation not in UNDIRECTED:
            lean[arrow.start] -= arrow.belief
            lean[arrow.end] += arrow.belief
    ordered = sorted(spots, key=lambda spot: lean[spot.key])
    acting, acted = (sum(lean[spot.key] * way > 0 for spot in spots) for way in (-1, 1))
    # A side may have a few more than the other, if that keeps the two kinds apart.
    half = len(spots) // 2
    cut = min(max(min(max(half, acting), len(spots) - acted), half - 2), half + 2)
    height = max(cut, len(spots) - cut, 3) * shape.row + 20
    label = _label(centre.name, shape.letters)
    middle = shape.width / 2
    dots = [Dot(centre, middle, height / 2, label, "middle", len(label) * _LETTER * 0.6 + 8)]
    for side, own in (-1, ordered[:cut]), (1, ordered[cut:]):
        for spot, y in zip(own, _rows(len(own), height), strict=True):
            x = middle + side * shape.radius * math.sqrt(1 - (_FLAT * (y / height - 0.5)) ** 2)
            dots.append(
                Dot(spot, x, y, _label(spot.name, shape.letters), "end" if side < 0 else "start")
            )
    at, halo = {dot.spot.key: dot for dot in dots}, (_HALO * shape.radius, _HALO * height / _FLAT)
    return Network(
        shape, height, dots, [*_chords(chords, at, dots[0]), *_lines(arrows, at, shape)], halo
    )


def layers(columns: Sequence[Sequence[Spot]], arrows: Sequence[Arrow], shape: Shape) -> Network:
    height = max(*map(len, columns), 2) * (shape.row + 6) + 20
    margin = shape.width / (len(columns) + 1) / 1.4
    step = (shape.width - 2 * margin) / (len(columns) - 1)
    letters = min(shape.letters, int(min(step, 2 * margin) / _LETTER))
    dots = [
        Dot(spot, margin + place * step, y + 8, _label(spot.name, letters), "middle")
        for place, column in enumerate(columns)
        for spot, y in zip(column, _rows(len(column), height - 8), strict=True)
    ]
    return Network(
        shape, height, dots, [*_lines(arrows, {dot.spot.key: dot for dot in dots}, shape)]
    )


def _rows(count: int, height: float) -> list[float]:
    return [10 + (height - 20) * (n + 0.5) / count for n in range(count)]


def _label(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"


def _pairs(arrows: Sequence[Arrow]) -> Iterator[list[Arrow]]:
    """For each two entities, the first arrow of each kind, unless another says more than it."""
    pairs: dict[frozenset[Key], dict[tuple[str, Key | None], Arrow]] = defaultdict(dict)
    for arrow in arrows:
        if arrow.start != arrow.end:
            way = None if arrow.relation in UNDIRECTED else arrow.start
            pairs[frozenset((arrow.start, arrow.end))].setdefault((arrow.kind, way), arrow)
    for own in pairs.values():
        signed = {way for kind, way in own if kind in ("up", "down")}
        vague = {("other", way) for way in signed} | {(ASSOCIATES, None)}
        yield [arrow for key, arrow in own.items() if key not in vague] or [*own.values()]


def _lines(arrows: Sequence[Arrow], at: Mapping[Key, Dot], shape: Shape) -> Iterator[Line]:
    """Those between the same two entities run side by side."""
    for every in _pairs(arrows):
        own = every[: shape.parallel]
        first, second = at[own[0].start], at[own[0].end]
        length = math.hypot(second.x - first.x, second.y - first.y)
        across, down = (second.y - first.y) / length, (first.x - second.x) / length
        for place, arrow in enumerate(own):
            shift, start, end = (
                (place - (len(own) - 1) / 2) * _APART,
                at[arrow.start],
                at[arrow.end],
            )
            ends = _rim(start, end.x, end.y), _rim(end, start.x, start.y)
            path = "L".join(f"{x + across * shift:.0f} {y + down * shift:.0f}" for x, y in ends)
            yield Line(arrow, f"M{path}", is_faint=False)


def _chords(arrows: Sequence[Arrow], at: Mapping[Key, Dot], centre: Dot) -> Iterator[Line]:
    """They bow away from the ring's side, and keep clear of the centre."""
    for arrow, *_ in _pairs(arrows):
        start, end = at[arrow.start], at[arrow.end]
        x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
        x += math.copysign(min(abs(start.y - end.y) * 0.8, abs(centre.x - x) / 2), centre.x - x)
        if abs(x - centre.x) < centre.half_width + 40 and abs(y - centre.y) < 90:
            y = centre.y + math.copysign(90, y - centre.y)
        (x1, y1), (x2, y2) = _rim(start, x, y), _rim(end, x, y)
        yield Line(arrow, f"M{x1:.0f} {y1:.0f}Q{x:.0f} {y:.0f} {x2:.0f} {y2:.0f}", is_faint=True)


def _rim(dot: Dot, x: float, y: float) -> tuple[float, float]:
    """Just outside a dot, on the way to a point. Lines stop short of a centre, where they crowd."""
    across, down = (dot.half_width + 8, 24) if dot.half_width else (_DOT + 6, _DOT + 6)
    share = 1 / max(math.hypot((x - dot.x) / across, (y - dot.y) / down), 1)
    share = max(share, _HALO * bool(dot.half_width))
    return dot.x + (x - dot.x) * share, dot.y + (y - dot.y) * share
