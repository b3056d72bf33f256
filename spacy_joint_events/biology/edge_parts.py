"""An edge of the graph, and the two nodes at its ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..data.document import Document, Entity, Event
from ..text.characters import one_line, visible
from ..text.split_words import unwrapped
from .context import Context
from .identifiers import standard_ids


class Node(NamedTuple):
    """A mention of an entity, with the part of it that the edge is about."""

    name: str
    type: str
    ids: Sequence[str]
    site: str
    start: int
    end: int
    official_name: str = ""


class Edge(NamedTuple):
    """`sign` is 1, -1 or 0. `process` is what is regulated of the object, if the text says.

    It is `direct` if the subject touches the object, as an enzyme does. A merged edge has all
    those that it stands for as its `evidence`, and a `belief`.
    """

    subject: Node
    relation: str
    object: Node
    sign: int
    process: str
    location: str
    subject_event: str
    negated: bool
    speculated: bool
    score: float
    document: str
    event: str
    sentence: str
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    direct: bool = False
    perturbation: str = ""
    context: Context = Context()
    evidence: Sequence["Edge"] = ()
    belief: float = 0.0


def edge_from_row(row: Sequence[Any]) -> Edge:
    """After a trip through JSON."""
    edge = Edge(*row)
    nodes = Node(*edge.subject), Node(*edge.object)
    subject, target = (node._replace(ids=tuple(node.ids)) for node in nodes)
    return edge._replace(
        subject=subject, object=target, context=Context(*edge.context), evidence=()
    )


@dataclass(frozen=True)
class Path:
    """The way from an event down to an entity: the events in between, outermost first."""

    events: tuple[Event, ...]
    entity: Entity
    site: str


def node_at(document: Document, path: Path) -> Node:
    entity = path.entity
    ids = tuple(map(tidy, standard_ids(entity)))
    words = visible(unwrapped(document.quote(entity)))
    name, kind, site = map(tidy, [words, entity.type, path.site])
    return Node(name, kind, ids, site, entity.start, entity.end, tidy(entity.name))


def identity(node: Node) -> object:
    """The same for the mentions of one thing in a paper."""
    return tuple(node.ids) or node.name.casefold()


def tidy(text: str) -> str:
    return one_line(text).strip()
