"""A story as a record: its articles with what each adds, its main events, and their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from ...alignment.documents.figures import Figure
from ...alignment.documents.times import period_of
from ..store.rows import Record, Row
from .cluster_records import ClusterRecords, Event
from .headlines import headline_of, title_of
from .timelines import in_order

_MOST_EVENTS, _MOST_ENTITIES, _MOST_NEW = 20, 20, 5
# A timeline has so many of the main events, and the main one that each article adds.
_OF_A_TIMELINE = 8
# A summary repeats an earlier one that has this share of its words.
_REPEATED = 0.85
# A figure beside a time that is so many days before the story is of something else.
_BACKGROUND = 30


def story_label(records: ClusterRecords, story: int) -> str:
    """Its first headline, or else the start of its first article."""
    store, numbers = records.store, [row.number for row in records.rows(story)]
    return title_of(store, next((n for n in numbers if headline_of(store, n)["title"]), numbers[0]))


class Story:
    def __init__(self, records: ClusterRecords, story: int) -> None:
        self._records, self._id, self.articles = records, story, records.rows(story)
        events: set[int] = set()
        self._named: Counter[int] = Counter()
        for row in self.articles:
            own = [*zip(records.labels(row.number), records.claims(row.number), strict=True)]
            events.update(cluster for cluster, claim in own if "summary" in claim)
            self._named.update({cluster for cluster, claim in own if "names" in claim})
        self.events = sorted(map(records.event, events), key=lambda event: event.rank)
        self._first_in = defaultdict(list)
        for event in self.events:
            self._first_in[event.first.number].append(event)

    def record(self) -> Record:
        store, changes = self._records.store, self._changed_figures()
        return {
            "label": story_label(self._records, self._id),
            "documents": [
                {"doc": row.doc, "date": row.date, **headline_of(store, row.number)}
                | {"new": self._new_in(row), "figures": changes[row.number]}
                for row in self.articles
            ],
            "events": [each for _, each in self._distinct(self.events, _MOST_EVENTS)],
            "timeline": self._timeline(),
            "entities": [
                {"id": cluster, **self._records.entity(cluster), "documents": count}
                for cluster, count in sorted(self._named.items(), key=self._fame)[:_MOST_ENTITIES]
            ],
        }

    def _fame(self, counted: tuple[int, int]) -> tuple[int, int, int]:
        cluster, documents = counted
        return -documents, -sum(len(row.mentions) for row in self._records.rows(cluster)), cluster

    def _distinct(
        self, events: Iterable[Event], most: int, number: int | None = None
    ) -> Iterator[tuple[Event, Record]]:
        """Without those whose summary says no more than an earlier one's."""

        def unsaid() -> Iterator[tuple[Event, Record]]:
            said: list[set[str]] = []
            for event in events:
                own = self._records.described(event, number)
                words = {word.strip(",") for word in own["summary"].lower().split()}
                if not any(len(words & earlier) >= _REPEATED * len(words) for earlier in said):
                    said.append(words)
                    more: Record = {"documents": event.documents, "doc": event.first.doc}
                    more["date"] = event.first.date
                    yield event, {"id": event.id, **own, **more}

        return islice(unsaid(), most)

    def _new_in(self, row: Row) -> list[Record]:
        return [
            each for _, each in self._distinct(self._first_in[row.number], _MOST_NEW, row.number)
        ]

    def _timeline(self) -> list[Record]:
        deeds = [event for event in self.events if not event.rank[0]] or self.events
        main = {event for event, _ in self._distinct(deeds, _OF_A_TIMELINE)}
        main |= {own[0] for own in self._first_in.values() if own}
        shown = dict(self._distinct((event for event in self.events if event in main), len(main)))
        return [shown[event] for event in in_order([*shown], self._records.labels)]

    def _changed_figures(self) -> dict[int, list[Record]]:
        """By article. One that repeats an earlier figure is only late, and changes nothing."""
        known: dict[object, list[tuple[str, Row]]] = defaultdict(list)
        changes = defaultdict(list)
        for row in self.articles:
            for key, (figure, *others) in self._figures(row).items():
                earlier, own = known[key], {each.value for each in (figure, *others)}
                if all(figure.value != value for value, _ in earlier):
                    # Two figures of one event that both stand are of different things.
                    if earlier and (figure.event is None or earlier[-1][0] not in own):
                        before, source = earlier[-1]
                        change = {"before": before, "now": figure.value, "doc": source.doc}
                        changes[row.number].append({"what": figure.what, **change})
                    earlier.append((figure.value, row))
        return changes

    def _figures(self, row: Row) -> dict[object, list[Figure]]:
        """By what they count."""
        start, labels = period_of(self.articles[0].date), self._records.labels(row.number)
        found: dict[object, list[Figure]] = defaultdict(list)
        for figure in map(Figure._make, self._records.claims(row.number)[-1]["figures"]):
            if figure.time is None or (start and figure.time >= start.first - _BACKGROUND):
                found[figure.key, figure.event is not None and labels[figure.event]].append(figure)
        return found
