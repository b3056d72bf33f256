"""Documents, their items, and the clusters that these are in. Callers hold the transaction."""

import json
import warnings
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...alignment.documents.items import ARGUMENT, ItemId
from ...errors import JointEventsError
from .database import Database, StoreError

STORY = "story"
# What a store links, under the name of that setting.
LINKING, STORIES, FINDINGS = "linking", "stories", "findings"
# Its model's name and version, and whether that is one of the package's or the user's own.
PIPELINE, ORIGIN, BUNDLED, OWN = "pipeline", "origin", "bundled", "own"

_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True)

# An item, as the number of its document and its place in that.
Member = tuple[int, int]
# An item's id, and the start, end and text of one of its mentions.
StoredMention = tuple[ItemId, int, int, str]


class Entry(NamedTuple):
    """A document apart from its content. `digest` is that of all that was given."""

    id: str | int
    digest: str = ""
    version: int | None = None
    revised: str | None = None
    date: str | None = None

    def is_older_than(self, other: "Entry") -> bool:
        own, theirs = (1 if each.version is None else each.version for each in (self, other))
        if own == theirs and self.revised and other.revised:
            return self.revised < other.revised
        return own < theirs

    def is_deleted_by(self, version: int | None) -> bool:
        """A deletion with no version is of them all."""
        return version in (None, self.version or 1)


# Puts a prepared document in the store, in place of the one with this number if there is one.
Insert = Callable[[Entry, int | None], None]


def pipeline_name(model: Mapping[str, Any]) -> str:
    return f"{model.get('name')} {model.get('version')}"


def to_json(value: object) -> str:
    return _ENCODER.encode(value)


def _differing(own: Mapping[str, str], settings: Mapping[str, str]) -> set[str]:
    return {name for name, value in settings.items() if own.get(name, value) != value}


def _is_same_bundled(own: Mapping[str, str], settings: Mapping[str, str]) -> bool:
    """Whether both are one of the package's pipelines, in whatever release."""
    names = {each.get(PIPELINE, "").partition(" ")[0] for each in (own, settings)}
    return settings.get(ORIGIN) == BUNDLED and own.get(ORIGIN) != OWN and len(names) == 1


