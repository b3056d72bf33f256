"""The best world under just the formulae that look at one clue or one pair at a time.

Under those, each clue picks its type, each of its links a role, and each pair its relation,
all on their own. Most sentences need no more, and never reach the ILP.
"""

from collections.abc import Iterator

import numpy as np

from ...data.schema import Schema
from ...inference.clauses import Atom
from ...learning.weights import Scores
from ..candidates import Candidates
from ..formulae import global_formulae as table2
from ..formulae import relation_formulae
from ..formulae.network import Network
from ..predicates import event, event_type, relation, role, site

_ASSUMED = {
    table2.every_event_has_a_type,
    table2.every_type_has_an_event,
    table2.one_type_per_token,
    table2.only_events_have_arguments,
    table2.one_role_per_argument,
    table2.only_regulations_nest,
    table2.core_arguments_are_events_or_entities,
    table2.site_roles_take_sites,
    table2.every_event_has_its_required_roles,
    table2.types_take_only_their_roles,
}
_ASSUMED_OF_RELATIONS = {
    relation_formulae.symmetric_relations_hold_both_ways,
    relation_formulae.one_relation_per_pair,
}


class ClosedForm:
    @classmethod
    def of(cls, schema: Schema, network: Network) -> "ClosedForm | None":
        """None unless every formula that it assumes is hard."""
        assumed = _ASSUMED | _ASSUMED_OF_RELATIONS if schema.relations else _ASSUMED
        applies = set(network.hard.values()) >= assumed and (schema.roles or not schema.slots)
        return cls(schema) if applies else None

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._filler_numbers = {filler: number for number, filler in enumerate(schema.takers)}
        self._allowed = np.array(
            [
                [[t in takers[r] for r in schema.roles] for t in schema.event_types]
                for takers in schema.takers.values()
            ]
        )
        # Holding a type to one filler of its first required role still relaxes the problem.
        required = [list(schema.required[t]) for t in schema.event_types]
        self._requires = np.array([bool(roles) for roles in required])
        self._required = np.array([schema.roles.index(r[0]) if r else 0 for r in required])

    def solve(self, candidates: Candidates, scores: Scores) -> frozenset[Atom]:
        clues, sites, links, pairs = candidates.tables(scores)
        atoms = [site(j) for j, score in zip(candidates.sites, sites, strict=True) if score > 0]
        if candidates.arguments:
            atoms += self._events(candidates, clues, links)
        if candidates.pairs:
            atoms += self._relations(candidates, pairs)
        return frozenset(atoms)

    def _relations(self, candidates: Candidates, scores: Scores) -> Iterator[Atom]:
        names, pairs = self._schema.relation_types, list(candidates.pairs)
        kinds = [self._schema.relations[name] for name in names]
        mirrored = scores[[candidates.pair_rows.get((j, i), 0) for i, j in pairs]]
        gains = scores + np.where([kind.symmetric for kind in kinds], mirrored, 0)
        gainful = np.argwhere(candidates.possible_relations & (gains > 0)).tolist()
        taken = set()
        for row, r in sorted(gainful, key=lambda place: -gains[place[0], place[1]]):
            i, j = pairs[row]
            if kinds[r].exclusive:
                if (i, j) in taken:
                    continue
                taken |= {(i, j), (j, i)}
            yield relation(i, j, names[r])
            if kinds[r].symmetric:
                yield relation(j, i, names[r])

    def _events(
        self, candidates: Candidates, clue_scores: Scores, link_scores: Scores
    ) -> list[Atom]:
        entities = candidates.sentence.entities
        fillers = [
            self._filler_numbers[entities[j].type] if j in entities else 0
            for _, j in candidates.links
        ]
        allowed = self._allowed[fillers] & candidates.possible_roles[:, None, :]
        options = np.where(allowed, link_scores[:, None, :], -np.inf)  # link, type, role
        gains = np.maximum(options.max(axis=2), 0)
        # What it costs a link to take the required role in place of its best one.
        sacrifices = gains - options[:, np.arange(len(self._required)), self._required]

        counts = np.array([len(arguments) for arguments in candidates.arguments.values()], int)
        firsts = np.cumsum(counts) - counts
        totals = clue_scores[:, :1] + clue_scores[:, 1:]
        totals[~candidates.possible_types] = -np.inf
        least = np.full(totals.shape, np.inf)
        if candidates.links:
            totals[counts > 0] += np.add.reduceat(gains, firsts[counts > 0])
            least[counts > 0] = np.minimum.reduceat(sacrifices, firsts[counts > 0])
        totals -= np.where(self._requires, least, 0)

        atoms = []
        clues = list(candidates.arguments)
        for row in np.flatnonzero(totals.max(axis=1) > 0):
            i, t = clues[row], totals[row].argmax()
            own = slice(firsts[row], firsts[row] + counts[row])
            chosen = np.where(gains[own, t] > 0, options[own, t].argmax(axis=1), -1)
            if self._requires[t]:
                chosen[sacrifices[own, t].argmin()] = self._required[t]
            atoms += [event(i), event_type(i, self._schema.event_types[t])]
            for j, r in zip(candidates.arguments[i], chosen.tolist(), strict=True):
                if r >= 0:
                    atoms.append(role(i, j, self._schema.roles[r]))
        return atoms
