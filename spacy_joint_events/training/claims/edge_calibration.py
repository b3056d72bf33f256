"""Fitting scores so that an edge's is the probability that it is right, from raw text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from ...biology import signs
from ...biology.edge_parts import Edge, Node
from ...biology.edges import find_edges
from ...biology.entity_types import CHEMICAL, PROCESS, PROTEIN
from ...data.document import Document, Entity, Event
from ...events.decoding.confidence import Calibration, Decoded
from ...events.decoding.offset_events import Results
from ..events.calibration import fit_cases
from .claim_corpora import BIORED, DRUGPROT, Claim, ClaimText, event_claims
from .wide_schema import ASSOCIATES, BINDS, DECREASES, INCREASES, REGULATES, SCHEMA

_FITTING = {1: {INCREASES}, -1: {DECREASES}, 0: {INCREASES, DECREASES, REGULATES}}


class Judge:
    """An edge is right if the text's annotation makes that claim, wherever in the text."""

    def __init__(self, text: ClaimText) -> None:
        self._text, gold = text, text.document
        affirmed = replace(gold, events=[replace(each, modifications=()) for each in gold.events])
        self._stated = self._by_names(text.claims)
        self._mentioned = self._by_names(event_claims(affirmed))

    def _by_names(self, claims: Sequence[Claim]) -> dict[tuple[str, str], set[str]]:
        gold, types = self._text.document, defaultdict(set)
        for claim in claims:
            for ends in product(claim.subjects, claim.objects):
                a, b = (gold.quote(gold.by_id[each]).casefold() for each in ends)
                for pair in [(a, b), (b, a)][: 1 + (claim.type in SCHEMA.symmetric_types)]:
                    types[pair].add(claim.type)
        return dict(types)

    def _names(self, node: Node) -> set[str]:
        gold = self._text.document
        here = (each for each in gold.entities if _overlap(each, node))
        return {name.casefold() for name in [node.name, *map(gold.quote, here)]}

    def _is_pathway(self, node: Node) -> bool:
        """Claims end at entities, so an edge to "Wnt signalling" is judged by its events."""
        pathways = (each for each in self._text.document.events if each.type == "Pathway")
        return node.type == PROCESS and any(_overlap(each, node) for each in pathways)

    def _are_related(self, edge: Edge) -> bool | None:
        """Only these two corpora mark relations of every kind."""
        is_labelled = self._text.labels(ASSOCIATES, edge.subject.type, edge.object.type)
        if self._text.corpus not in (BIORED, DRUGPROT) or not is_labelled:
            return None
        pairs = product(self._names(edge.subject), self._names(edge.object))
        return any(pair in self._stated or pair[::-1] in self._stated for pair in pairs)

    def verdict(self, edge: Edge) -> bool | None:
        """None where the corpus doesn't say."""
        claims = self._mentioned if edge.negated else self._stated
        pairs = product(self._names(edge.subject), self._names(edge.object))
        stated = {kind for pair in pairs for kind in claims.get(pair, ())}
        if any(self._is_pathway(node) for node in (edge.subject, edge.object)):
            return None
        if edge.relation == signs.ASSOCIATES:
            return self._are_related(edge)
        if self._text.corpus == BIORED:
            return None
        if self._text.corpus == DRUGPROT:
            is_its_kind = (edge.subject.type, edge.object.type) == (CHEMICAL, PROTEIN)
            if not is_its_kind or edge.negated or not edge.sign or stated - {ASSOCIATES} == {BINDS}:
                return None
        if edge.relation == signs.BINDS:
            return BINDS in stated
        return bool(stated & {*_FITTING[0 if edge.negated else edge.sign], REGULATES})

    def has(self, event: Event, answer: Document) -> bool:
        """Whether the annotation has an event of that type there, about the same things."""
        gold = self._text.document
        return any(
            each.type == event.type
            and _overlap(each, event)
            and all(
                any(
                    role == own and _overlap(target, other)
                    for own, other in gold.arguments_of(each)
                )
                for role, target in answer.arguments_of(event)
                if role not in SCHEMA.site_roles
            )
            for each in gold.events
        )


def _overlap(one: Entity | Event, other: Entity | Event | Node) -> bool:
    return one.start < other.end and other.start < one.end


def calibrate_edges(
    texts: Sequence[ClaimText],
    entities: Sequence[Sequence[Entity]],
    decoded: Sequence[Sequence[Decoded]],
) -> Calibration:
    """On held-out texts, with the entities that were recognised in them.

    Events come first, since their scores are evidence for the relations.
    """
    judges = list(map(Judge, texts))

    def answers(calibration: Calibration) -> Iterator[tuple[Document, dict[str, list[float]]]]:
        for text, own, sentences in zip(texts, entities, decoded, strict=True):
            results = Results(own, calibration)
            yield results.annotate(text.document.text, sentences), results.evidence

    calibration = Calibration(agreement=True)
    events = [
        (evidence[name], is_right)
        for text, judge, (answer, evidence) in zip(texts, judges, answers(calibration), strict=True)
        for name, is_right in _judge_events(judge, answer, bool(text.event_types)).items()
    ]
    calibration = replace(calibration, weights=fit_cases(events))
    relations = [
        case
        for judge, found in zip(judges, answers(calibration), strict=True)
        for case in _judge_relations(judge, *found)
    ]
    return replace(calibration, relation_weights=fit_cases(relations))


def _judge_relations(
    judge: Judge, answer: Document, evidence: Mapping[str, list[float]]
) -> list[tuple[list[float], bool]]:
    """A claim counts once, by its best mention. The often repeated ones are the easy ones."""
    cases = {}
    for relation in sorted(answer.relations, key=lambda each: each.score):
        for edge in find_edges(replace(answer, events=(), relations=[relation])):
            names = [node.name.casefold() for node in (edge.subject, edge.object)]
            ends = sorted(names) if edge.relation in signs.UNDIRECTED else names
            if not edge.negated and (is_right := judge.verdict(edge)) is not None:
                cases[(edge.relation, *ends)] = evidence[relation.id], is_right
    return list(cases.values())


def _judge_events(judge: Judge, answer: Document, has_events: bool) -> dict[str, bool]:
    """An event that gives an edge is as right as the edge, and so is all that is in a right one."""
    verdicts = {each.id: judge.has(each, answer) for each in answer.events} if has_events else {}
    of_edges: dict[str, bool] = {}
    for edge in find_edges(replace(answer, relations=())):
        if (is_right := judge.verdict(edge)) is not None:
            of_edges[edge.event] = is_right or of_edges.get(edge.event, False)
    for event in answer.events if has_events else ():
        if of_edges.get(event.id):
            verdicts |= {part.id: True for part in answer.parts_of(event) if part.id in verdicts}
    return verdicts | of_edges
