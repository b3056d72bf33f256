"""The items of a cluster, with their documents."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...data.dates import date_order, iso_date
from ...text.characters import one_line
from .contents import Store

Record = dict[str, Any]

_order = lru_cache(10_000)(date_order)


class Row(NamedTuple):
    """An item with its document."""

    number: int
    doc: str | int
    date: str | None
    mentions: list[Record]
    claim: Any
    place: int


def rows_of(store: Store, cluster: int) -> list[Row]:
    """By date, and then in the order of arrival."""
    query = """SELECT number, id, date, mentions, claim, place FROM items
        JOIN documents ON document = number WHERE cluster = ? ORDER BY number, place"""
    rows = []
    for number, name, date, mentions, claim, place in store.execute(query, [cluster]):
        doc, fields = json.loads(name), ("doc", "item", "start", "end", "text")
        own = [dict(zip(fields, (doc, *each), strict=True)) for each in json.loads(mentions)]
        rows.append(Row(number, doc, date, own, claim and json.loads(claim), place))
    return sorted(rows, key=lambda row: _order(row.date))


def extent_of(rows: Sequence[Row]) -> Record:
    """The first and last day of a cluster's rows, and the numbers of rows and documents."""
    days = [day for row in rows if (day := iso_date(row.date)[:10])]
    documents = len({row.number for row in rows})
    return {"period": days[:1] + days[-1:], "total": len(rows), "documents": documents}


def commonest(rows: Iterable[Row], unless: frozenset[str] = frozenset()) -> str:
    """The wording that most items have, and of equals the longest. Those of `unless` come last."""
    counts = Counter(text for row in rows for text in {m["text"] for m in row.mentions})

    def merit(text: str) -> tuple[bool, int, int]:
        return text.lower() not in unless, counts[text], len(text)

    return one_line(max(sorted(counts), key=merit, default=""))
