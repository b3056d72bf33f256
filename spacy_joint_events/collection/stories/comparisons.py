"""What is known of pairs of articles: whether they tell one story, and the links between them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...alignment.documents.times import period_of
from ...alignment.timing import Dating, nearness
from ...learning.average_linkage import Comparison
from ...learning.svm import Array
from ..store.contents import Store

_LINK = np.dtype([("row", "<u2"), ("column", "<u2"), ("probability", "<f2")])
# Links under this count as 0, and are not kept.
_LEAST = 0.02


def story_of(store: Store, number: int) -> int:
    query = "SELECT cluster FROM items WHERE document = ? ORDER BY place DESC LIMIT 1"
    return store.value(query, number)


def add_comparison(store: Store, later: int, earlier: int, probability: float | None) -> None:
    """An article with itself has no probability."""
    store.execute("INSERT INTO comparisons VALUES (?, ?, ?, NULL)", (later, earlier, probability))


def set_links(store: Store, later: int, earlier: int, probabilities: Array) -> None:
    rows, columns = np.nonzero(probabilities >= _LEAST)
    links = np.empty(len(rows), _LINK)
    links["row"], links["column"] = rows, columns
    links["probability"] = probabilities[rows, columns]
    update = "UPDATE comparisons SET links = ? WHERE later = ? AND earlier = ?"
    store.execute(update, (links.tobytes(), later, earlier))


def of_stories(store: Store, numbers: Sequence[int]) -> list[Comparison]:
    """Among these articles, each as one item. Pairs that are near in time count most."""
    first, dates = np.zeros(1, int), [Dating(period_of(store.entry(n).date)) for n in numbers]
    return [
        Comparison(
            a, b, first, first, np.array([probability]), nearness(dates[a].days_to(dates[b]))
        )
        for a, b, probability in _among(store, numbers, "probability")
    ]


def of_items(store: Store, numbers: Sequence[int]) -> list[Comparison]:
    """Among those of these articles that were aligned."""
    found = []
    for left, right, packed in _among(store, numbers, "links"):
        links = np.frombuffer(packed, _LINK)
        rows, columns = links["row"].astype(int), links["column"].astype(int)
        found.append(Comparison(left, right, rows, columns, links["probability"].astype(float)))
    return found


def _among(store: Store, numbers: Sequence[int], column: str) -> Iterator[tuple[int, int, Any]]:
    places = {number: place for place, number in enumerate(numbers)}
    query = f"SELECT earlier, {column} FROM comparisons WHERE later = ? AND {column} IS NOT NULL"
    for later in numbers:
        for earlier, value in store.execute(query, [later]):
            if earlier in places:
                yield places[later], places[earlier], value
