"""A question to a store, in the words of `joint-events search`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...data.dates import iso_date
from ...errors import JointEventsError

MOST_STEPS = 3
_MOST_CHARACTERS = 500


@dataclass(frozen=True)
class Query:
    """`source` is --from, and `target` is --to. docs/reference/search.md has the rest."""

    term: str | None = None
    source: str | None = None
    target: str | None = None
    steps: int = 1
    members: bool = False
    relations: Sequence[str] = ()
    types: Sequence[str] = ()
    direct: bool = False
    species: Sequence[str] = ()
    since: str | None = None
    until: str | None = None
    min_documents: int = 1
    min_score: float = 0
    disputed: bool = False

    def __post_init__(self) -> None:
        names = [name for name in (self.term, self.source, self.target) if name is not None]
        if not all(isinstance(name, str) for name in names):
            raise JointEventsError('A name or id is a string, such as "NCBIGene:7157".')
        if not all(name.strip() for name in names):
            raise JointEventsError("A name to search for can't be empty.")
        if any(len(name) > _MOST_CHARACTERS for name in [*names, *self.species]):
            raise JointEventsError(f"A name has at most {_MOST_CHARACTERS} characters.")
        if len(names) > 2:
            raise JointEventsError("Give at most two of a term, --from and --to.")
        if not 1 <= self.steps <= MOST_STEPS:
            raise JointEventsError(f"--steps is from 1 to {MOST_STEPS}, and not {self.steps}.")
        if self.steps > 1 and len(names) < 2:
            raise JointEventsError("A path needs both its ends: give --from and --to.")
        if not 0 <= self.min_score <= 1:
            raise JointEventsError(f"--min-score is from 0 to 1, and not {self.min_score}.")
        for option, date in ("--since", self.since), ("--until", self.until):
            if date is not None and not (
                re.fullmatch(r"\d{4}(-\d\d){0,2}", date) and iso_date(date)
            ):
                raise JointEventsError(
                    f"{option} takes a date such as 2020, 2020-06 or 2020-06-30, and not {date!r}."
                )

        if self.since and self.until and self.since[: len(self.until)] > self.until:
            raise JointEventsError(f"--since {self.since} is after --until {self.until}.")

    @property
    def ends(self) -> tuple[str | None, str | None]:
        """Beside --from or --to, the term is the other end."""
        if self.source is None and self.target is None:
            return None, None
        return self.source or self.term, self.target or self.term

    def unnamed(self) -> "Query":
        """Its filters alone."""
        return replace(self, term=None, source=None, target=None, steps=1)

    def has_date(self, moment: str) -> bool:
        """A year or month counts if any of it is in the period. No date is in none."""
        is_early = self.since and moment[:10] < self.since[: len(moment)]
        is_late = self.until and moment[: len(self.until)] > self.until
        return not (self.since or self.until) or bool(moment and not is_early and not is_late)
