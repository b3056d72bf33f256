"""The best world under just the formulae that look at one clue at a time.

Under those, each clue picks its type and each of its links a role, all on their own.
Most sentences need no more, and never reach the ILP.
"""

import numpy as np

from ...data.schema import Schema
from ...inference.clauses import Atom
from ...learning.weights import Scores
from ..candidates import Candidates
from ..formulae import global_formulae as table2
from ..formulae.network import Network
from ..predicates import event, event_type, role, site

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


class ClosedForm:
    @classmethod
    def of(cls, schema: Schema, network: Network) -> "ClosedForm | None":
        """None unless every formula that it assumes is hard."""
        return cls(schema) if set(network.hard.values()) >= _ASSUMED and schema.roles else None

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
        clue_scores, site_scores, link_scores = candidates.tables(scores)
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

        atoms = [
            site(j) for j, score in zip(candidates.sites, site_scores, strict=True) if score > 0
        ]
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
        return frozenset(atoms)
