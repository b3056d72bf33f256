"""What is kept with each item of an article: an event's frame, an entity's names, and, with the
item that stands for the article, its figures and the earlier times that it refers to."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...alignment.analysed_text import AnalysedText, from_analysis
from ...alignment.documents.lexical_resources import Lexicon, WordVectors
from ...alignment.documents.names import Name, Names, clash, fullest
from ...alignment.documents.times import Period, period_of
from ...alignment.frames import Reading
from ...alignment.timing import Dating, times_clash
from ..store.contents import Store, to_json
from .entities import index_names

Claim = Mapping[str, Any]


def claims_of(document: AnalysedText, date: str | None) -> tuple[list[Claim], Claim]:
    """Those of its items, and its own."""
    reading = Reading(document, published := period_of(date))
    named = document.names[len(document.items.predicates) :]
    claims: list[Claim] = [frame.to_record() for frame in reading.frames()]
    claims += ({"names": names} if names else {} for names in named)
    referred = Dating.of(published, reading.times).referred
    return claims, {"figures": reading.figures(), "referred": referred}


def stored_claims(store: Store, number: int) -> list[Claim]:
    """Of each item, with the article's own last. A store of format 1 has none, and so they are
    read from its analysis."""
    stored = store.column("SELECT claim FROM items WHERE document = ? ORDER BY place", number)
    if stored[-1]:
        return [json.loads(claim) if claim else {} for claim in stored]
    text, analysis = (store.content(number, part) for part in ("text", "analysis"))
    document = from_analysis(text, analysis, WordVectors(), Lexicon())
    claims, own = json.loads(to_json(claims_of(document, store.entry(number).date)))
    return [*claims, *[{}] * (len(stored) - len(claims) - 1), own]


def add_claims(store: Store, number: int) -> None:
    """To an article of format 1."""
    claims = stored_claims(store, number)
    rows = ((to_json(claim), number, place) for place, claim in enumerate(claims) if claim)
    store.connection.executemany(
        "UPDATE items SET claim = ? WHERE document = ? AND place = ?", rows
    )
    index_names(store, number, (name for claim in claims for name in names_in([claim])))


def names_in(claims: Iterable[Claim]) -> list[Name]:
    return [Name.from_record(name) for claim in claims for name in claim.get("names", ())]


def dating_of(store: Store, number: int) -> Dating:
    query = """SELECT date, claim FROM items JOIN documents ON document = number
        WHERE number = ? ORDER BY place DESC LIMIT 1"""
    date, claim = store.execute(query, [number]).fetchone()
    referred = json.loads(claim)["referred"] if claim else ()
    return Dating(period_of(date), [Period(*each) for each in referred])


class Clashes:
    """Whether two sets of clusters have names, or stated times, that can't be the same.

    The items of the `new` article are in no cluster yet, and stand in as ~place.
    """

    def __init__(self, store: Store, new: Sequence[Claim]) -> None:
        self._store, self._new = store, new
        self._known: dict[tuple[int, ...], tuple[Names, list[Period]]] = {}

    def __call__(self, left: Sequence[int], right: Sequence[int]) -> bool:
        (names, times), (other_names, other_times) = map(self._of, (tuple(left), tuple(right)))
        return clash(names, other_names) or times_clash(times, other_times)

    def _of(self, labels: tuple[int, ...]) -> tuple[Names, list[Period]]:
        if labels not in self._known:
            if len(labels) > 1:
                parts = [self._of((label,)) for label in labels]
                names, times = (
                    [n for own, _ in parts for n in own],
                    [t for _, own in parts for t in own],
                )
            else:
                claims = self._claims(labels[0])
                names = names_in(claims)
                times = [Period(*claim["time"]) for claim in claims if claim.get("is_stated")]
            self._known[labels] = fullest(names), [*{*times}]
        return self._known[labels]

    def _claims(self, label: int) -> list[Claim]:
        if label < 0:
            return [self._new[~label]]
        query = """SELECT DISTINCT claim FROM items WHERE cluster = ?
            AND (claim LIKE '{"names":%' OR claim LIKE '%"is_stated":true%')"""
        return [*map(json.loads, self._store.column(query, label))]
