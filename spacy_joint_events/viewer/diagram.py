"""One sentence as SVG. Its many small shapes take a template four times as long as f-strings."""

import math
from collections.abc import Callable, Iterator, Sequence
from html import escape

from ..data.document import Entity, Event
from ..data.nesting import Sentence
from ..text.characters import one_line
from .layout import ROLE_SIZE, WORD_SIZE, Piece, Port, Stretch, lay_rows, route, row_end, runs
from .tags import PART_GAP, TAG_SIZE, Focus, Tag, make_wires, text_width

# From the top of a row's tags.
_TAG_HEIGHT, _WORD_TOP, _BASELINE, _WORD_BOTTOM = 18, 21, 36, 42
_LANE, _ROW_GAP, _CORNER, _ARROW, _BORDER = 15, 10, 6, 6, 2

Point = tuple[float, float]


def format_diagram(
    text: str, sentence: Sentence, focus: Focus, colour: Callable[[str], str], width: int
) -> str:
    wires = make_wires(sentence, focus.tags)
    tags = list(dict.fromkeys(focus.tags.values()))
    rows = lay_rows(text, sentence.start, sentence.end, tags, width)
    right = max(map(row_end, rows))
    stretches = route(wires, right)
    frame = _Frame(rows, stretches)

    shapes = [_format_tag(text, tag, frame.tops[tag.row], focus, colour) for tag in tags]
    for row, top in zip(rows, frame.tops, strict=True):
        for run in runs(row):
            words = one_line(text[run.start : run.end])
            shapes.append(_text("words", words, run.x, top + _BASELINE, WORD_SIZE))
    labels = []
    for stretch in (each for each in stretches if each.labels):
        wire = stretch.wire
        arcs = [(wire.source, wire.role, port.tag) for port in stretch.exits if port.tag]
        paint = colour(wire.source.item.type)
        for arc, points in zip(arcs, frame.paths(stretch), strict=True):
            shapes.append(_group(f"arc {focus.classes(arc)}", paint, _arrow(points)))
        for x in stretch.labels:
            label = _format_role(stretch, x, frame.lane(stretch))
            labels.append(_group(f"role {focus.classes(*arcs)}", paint, label))

    ends = [0, right, *(x for stretch in stretches for x in stretch.extent)]
    left = math.floor(min(ends)) - _BORDER
    across, down = math.ceil(max(ends)) + _BORDER - left, frame.tops[-1] + _WORD_BOTTOM + _BORDER
    spoken = escape(one_line(text[sentence.start : sentence.end]).strip())
    return (
        f'<svg viewBox="{left} 0 {across} {down}" width="{across}" height="{down}" role="img" '
        f'style="min-width:{across * 3 // 4}px" aria-label="{spoken}">'
        f"{''.join(shapes + labels)}</svg>"
    )


class _Frame:
    """The heights of rows and lanes."""

    def __init__(self, rows: Sequence[Sequence[Piece]], stretches: Sequence[Stretch]) -> None:
        self._stretches = stretches
        self.tops: list[int] = []
        y = _BORDER
        for number, row in enumerate(rows):
            lanes = max((each.lane for each in stretches if each.channel == number), default=0)
            y += lanes * _LANE + _ROW_GAP * bool(lanes)
            bare = not lanes and not any(piece.tags for piece in row)
            self.tops.append(y - _WORD_TOP * bare)
            y = self.tops[-1] + _WORD_BOTTOM + _ROW_GAP

    def lane(self, stretch: Stretch) -> float:
        return self.tops[stretch.channel] - stretch.lane * _LANE - 2

    def paths(self, stretch: Stretch) -> Iterator[list[Point]]:
        """The corners on the way from the wire's source to each of the stretch's targets."""
        start = self._way_in(stretch)
        for port in (each for each in stretch.exits if each.tag):
            yield [*start, (port.x, self.lane(stretch)), self._end(port)]

    def _way_in(self, stretch: Stretch) -> list[Point]:
        corner = stretch.entry.x, self.lane(stretch)
        if stretch.entry.tag:
            return [self._end(stretch.entry), corner]
        own = (each for each in self._stretches if each.wire is stretch.wire)
        before = next(each for each in own if each.exits[-1].tag is None)
        return [*self._way_in(before), (stretch.entry.x, self.lane(before)), corner]

    def _end(self, port: Port) -> Point:
        assert port.tag is not None
        return port.x, self.tops[port.tag.row] + _WORD_BOTTOM * port.under


def _group(classes: str, colour: str, shapes: str) -> str:
    return f'<g class="{classes}" color="{escape(colour)}">{shapes}</g>'


def _text(kind: str, text: str, x: float, y: float, size: float) -> str:
    # Its length is fixed, so that the layout holds in any font.
    return (
        f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" font-size="{size}" lengthAdjust='
        f'"spacingAndGlyphs" textLength="{text_width(text, size):.1f}">{escape(text)}</text>'
    )


def _box(kind: str, x: float, y: float, width: float, height: float, radius: float) -> str:
    return (
        f'<rect class="{kind}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" '
        f'rx="{radius}"/>'
    )


def _format_tag(text: str, tag: Tag, top: float, focus: Focus, colour: Callable[[str], str]) -> str:
    item = tag.item
    kind = "entity" if isinstance(item, Entity) else "event"
    if isinstance(item, Event):
        kind += " negated" * item.negated + " speculated" * item.speculated
    notes = filter(None, [item.name, *item.db_ids]) if isinstance(item, Entity) else ()
    title = " ".join([f"{item.type}: {text[item.start : item.end]}", *notes])
    span = tag.right - tag.left + 2
    shapes = [
        f"<title>{escape(one_line(title))}</title>",
        _box("box", tag.x - tag.width / 2, top, tag.width, _TAG_HEIGHT, 4),
        _box("span", tag.left - 1, top + _WORD_TOP, span, _WORD_BOTTOM - _WORD_TOP, 2),
        _box("underline", tag.left - 1, top + _WORD_BOTTOM - 2, span, 2, 1),
    ]
    widths = [text_width(text, TAG_SIZE) + PART_GAP for _, text in tag.parts]
    x = tag.x - (sum(widths) - PART_GAP) / 2
    for (name, label), width in zip(tag.parts, widths, strict=True):
        shapes.append(_text(name, label, x, top + 13, TAG_SIZE))
        x += width
    return _group(f"tag {kind} {focus.classes(tag)}", colour(item.type), "".join(shapes))


def _format_role(stretch: Stretch, x: float, y: float) -> str:
    role, width = stretch.wire.role, stretch.label_width
    left = x - text_width(role, ROLE_SIZE) / 2
    ground = _box("ground", x - width / 2, y - 6, width, 12, 3)
    return ground + _text("name", role, left, y + 3.5, ROLE_SIZE)


def _arrow(points: Sequence[Point]) -> str:
    """A line with round corners, and its head."""

    def towards(corner: Point, other: Point) -> str:
        share = min(0.5, _CORNER / (math.dist(corner, other) or 1))
        return "{:.1f} {:.1f}".format(
            *(a + (b - a) * share for a, b in zip(corner, other, strict=True))
        )

    line = "M{:.1f} {:.1f}".format(*points[0])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        line += (
            f"L{towards(corner, before)}Q{corner[0]:.1f} {corner[1]:.1f} {towards(corner, after)}"
        )
    x, y = points[-1]
    back = math.copysign(_ARROW, points[-2][1] - y)
    return (
        f'<path class="line" d="{line}L{x:.1f} {y + back / 2:.1f}"/>'
        f'<path class="head" d="M{x:.1f} {y:.1f}l-3.2 {back:g}h6.4z"/>'
    )
