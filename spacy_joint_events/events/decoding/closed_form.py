"""The best world under just the formulae that look at one clue or one pair at a time.

Under those, each clue picks its type, each of its links a role, and each pair its relation,
all on their own. Most sentences need no more, and never reach the ILP.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...data.schema import Schema
from ...inference.clauses import Atom
from ...learning.weights import Scores
from ..candidates import Candidates
from ..formulae import global_formulae as table2
from ..formulae import relation_formulae
from ..formulae.network import Network
from ..predicates import event, event_type, relation, role, site

_ASSUMED_OF_RELATIONS = {
    relation_formulae.symmetric_relations_hold_both_ways,
    relation_formulae.one_relation_per_pair,
}
# No world of the closed form violates these.
KEPT = {
    table2.every_event_has_a_type,
    table2.every_type_has_an_event,
    table2.one_type_per_token,
    table2.only_events_have_arguments,
    table2.one_role_per_argument,
    *_ASSUMED_OF_RELATIONS,
}
_ASSUMED = (KEPT - _ASSUMED_OF_RELATIONS) | {
    table2.only_regulations_nest,
    table2.core_arguments_are_events_or_entities,
    table2.site_roles_take_sites,
    table2.every_event_has_its_required_roles,
    table2.types_take_only_their_roles,
}
# More than all the scores of a sentence, and little enough to leave them their precision.
_FORCE = 1e7


class Choice(NamedTuple):
    """The true atoms of one clue or site, and their score."""

    score: float
    atoms: Sequence[Atom]


_NOTHING = Choice(0.0, ())


class ClosedForm:
    @classmethod
    def of(cls, schema: Schema, network: Network) -> "ClosedForm | None":
        """None unless every formula that it assumes is hard."""
        assumed = _ASSUMED | _ASSUMED_OF_RELATIONS if schema.relations else _ASSUMED
        applies = set(network.hard.values()) >= assumed and (schema.roles or not schema.slots)
        return cls(schema) if applies else None

    def __init__(self, schema: Schema) -> None:
        # By type, the (entity type or None, role) that it takes.
        self.takes = {
            t: {(f, r) for f, by_role in schema.takers.items() for r in by_role if t in by_role[r]}
            for t in schema.event_types
        }
        # Holding a type to one filler of its first required role still relaxes the problem.
        self.required = {t: next(iter(roles), None) for t, roles in schema.required.items()}


class Relaxation:
    """One sentence under the closed form. It falls into parts, each named by event(i) or site(j).

    `choices` has the best for each part.
    """

    def __init__(self, form: ClosedForm, candidates: Candidates, scores: Scores) -> None:
        clues, sites, links, pairs = candidates.tables(scores)
        self._form, self._candidates = form, candidates
        self._fillers = {j: entity.type for j, entity in candidates.sentence.entities.items()}
        self._relations = list(_relations(candidates, pairs)) if candidates.pairs else []
        self._sites = dict(zip(candidates.sites, sites[:, 0].tolist(), strict=True))
        self._events = dict(zip(candidates.arguments, clues[:, 0].tolist(), strict=True))
        self._types = candidates.by_type(clues[:, 1:])
        self._roles = candidates.by_role(links, candidates.arguments)
        self.choices = {site(j): self._site(j, score) for j, score in self._sites.items()}
        for i, score in self._events.items():
            self.choices[event(i)] = self._clue(i, score, self._types[i], self._roles[i])

    def world(self, choices: Mapping[Atom, Choice]) -> frozenset[Atom]:
        return frozenset([*self._relations, *(a for each in choices.values() for a in each.atoms)])

    def __contains__(self, atom: Any) -> bool:
        """Whether it could be true."""
        predicate, i, *rest = atom
        if predicate == "role":
            return tuple(rest) in self._roles.get(i, ())
        if predicate == "eventType":
            return rest[0] in self._types.get(i, ())
        return (i, rest[0]) in self._candidates.pairs if rest else atom in self.choices

    @staticmethod
    def part_of(atom: Any) -> Atom | None:
        """None for a relation, which can't be fixed."""
        return None if atom[0] == "relation" else atom if atom[0] == "site" else event(atom[1])

    def choose(self, part: Any, fixed: Mapping[Any, bool]) -> Choice | None:
        """The part's best with these atoms fixed, if it has any."""
        predicate, i = part
        if predicate == "site":
            return Choice(self._sites[i], [part]) if fixed[part] else _NOTHING
        own = {atom: value for atom, value in fixed.items() if self.part_of(atom) == part}
        score, types, roles = self._events[i], dict(self._types[i]), dict(self._roles[i])
        for atom, value in own.items():
            push = _FORCE if value else -math.inf
            if atom[0] == "role":
                roles[atom[2:]] += push
            elif atom[0] == "eventType":
                types[atom[2]] += push
            else:
                score += push
        best = self._clue(i, score, types, roles)
        if any(value != (atom in best.atoms) for atom, value in own.items()):
            return None
        return Choice(best.score - _FORCE * sum(own.values()), best.atoms)

    @staticmethod
    def _site(j: int, score: float) -> Choice:
        return Choice(score, [site(j)]) if score > 0 else _NOTHING

    def _clue(
        self,
        i: int,
        score: float,
        types: Mapping[str, float],
        roles: Mapping[tuple[int, str], float],
    ) -> Choice:
        filler = self._fillers.get
        gainful = [(j, r, gain) for (j, r), gain in roles.items() if gain > 0]
        gainful.sort(key=lambda each: -each[2])
        most, best = 0.0, None
        for t, total in types.items():
            takes, required = self._form.takes[t], self._form.required[t]
            total += score
            chosen: dict[int, str] = {}
            for j, r, gain in gainful:
                if j not in chosen and (filler(j), r) in takes:
                    chosen[j] = r
                    total += gain
            if total > most and required and required not in chosen.values():
                # What it costs a link to take the required role in place of its best one.
                sacrifices = (
                    ((roles[j, chosen[j]] if j in chosen else 0) - gain, j)
                    for (j, r), gain in roles.items()
                    if r == required and (filler(j), r) in takes
                )
                sacrifice, j = min(sacrifices, default=(math.inf, 0))
                total, chosen[j] = total - sacrifice, required
            if total > most:
                most, best = total, (t, chosen)
        if not best:
            return _NOTHING
        links = (role(i, j, r) for j, r in best[1].items())
        return Choice(most, [event(i), event_type(i, best[0]), *links])


def _relations(candidates: Candidates, scores: Scores) -> Iterator[Atom]:
    names, table, rows = candidates.schema.relation_types, scores.tolist(), candidates.pair_rows
    kinds = [candidates.schema.relations[name] for name in names]
    gainful = []
    for ((i, j), numbers), own in zip(candidates.pairs.items(), table, strict=True):
        for r in numbers:
            gain = own[r] + table[rows[j, i]][r] if kinds[r].symmetric else own[r]
            if gain > 0:
                gainful.append((gain, i, j, r))
    taken = set()
    for _, i, j, r in sorted(gainful, key=lambda each: -each[0]):
        if kinds[r].exclusive:
            if (i, j) in taken:
                continue
            taken |= {(i, j), (j, i)}
        yield relation(i, j, names[r])
        if kinds[r].symmetric:
            yield relation(j, i, names[r])