class Store(Database):
    def settings(self) -> dict[str, str]:
        return dict(self.execute("SELECT name, value FROM settings"))

    def has_stories(self) -> bool:
        return self.settings().get(LINKING) == STORIES

    def has_findings(self) -> bool:
        """A new store has neither, until its first document."""
        return self.settings().get(LINKING) == FINDINGS

    def check(self, settings: Mapping[str, str]) -> None:
        """Refuse to mix the work of two models. What either side doesn't know can't differ."""
        own = self.settings()
        names = [LINKING] if _is_same_bundled(own, settings) else settings
        for name in (n for n in names if n != ORIGIN and n in _differing(own, settings)):
            subject = "it links" if name == LINKING else f"its {name} is"
            raise StoreError(
                self.name,
                f"this store was made with another model: {subject} {own[name]}, and not "
                f"{settings[name]}. Name its model with --model, or use a new store",
            )

    def claim(self, settings: Mapping[str, str]) -> None:
        """The settings of an upgraded model replace those of its earlier release."""
        self.check(settings)
        own = self.settings()
        if is_upgrade := bool(_differing(own, settings) - {ORIGIN}):
            warnings.warn(
                f"{self.name} was made with another release of its bundled model. Its documents "
                "stay as they are, and new ones get this release's",
                stacklevel=2,
            )
        changes = [row for row in settings.items() if is_upgrade or row[0] not in own]
        self.connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", changes)

    def size(self) -> int:
        return self.value("SELECT count(*) FROM documents")

    def count(self, kind: str) -> int:
        """The clusters of a kind, less the entities that are known only as aliases."""
        query = "SELECT count(*) FROM clusters WHERE kind = ?"
        if kind == ARGUMENT and self.has_findings():
            query += " AND EXISTS (SELECT 1 FROM items WHERE cluster = id AND mentions != '[]')"
        return self.value(query, kind)

    def number_of(self, name: str | int) -> int | None:
        return self.value("SELECT number FROM documents WHERE name = ?", to_json(str(name)))

    def entry(self, number: int) -> Entry:
        query = "SELECT id, digest, version, revised, date FROM documents WHERE number = ?"
        name, *rest = self.execute(query, [number]).fetchone()
        return Entry(json.loads(name), *rest)

    def add_document(self, entry: Entry, **parts: object) -> int:
        row = to_json(str(entry.id)), to_json(entry.id), *entry[1:]
        number = self.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", row
        ).lastrowid
        assert number is not None
        for part, content in parts.items():
            self.set_content(number, part, content)
        return number

    def set_content(self, number: int, part: str, content: object) -> None:
        packed = zlib.compress(to_json(content).encode())
        self.execute("INSERT OR REPLACE INTO contents VALUES (?, ?, ?)", (number, part, packed))

    def content(self, number: int, part: str) -> Any:
        """None if the document has no such part."""
        query = "SELECT content FROM contents WHERE document = ? AND part = ?"
        packed = self.value(query, number, part)
        return packed and json.loads(zlib.decompress(packed))

    def text(self, number: int) -> str:
        if self.settings()[LINKING] == FINDINGS:
            return self.content(number, "record")["text"]
        return self.content(number, "text")

    def delete_document(self, number: int) -> set[int]:
        """With its items. It returns their clusters, of which some may now be empty."""
        labels = set(self.labels(number))
        self.execute("DELETE FROM documents WHERE number = ?", [number])
        return labels

    def add_item(
        self,
        member: Member,
        cluster: int,
        mentions: Sequence[StoredMention],
        *,
        claim: object = None,
        sense: int | None = None,
    ) -> None:
        row = *member, cluster, to_json(mentions), claim and to_json(claim), sense
        self.execute("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)", row)

    def labels(self, number: int) -> list[int]:
        """The cluster of each item of a document."""
        return self.column("SELECT cluster FROM items WHERE document = ? ORDER BY place", number)

    def labels_of(self, name: str | int) -> list[int]:
        """The same by the document's id, which has to be known."""
        if (number := self.number_of(name)) is None:
            raise JointEventsError(f"No document has the id {name!r}.")
        return self.labels(number)

    def members(self, cluster: int) -> list[Member]:
        query = "SELECT document, place FROM items WHERE cluster = ? ORDER BY document, place"
        return self.execute(query, [cluster]).fetchall()

    def new_cluster(self, kind: str, key: str | None = None) -> int:
        cluster = self.execute("INSERT INTO clusters VALUES (NULL, ?, ?)", (kind, key)).lastrowid
        assert cluster is not None
        return cluster

    def merge(self, clusters: Iterable[int]) -> int:
        """The oldest id stays, and the others forward to it."""
        kept, *absorbed = sorted(set(clusters))
        for cluster in absorbed:
            self.execute("UPDATE items SET cluster = ? WHERE cluster = ?", (kept, cluster))
            self.execute("UPDATE senses SET cluster = ? WHERE cluster = ?", (kept, cluster))
            self.execute("UPDATE forwards SET target = ? WHERE target = ?", (kept, cluster))
            self.execute("INSERT INTO forwards VALUES (?, ?)", (cluster, kept))
            self.execute("DELETE FROM clusters WHERE id = ?", [cluster])
        return kept

    def split_off(self, kind: str, members: Iterable[Member]) -> int:
        cluster = self.new_cluster(kind)
        update = "UPDATE items SET cluster = ? WHERE document = ? AND place = ?"
        self.connection.executemany(update, ((cluster, *member) for member in members))
        return cluster

    def drop_if_empty(self, cluster: int) -> None:
        query = "SELECT 1 FROM {} WHERE cluster = ? LIMIT 1"
        if not any(self.value(query.format(table), cluster) for table in ("items", "senses")):
            self.execute("DELETE FROM clusters WHERE id = ?", [cluster])
            self.execute("DELETE FROM forwards WHERE target = ?", [cluster])

    def kind_of(self, cluster: int) -> str:
        """Empty if there is no such cluster."""
        return self.value("SELECT kind FROM clusters WHERE id = ?", cluster) or ""

    def resolve(self, cluster: int) -> int:
        """What an id has become through merges."""
        return self.value("SELECT target FROM forwards WHERE id = ?", cluster) or cluster
