"""An edge to "ERK1/2" as an edge to each of the genes, for formats that have one id for a node."""

from collections.abc import Iterable, Iterator
from itertools import product

from .edge_parts import Edge, Node
from .names.lexicon import bundled_lexicon


def for_each_gene(edges: Iterable[Edge]) -> Iterator[Edge]:
    for edge in edges:
        for subject, target in product(_genes(edge.subject), _genes(edge.object)):
            yield edge._replace(subject=subject, object=target)


def _genes(node: Node) -> list[Node]:
    """The grounder joins their names by slashes, and some single names have one too."""
    names = node.official_name.split("/")
    concepts = {bundled_lexicon().concept_of(each) for each in node.ids} if names[1:] else set()
    known = {concept.name: concept.db_ids for concept in concepts if concept}
    if known.keys() != set(names):
        return [node]
    return [
        node._replace(official_name=name, ids=tuple(i for i in node.ids if i in known[name]))
        for name in names
    ]
