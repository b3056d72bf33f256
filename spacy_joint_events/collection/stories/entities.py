"""One id for a person, organisation or place, in whatever story it is named."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...alignment.documents.names import PERSON, Name, clash, fullest, match
from ..store.contents import Store, to_json

# A lone surname or acronym stands for the one that has this share of the articles with it.
_MAJORITY = 2 / 3


def _handle(name: Name) -> str:
    """A surname, or else the initials, so that "FBI" is found beside what it stands for."""
    is_long = name.kind != PERSON and len(name.words) > 1
    return "".join(word[0] for word in name.words) if is_long else name.words[-1]


def index_names(store: Store, number: int, names: Iterable[Name]) -> None:
    rows = [(_handle(name), number, to_json(name._replace(text=""))) for name in names]
    store.connection.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", rows)


def _spelled(name: Name) -> str:
    return f"{name.kind}:" + "-".join(filter(None, (*name.words, name.generation)))


class Entities:
    """For use within one transaction."""

    def __init__(self, store: Store) -> None:
        self._store, self._bearers = store, lru_cache(10_000)(self._read_bearers)

    def id_of(self, name: Name) -> str:
        """It is spelled as the first article that gave the name in full had it."""
        fits = [(own[0], n) for own, n in self._bearers(_handle(name)) if _is_borne(name, own)]
        if len(name.words) > 1:
            return _spelled(fits[0][0] if fits else name)
        total = sum(count for _, count in fits)
        return _spelled(next((own for own, count in fits if count >= _MAJORITY * total), name))

    def _read_bearers(self, handle: str) -> list[tuple[list[Name], int]]:
        """Each with the forms of its full name, and the number of articles that have them."""
        query = """SELECT name, count(*) FROM names WHERE handle = ?
            GROUP BY name ORDER BY min(document), name"""
        bearers: list[list[Name]] = []
        counts: Counter[int] = Counter()
        for record, count in self._store.execute(query, [handle]) if self._store.is_current else ():
            if len((name := Name.from_record(json.loads(record))).words) > 1:
                fits = (n for n, own in enumerate(bearers) if _is_borne(name, own))
                if (place := next(fits, len(bearers))) == len(bearers):
                    bearers.append([])
                bearers[place].append(name)
                counts[place] += count
        return [(own, counts[place]) for place, own in enumerate(bearers)]


def _is_borne(name: Name, forms: list[Name]) -> bool:
    return (
        name.kind == forms[0].kind and match(name, forms[0]) and not clash((name,), fullest(forms))
    )
