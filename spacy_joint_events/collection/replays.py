"""Inputs that revise a document, and that the store has had before.

Going through such a history again would end where the store is now, but with new cluster ids.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby

from ..data.document import Deletion
from ..errors import JointEventsError
from ..formats.records.versions import scratch_database
from .incoming import Incoming, Submission
from .store.contents import Entry, Store, to_json
from .updates import ABSENT, OUTDATED, UNCHANGED

# A deletion is an entry with no digest.
_DELETED = ""


@contextmanager
def replayed(
    incoming: Iterable[Incoming], store: Store, entity_types: Sequence[tuple[str, str]]
) -> Iterator[Callable[[int], str | None]]:
    """A function from a place in `incoming` to its outcome, or to None if it has to be taken."""
    with scratch_database() as scratch:
        scratch.execute("CREATE TABLE entries (place, name, entry)")
        scratch.execute("CREATE TABLE outcomes (place INTEGER PRIMARY KEY, outcome)")
        scratch.executemany("INSERT INTO entries VALUES (?, ?, ?)", _rows(incoming, entity_types))
        rows = scratch.execute("SELECT name, place, entry FROM entries ORDER BY name, place")
        for name, own in groupby(rows, lambda row: row[0]):
            history = {place: Entry(*json.loads(entry)) for _, place, entry in own}
            if len(history) > 1:
                with store.reading():
                    number = store.number_of(json.loads(name))
                    known = None if number is None else store.entry(number)
                scratch.executemany("INSERT INTO outcomes VALUES (?, ?)", _moot(history, known))
        query = "SELECT max(outcome) FROM outcomes WHERE place = ?"
        yield lambda place: scratch.execute(query, [place]).fetchone()[0]


def _rows(
    incoming: Iterable[Incoming], entity_types: Sequence[tuple[str, str]]
) -> Iterator[tuple[int, str, str]]:
    for place, each in enumerate(incoming):
        # A bad document is reported when its turn comes.
        with suppress(JointEventsError):
            if isinstance(each, Deletion):
                yield place, to_json(each.id), to_json(Entry(each.id, _DELETED, each.version))
            elif isinstance(each, Submission) and not (each.is_nameless or each.file):
                yield place, to_json(str(each.id)), to_json(each.entry(entity_types))


def _moot(history: dict[int, Entry], known: Entry | None) -> Iterator[tuple[int, str]]:
    """The outcome at each place, if the history ends in what the store has."""
    current = known
    for entry in history.values():
        if entry.digest == _DELETED:
            current = None if current and current.is_deleted_by(entry.version) else current
        elif current is None or not entry.is_older_than(current):
            current = entry
    if (current and current.digest) == (known and known.digest):
        for place, entry in history.items():
            if known is None and entry.digest == _DELETED:
                yield place, ABSENT
            else:
                yield place, UNCHANGED if known and entry.digest == known.digest else OUTDATED
