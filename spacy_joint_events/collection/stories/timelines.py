"""The order of a story's events, from their dates and the temporal relations of their mentions."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf

from ...alignment.documents.times import period_of
from ...alignment.frames import FUTURE
from .cluster_records import Event


def _day(event: Event) -> float:
    """An event with no time is taken to be just before its first report, or after if foretold."""
    if time := event.time:
        return time.first
    published = period_of(event.first.date)
    is_foretold = all(frame.tense == FUTURE for _, frame in event.mentions)
    return published.last + is_foretold / 2 if published else inf


def in_order(events: Sequence[Event], labels: Callable[[int], Sequence[int]]) -> list[Event]:
    """Dates come first. Relations place the undated events, and order those of one day."""
    by_id = {event.id: event for event in events}
    votes = Counter(
        (event, by_id[later])
        for event in events
        for row, frame in event.mentions
        for later in (labels(row.number)[place] for place in frame.after)
        if later in by_id
    )
    pairs = [(a, b) for a, b in votes if votes[a, b] > votes[b, a]]
    days, anchored = {event: _day(event) for event in events}, {e for e in events if e.time}
    for _ in events:
        for a, b in pairs:
            if not a.time and b in anchored and days[a] > days[b]:
                days[a] = days[b]
                anchored.add(a)
    pairs = [(a, b) for a, b in pairs if days[a] == days[b]]
    waiting = Counter(b for _, b in pairs)
    left = sorted(events, key=lambda event: (event.first.number, event.first.place))
    order = []
    while left:
        # In a cycle, the one with the fewest before it goes first.
        order.append(first := min(left, key=lambda event: (days[event], waiting[event])))
        left.remove(first)
        waiting.subtract(b for a, b in pairs if a is first)
    return order
