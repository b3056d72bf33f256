"""A table from names to concepts, held as sorted hashes so that it loads at once."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import check_version
from ..entity_types import ENTITY_TYPES
from .spelling import PIECE, Hasher, hash_of, hashes, spelled, spelling

FORMAT = 1
BUNDLED = Path(__file__).parents[2] / "pretrained" / "lexicon.npz"
# A protein or class of proteins in MeSH. Papers name these as genes, families and drugs alike.
PEPTIDE = "Peptide"
KINDS = (*ENTITY_TYPES, PEPTIDE)


class Standing(IntEnum):
    """How a concept came by a name."""

    OFFICIAL = 0
    SYNONYM = 1
    FORMER = 2
    RODENT = 3
    BORROWED = 4
    TRAINING = 5


class Concept(NamedTuple):
    type: str
    name: str
    db_ids: tuple[str, ...]


class Entry(NamedTuple):
    """`papers` counts training papers: with this name if it is from them, and else with any."""

    name: str
    concept: Concept
    standing: Standing
    papers: int = 0


class Meaning(NamedTuple):
    concept: Concept
    standing: Standing
    papers: int
    has_same_case: bool


class Matches(NamedTuple):
    """A row for each span of a text and meaning of it. `kind` is an index into `KINDS`."""

    start: NDArray[np.intp]
    end: NDArray[np.intp]
    kind: NDArray[np.uint8]
    standing: NDArray[np.uint8]
    has_same_case: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The arrays have a row for each entry, but `table`: UTF-8, with a line for each concept."""

    keys: NDArray[np.uint64]
    cases: NDArray[np.uint8]
    concepts: NDArray[np.uint32]
    kinds: NDArray[np.uint8]
    standings: NDArray[np.uint8]
    papers: NDArray[np.uint8]
    table: NDArray[np.uint8]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        respelled = {entry._replace(name=spelling(entry.name)) for entry in entries}
        rows = sorted(entry for entry in respelled if entry.name)
        numbers = {concept: n for n, concept in enumerate(sorted({row.concept for row in rows}))}
        table = "".join("\t".join([c.type, c.name, *c.db_ids]) + "\n" for c in numbers)
        keys = hashes([row.name.lower() for row in rows])
        order = np.argsort(keys, kind="stable")
        return cls(
            keys[order],
            _case_marks(hashes([row.name for row in rows]), keys)[order],
            np.array([numbers[row.concept] for row in rows], np.uint32)[order],
            np.array([_kind(row.concept.type) for row in rows], np.uint8)[order],
            np.array([row.standing for row in rows], np.uint8)[order],
            np.array([min(row.papers, 255) for row in rows], np.uint8)[order],
            np.frombuffer(table.encode(), np.uint8),
        )

    @classmethod
    def from_disk(cls, path: Path) -> "Lexicon":
        with np.load(path, allow_pickle=False) as arrays:
            check_version(int(arrays["format"]), FORMAT, str(path))
            columns = {each.name: arrays[each.name] for each in fields(cls)}
        return cls(**columns)

    def indexed(self) -> "Lexicon":
        """With the tables that the first text would otherwise wait for."""
        _ = self._is_prefix, self._lines
        return self

    def to_disk(self, path: Path) -> None:
        columns = {each.name: getattr(self, each.name) for each in fields(self)}
        np.savez_compressed(path, format=FORMAT, **columns)

    def meanings(self, name: str) -> list[Meaning]:
        cased = spelling(name)
        key = hash_of(cased.lower())
        rows = range(self.keys.searchsorted(key), self.keys.searchsorted(key, "right"))
        has_capitals = bool(rows) and cased != cased.lower()
        case = _case_marks(np.array([hash_of(cased)]), np.array([key]))[0] if has_capitals else 0
        return [
            Meaning(
                self._concept(int(self.concepts[row])),
                Standing(self.standings[row]),
                int(self.papers[row]),
                bool(self.cases[row] == case),
            )
            for row in rows
        ]

    def concept_of(self, db_id: str) -> Concept | None:
        number = self._by_id.get(db_id)
        return None if number is None else self._concept(number)

    def matches(self, text: str, most_pieces: int = 8) -> Matches:
        """Every name in the text, inside words too, as evidence for a recogniser.

        Names that only training gave are left out: a model would find them in all that it trains
        on, and come to rely on that.
        """
        found = list(PIECE.finditer(text))
        pieces = [spelled(piece[0]) for piece in found]
        spans = np.array([piece.span() for piece in found], np.intp).reshape(-1, 2)
        first, more = np.divmod(np.arange(len(pieces) * most_pieces), most_pieces)
        fits = first + more < len(pieces)
        first, stop = first[fits], (first + more + 1)[fits]
        keys = Hasher([piece.lower() for piece in pieces]).runs(first, stop)
        # Few runs are names, and a table of the keys' top bits rules most out without a search.
        maybe = self._is_prefix[keys >> np.uint64(40)]
        first, stop, keys = first[maybe], stop[maybe], keys[maybe]
        lowest = self.keys.searchsorted(keys)
        counts = self.keys.searchsorted(keys, "right") - lowest
        run = np.repeat(np.arange(len(keys)), counts)
        rows = lowest[run] + np.arange(len(run)) - (np.cumsum(counts) - counts)[run]
        is_curated = self.standings[rows] < Standing.TRAINING
        run, rows = run[is_curated], rows[is_curated]
        cases = _case_marks(Hasher(pieces).runs(first[run], stop[run]), keys[run])
        return Matches(
            spans[first[run], 0],
            spans[stop[run] - 1, 1],
            self.kinds[rows],
            self.standings[rows],
            self.cases[rows] == cases,
        )

    @cached_property
    def _is_prefix(self) -> NDArray[np.bool_]:
        taken = np.zeros(2**24, bool)
        taken[self.keys >> np.uint64(40)] = True
        return taken

    @cached_property
    def _by_id(self) -> dict[str, int]:
        lines = self.table.tobytes().decode().split("\n")
        return {db_id: n for n, line in enumerate(lines) for db_id in line.split("\t")[2:]}

    @cached_property
    def _lines(self) -> NDArray[np.intp]:
        return np.append(0, np.flatnonzero(self.table == ord("\n")) + 1)

    def _concept(self, number: int) -> Concept:
        line = self.table[self._lines[number] : self._lines[number + 1] - 1]
        kind, name, *db_ids = line.tobytes().decode().split("\t")
        return Concept(kind, name, tuple(db_ids))


def _kind(entity_type: str) -> int:
    return KINDS.index(entity_type) if entity_type in KINDS else len(KINDS)


def _case_marks(cased: NDArray[np.uint64], lower: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """One byte that tells a name's capitals apart from others. It is 0 where there are none."""
    return np.where(cased == lower, 0, (cased - lower) % np.uint64(251) + 1).astype(np.uint8)


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon.from_disk(BUNDLED)
