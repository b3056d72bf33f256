"""The events and entities of news, each put together from its mentions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log

from ...alignment.documents.english import PRONOUNS
from ...alignment.documents.names import Name, fullest, match
from ...alignment.documents.roles import SUBJECT, TIME
from ...alignment.documents.times import Period
from ...alignment.frames import Frame
from ...text.characters import one_line
from ..store.contents import Store
from ..store.rows import Record, Row, commonest, rows_of
from .claims import Claim, names_in, stored_claims
from .entities import Entities

# What an article adds to an event's centrality by mentioning it at all, and by doing so again.
_PER_ARTICLE, _PER_REPEAT = 0.03, 0.15
_LEAST_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Event:
    """A cluster of predicates, with its mentions in order of date."""

    id: int
    mentions: Sequence[tuple[Row, Frame]]

    @property
    def first(self) -> Row:
        return self.mentions[0][0]

    @property
    def documents(self) -> int:
        return len({row.number for row, _ in self.mentions})

    @cached_property
    def rank(self) -> tuple[bool, float, int]:
        """The most central come first, and those that only report speech last."""
        weights = defaultdict(list)
        for row, frame in self.mentions:
            weights[row.number].append(frame.weight)
        own = (max(w) * (1 + _PER_REPEAT * log(len(w))) + _PER_ARTICLE for w in weights.values())
        is_speech = 2 * sum(frame.is_speech for _, frame in self.mentions) > len(self.mentions)
        return is_speech, -sum(own), self.id

    @cached_property
    def time(self) -> Period | None:
        """The one that the weightiest mentions give, and of equals the narrowest. A passing
        mention alone doesn't date an event that the others leave undated."""
        votes: dict[Period, float] = defaultdict(float)
        least = _LEAST_SHARE * max(frame.weight for _, frame in self.mentions)
        for _, frame in self.mentions:
            if frame.time and frame.weight >= least:
                votes[frame.time] += frame.weight * (1 + frame.is_stated)
        return max(votes, key=lambda period: (votes[period], -period.days), default=None)


class ClusterRecords:
    """For use within one transaction."""

    def __init__(self, store: Store) -> None:
        self.store, self._entities = store, Entities(store)
        self.labels = lru_cache(1_000)(store.labels)
        self.claims = lru_cache(1_000)(lambda number: stored_claims(store, number))
        self.rows = lru_cache(20_000)(lambda cluster: rows_of(store, cluster))
        self.name = lru_cache(20_000)(self._name)
        self.label = lru_cache(20_000)(self._label)

    def _claim(self, row: Row) -> Claim:
        return row.claim or self.claims(row.number)[row.place]

    def _name(self, cluster: int) -> Name | None:
        """The fullest form of the name that most of its articles give it."""
        names = names_in(map(self._claim, self.rows(cluster)))
        counts = Counter(names)
        return max(
            fullest(names),
            key=lambda full: sum(count for name, count in counts.items() if match(name, full)),
            default=None,
        )

    def _label(self, cluster: int) -> str:
        name = self.name(cluster)
        return one_line(name.text) if name else commonest(self.rows(cluster), PRONOUNS)

    def entity(self, cluster: int) -> Record:
        name = self.name(cluster)
        return {"label": self.label(cluster), "entity": name and self._entities.id_of(name)}

    def event(self, cluster: int) -> Event:
        rows = self.rows(cluster)
        return Event(cluster, [(row, Frame.from_record(self._claim(row))) for row in rows])

    def described(self, event: Event, number: int | None = None) -> Record:
        """With a `number`, the summary is in the words of that article."""
        places = Counter(
            self.labels(row.number)[frame.place]
            for row, frame in event.mentions
            if frame.place is not None
        )
        return {
            "summary": self._summary(event, number),
            "time": (time := event.time) and time.text,
            "place": self.label(places.most_common(1)[0][0]) if places else None,
        }

    def participants(self, event: Event) -> list[Record]:
        """Each in the role that it has most often, and those that most mentions have first."""
        roles: dict[int, Counter[str]] = defaultdict(Counter)
        for row, frame in event.mentions:
            for role, place in frame.roles:
                roles[self.labels(row.number)[place]][role] += 1
        found = [
            {"role": own.most_common(1)[0][0], "cluster": cluster, "label": self.label(cluster)}
            for cluster, own in sorted(roles.items(), key=lambda each: -each[1].total())
            if cluster != event.id
        ]
        return sorted(found, key=lambda each: (each["role"] != SUBJECT, each["role"] == TIME))

    def _summary(self, event: Event, number: int | None) -> str:
        """That of the most telling mention, with its people under their fullest names."""

        def merit(mention: tuple[Row, Frame]) -> tuple[bool, float]:
            row, frame = mention
            words = sum(len(str(piece).split()) for piece in frame.summary)
            return row.number == number, frame.weight * min(words, 7) * min(1, 16 / max(words, 1))

        row, frame = max(event.mentions, key=merit)
        labels = self.labels(row.number)
        pieces = (p if isinstance(p, str) else self.label(labels[p]) for p in frame.summary)
        return one_line("".join(pieces)).strip(" ,") or self.label(event.id)
