"""Cutting the input into shards, and those into batches, the same way in every run."""

import hashlib
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..data.document import Document, Outcome
from ..formats.kinds import Kind
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.standoff.annotation import database_ids
from ..formats.standoff.file_sets import standoff_of
from .inputs import Input
from .layout import shard_name
from .reading import Reader

SHARD_SIZE, BATCH_SIZE = 1_000, 25
# For each document that a shard or batch may have, so that full papers take no more memory.
_CHARACTERS_EACH = 4_000
_LARGE_FILE, _FILES_IN_A_GROUP = 2**20, 1_000


@dataclass(frozen=True)
class Group:
    """Inputs that are read as one: a large file or a pipe, or a run of small files.

    No shard spans two groups, so replacing a damaged archive leaves the others' shards valid.
    """

    number: int
    inputs: Sequence[Input]
    options: ReadingOptions = DEFAULTS

    @property
    def is_piped(self) -> bool:
        return self.inputs[0].modified is None

    @property
    def stamp(self) -> str | None:
        """It changes with the files and how they are read.

        None if only reading can tell, as with an .a1 or a pipe.
        """
        if self.is_piped or any(each.kind is Kind.TEXT for each in self.inputs):
            return None
        files = [(each.name, each.size, each.modified) for each in self.inputs]
        return _digest(files if self.options == DEFAULTS else [*files, self.options])


@dataclass
class Shard:
    """`first` counts the group's items before it, and `size` is its bytes of input."""

    group: Group
    part: int = 0
    first: int = 0
    items: list[Outcome] = field(default_factory=list)
    # The one that each item is from.
    inputs: list[Input] = field(default_factory=list)
    size: int = 0
    is_last: bool = False
    # Of its documents' files, in formats that have one for each.
    stems: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return shard_name(self.group.number, self.part)

    def digest(self, length: int | None = None) -> str:
        """Of all that decides its output, or that of its first items."""
        return _digest([*map(_content, self.items[:length]), *self.stems[:length]])

    def batches(self) -> list[list[Document]]:
        batches: list[list[Document]] = [[]]
        characters = 0
        for source in self.items:
            if isinstance(source, Document):
                if _is_full(len(batches[-1]), characters, BATCH_SIZE):
                    batches.append([])
                    characters = 0
                batches[-1].append(source)
                characters += len(source.text)
        return batches


def groups(
    inputs: Sequence[Input], shard_size: int, options: ReadingOptions = DEFAULTS
) -> Iterator[Group]:
    def is_alone(each: Input) -> bool:
        return each.modified is None or each.size >= _LARGE_FILE

    runs: list[list[Input]] = []
    for each in inputs:
        is_full = not runs or len(runs[-1]) >= max(shard_size, _FILES_IN_A_GROUP)
        if is_full or is_alone(each) or is_alone(runs[-1][0]):
            runs.append([])
        runs[-1].append(each)
    return (Group(number, run, options) for number, run in enumerate(runs))


def shards(group: Group, reader: Reader, shard_size: int) -> Iterator[Shard]:
    """At least one."""
    shard, characters, position = Shard(group), 0, reader.position
    for each in group.inputs:
        for item in reader.read(each):
            if _is_full(len(shard.items), characters, shard_size):
                yield replace(shard, size=reader.position - position)
                shard = Shard(group, shard.part + 1, shard.first + len(shard.items))
                characters, position = 0, reader.position
            shard.items.append(item)
            shard.inputs.append(each)
            characters += len(item.text) if isinstance(item, Document) else 0
    yield replace(shard, size=reader.position - position, is_last=True)


def _is_full(length: int, characters: int, size: int) -> bool:
    return length >= size or characters >= max(size, BATCH_SIZE) * _CHARACTERS_EACH


# Receipts hold digests of an entity and a citation in these spellings, so they have to stay.
_Mention = namedtuple("Mention", "id type start end")  # type: ignore[name-match]
_Citation = namedtuple("Citation", "version date revised")  # type: ignore[name-match]


def _content(item: Outcome) -> object:
    if not isinstance(item, Document):
        return item
    files = standoff_of(item)
    own = files and (files.saved, [*map(str, files.lines)])
    entities = (
        None if item.is_raw else [_Mention(e.id, e.type, e.start, e.end) for e in item.entities]
    )
    ids = (
        database_ids(files.lines)
        if files
        else {e.id: [*e.db_ids] for e in item.entities if e.db_ids}
    )
    citation = _Citation(item.citation.version, item.citation.date, item.citation.revised)
    return item.id, item.text, entities, ids, item.sections, citation, own


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(ascii(value).encode())
    return digest.hexdigest()[:32]
