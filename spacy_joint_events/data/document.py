"""A text with its entities, events and relations, by character offset.

Every reader makes a `Document`, a pipeline fills it in, and everything after that takes it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from ..errors import InputError
from ..text.offsets import Offsets

# The attributes that have a flag of their own in events and records.
NEGATION, SPECULATION = "Negation", "Speculation"


@dataclass(frozen=True)
class Entity:
    """A span with a type. Sites and triggers are such spans too.

    `given_type` is the input's type, where that was mapped to one of the model's. `name` is the
    official one for its `db_ids`. An attribute is a flag, or has a value: `Kind=Group`.
    """

    id: str
    type: str
    start: int
    end: int
    db_ids: tuple[str, ...] = ()
    given_type: str = ""
    name: str = ""
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Argument:
    """`target` is the id of an entity or event. `Theme2` is the role `Theme`, number 2."""

    role: str
    target: str
    number: int = 1

    @property
    def numbered_role(self) -> str:
        # A number after `Arg1` would make another name of it.
        bare = self.number == 1 or self.role[-1].isdigit()
        return self.role if bare else f"{self.role}{self.number}"


@dataclass(frozen=True)
class Event:
    """A modification is a flag, such as `Negation`, or has a value: `Confidence=High`."""

    id: str
    type: str
    trigger: Entity
    arguments: tuple[Argument, ...]
    modifications: tuple[str, ...] = ()
    score: float = 1.0

    @property
    def start(self) -> int:
        return self.trigger.start

    @property
    def end(self) -> int:
        return self.trigger.end

    @property
    def negated(self) -> bool:
        return NEGATION in self.modifications

    @property
    def speculated(self) -> bool:
        return SPECULATION in self.modifications

    @property
    def attributes(self) -> tuple[str, ...]:
        """The modifications of another schema than the shared task's."""
        return tuple(each for each in self.modifications if each not in (NEGATION, SPECULATION))


@dataclass(frozen=True)
class Relation:
    """It holds between entities or events, and has no trigger."""

    id: str
    type: str
    arguments: tuple[Argument, ...]
    score: float = 1.0


@dataclass(frozen=True)
class Section:
    """`type` is title, abstract, body, caption or the input's own word. `label` is a heading."""

    type: str
    start: int
    end: int
    label: str | None = None


@dataclass(frozen=True)
class Citation:
    """Dates are YYYY, YYYY-MM or YYYY-MM-DD: of publication, and of the record's last revision.

    The paper's ids are spelled as 1234, PMC1234 and 10.1000/abc.
    """

    version: int | None = None
    date: str | None = None
    revised: str | None = None
    pmid: str | None = None
    pmcid: str | None = None
    doi: str | None = None


@dataclass(frozen=True, kw_only=True)
class Origin:
    """Where a document was read. `unused` counts what was left out, by a name for people to read.

    `fields` is what a JSON record has for `link`.
    """

    path: str = "text"
    line: int | None = None
    unused: Counter[str] = field(default_factory=Counter)
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    """`entities` are the extractor's input (.a1), and `sites` the ones it finds (.a2)."""

    text: str
    entities: Sequence[Entity] = ()
    sites: Sequence[Entity] = ()
    events: Sequence[Event] = ()
    equivalences: Sequence[Sequence[str]] = ()
    # The sentences whose events are valid but perhaps not the optimum.
    inexact: Sequence[Offsets] = ()
    relations: Sequence[Relation] = ()
    id: str = ""
    citation: Citation = Citation()
    sections: Sequence[Section] = ()
    sentences: Sequence[Offsets] = ()
    # The name and version of the pipeline that filled it in.
    model: Mapping[str, str] = field(default_factory=dict)
    # The input says nothing of entities, so a pipeline is to find them.
    is_raw: bool = field(default=False, compare=False)
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    # A DocBin of its spaCy Doc, where the output is to have that.
    doc_bin: bytes = field(default=b"", compare=False, repr=False)

    @property
    def triggers(self) -> list[Entity]:
        return list(dict.fromkeys(event.trigger for event in self.events))

    @cached_property
    def by_id(self) -> dict[str, Entity | Event]:
        """All that an argument can point at."""
        targets: list[Entity | Event] = [*self.triggers, *self.entities, *self.sites, *self.events]
        return {target.id: target for target in targets}

    def arguments_of(self, item: Event | Relation) -> list[tuple[str, Entity | Event]]:
        return [(argument.role, self.by_id[argument.target]) for argument in item.arguments]

    def parts_of(self, event: Event) -> list[Entity | Event]:
        """The event and all that it contains, each once."""
        found: list[Entity | Event] = [event]
        for part in found:
            if isinstance(part, Event):
                found += dict.fromkeys(t for _, t in self.arguments_of(part) if t not in found)
        return found

    @property
    def paper_ids(self) -> tuple[str, str, str]:
        """Its PMID, PMCID and DOI. If the citation has none, an id that is a number is a PMID."""
        known = self.citation.pmid or "", self.citation.pmcid or "", self.citation.doi or ""
        if any(known) or not (named := re.fullmatch("([0-9]+)|(PMC[0-9]+)", self.id)):
            return known
        return named[1] or "", named[2] or "", ""

    def quote(self, span: Entity | Event) -> str:
        return self.text[span.start : span.end]


@dataclass(frozen=True)
class Deletion:
    id: str
    version: int | None = None


@dataclass(frozen=True)
class Failure:
    """A document that is left out, or the rest of a file. `id` is None where it isn't known."""

    error: InputError
    id: str | None = None


# What comes of reading a document, and of extracting from it.
Outcome = Document | Deletion | Failure


def split_modification(modification: str) -> tuple[str, str]:
    """Its name, and its value, which is empty for a flag."""
    name, _, value = modification.partition("=")
    return name, value


def fresh_ids(prefix: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """T5, T6, ... after the highest number that is taken."""
    suffixes = [name.removeprefix(prefix) for name in taken if name.startswith(prefix)]
    last = max((int(suffix) for suffix in suffixes if suffix.isdecimal()), default=0)
    return (f"{prefix}{number}" for number in count(last + 1))
