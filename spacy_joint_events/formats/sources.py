"""What the readers give: a document to extract from, a deletion, or what went wrong."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..data.document import Entity
from ..errors import InputError
from .standoff import FileSet


@dataclass(frozen=True)
class Section:
    """`type` is title, abstract, body, caption or the input's own word. `label` is a heading."""

    type: str
    start: int
    end: int
    label: str | None = None


@dataclass(frozen=True)
class Citation:
    """Dates are YYYY, YYYY-MM or YYYY-MM-DD: of publication, and of the record's last revision."""

    version: int | None = None
    date: str | None = None
    revised: str | None = None


@dataclass(frozen=True)
class Source:
    """`entities` is None where the input gives none, so that they are to be found.

    `db_ids` is by entity id. `unused` counts what was left out, by a name for people to read.
    `path` and `line` are for errors.
    """

    id: str
    text: str
    entities: Sequence[Entity] | None = None
    db_ids: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sections: Sequence[Section] = ()
    citation: Citation = Citation()
    unused: Counter[str] = field(default_factory=Counter)
    path: str = "text"
    line: int | None = None
    standoff: FileSet | None = None
    # What a JSON record has for `link`.
    fields: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Deletion:
    id: str
    version: int | None = None


@dataclass(frozen=True)
class Failure:
    """A document that is left out, or the rest of a file. `id` is None where it isn't known."""

    error: InputError
    id: str | None = None


Item = Source | Deletion | Failure
