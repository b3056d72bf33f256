"""Which `associates` edges are worth having: it is the vaguest claim, and the easiest to see."""

import re
from collections import defaultdict
from collections.abc import Sequence

from .edge_parts import Edge, Node, identity
from .entity_types import PROCESS
from .signs import ASSOCIATES

# The parts of one name, as in "53BP1-GFP" and "GluA1 AMPAR", and a name's alias in brackets.
_ONE_NAME = re.compile(r"[-\u2010\u2011 ]?| ?\(")
_LISTED = re.compile(r"[,/()\s]+|\b(?:and|or|the|as well as)\b")
_NAME = re.compile(r"[A-Z\d]|^$")
_TOGETHER = re.compile(
    r"interact|associat|correlat|relationship|between|complex|dimer|co-?locali|cooperat|synerg"
    r"|cross-?talk|axis|pathway|signal|cascade",
    re.I,
)
_OTHER_CLAUSE = re.compile(r"; |\b(?:whereas|while)\b")
_MOST_APART = 200


def is_stated(edge: Edge, text: str) -> bool:
    """Two names are not associated for standing in one list, far apart, or in two clauses."""
    one, other = sorted((edge.subject, edge.object), key=lambda node: node.start)
    if other.start - one.end > _MOST_APART:
        return False
    between = text[one.end : other.start]
    if _ONE_NAME.fullmatch(between) or _OTHER_CLAUSE.search(between):
        return False
    is_list = all(map(_NAME.search, _LISTED.split(between)))
    return not is_list or bool(_TOGETHER.search(edge.sentence))


def without_repeats(edges: Sequence[Edge]) -> list[Edge]:
    """A sentence associates two things once, and only if it has no better edge between them."""
    told, best = set(), dict[object, Edge]()
    wholes = defaultdict(list)
    for edge in edges:
        if not _is_vague(edge):
            told.add(_pair(edge))
        if PROCESS in (edge.subject.type, edge.object.type) and not _is_vague(edge):
            wholes[edge.sentence].append(edge)
        if _is_vague(edge) and best.setdefault(_pair(edge), edge).score < edge.score:
            best[_pair(edge)] = edge

    def is_new(edge: Edge) -> bool:
        if best[_pair(edge)] is not edge or _pair(edge) in told:
            return False
        # "Wnt" is within "Wnt signalling".
        return not any(
            all(_within(node, each.subject, each.object) for node in (edge.subject, edge.object))
            for each in wholes[edge.sentence]
        )

    return [edge for edge in edges if not _is_vague(edge) or is_new(edge)]


def _is_vague(edge: Edge) -> bool:
    return edge.relation == ASSOCIATES and not edge.sign


def _pair(edge: Edge) -> tuple[str, frozenset[object]]:
    return edge.sentence, frozenset(map(identity, (edge.subject, edge.object)))


def _within(node: Node, *wholes: Node) -> bool:
    return any(whole.start <= node.start and node.end <= whole.end for whole in wholes)
