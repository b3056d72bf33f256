"""Two other ways to the optimum: trying every world, and the fully grounded ILP."""

from collections import defaultdict
from itertools import permutations

import numpy as np
from ortools.sat.python import cp_model

from spacy_joint_events.events.predicates import event, event_type, relation, role, site


def objective(decoder, candidates, scores, penalties, atoms):
    places = candidates.places()
    gain = sum(scores[places[atom]] for atom in atoms)
    return gain - decoder.soft_violations(candidates, atoms) @ np.array(penalties, float)


def all_worlds(atoms):
    """Each atom's truth value in each of the 2^n worlds. Other atoms are false in all."""
    worlds = np.arange(2 ** len(atoms))
    truth = defaultdict(lambda: np.zeros(len(worlds), bool))
    truth.update({atom: (worlds >> n) & 1 == 1 for n, atom in enumerate(atoms)})
    return truth


def table2_violations(candidates, truth):
    """For each formula, its violations in every world. Written from the paper, not our code."""
    schema, entities = candidates.schema, candidates.sentence.entities
    types, clues = schema.event_types, list(candidates.arguments)
    roles = [atom[1:] for atom in list(truth) if atom[0] == "role"]
    nowhere = truth["nothing",]

    def exists(atoms):
        return np.any([nowhere, *(truth[atom] for atom in atoms)], axis=0)

    def fits(t, r, j):
        slot = schema.slots[t].get(r)
        return slot and (j not in entities or entities[j].type in slot.entity_types)

    def linked(i, j):
        return exists(role(i, j, r) for r in schema.roles)

    on = {link: truth[role(*link)] for link in roles}
    is_event = defaultdict(lambda: nowhere, {i: truth[event(i)] for i in clues})
    typed = {(i, t): truth[event_type(i, t)] for i in clues for t in types}
    pairs = [(a, b, on[a] & on[b]) for a in roles for b in roles]
    task2 = schema.site_roles
    related = {atom[1:]: truth[atom] for atom in list(truth) if atom[0] == "relation"}
    kinds = schema.relations

    def is_a(j, kind):
        if j in entities:
            return nowhere | (entities[j].type == kind)
        as_site = truth[site(j)] & (candidates.usual_site_types.get(j) == kind)
        return as_site | truth[event_type(j, kind)]

    def joined(i, j, r):
        allowed = [*kinds[r].pairs, *(pair[::-1] for pair in kinds[r].pairs if kinds[r].symmetric)]
        return np.any([is_a(i, s) & is_a(j, t) for s, t in allowed], axis=0)

    def clash(a, b):
        mirrored = a == (b[1], b[0], b[2]) and kinds[a[2]].symmetric
        exclusive = kinds[a[2]].exclusive and kinds[b[2]].exclusive
        return a < b and {*a[:2]} == {*b[:2]} and exclusive and not mirrored

    broken = {
        "1": [is_event[i] & ~exists(event_type(i, t) for t in types) for i in clues],
        "2": [typed[i, t] & ~is_event[i] for i, t in typed],
        "3": [typed[i, t] & typed[i, o] for i, t in typed for o in types if t < o],
        "4": [truth[site(i)] & is_event[i] for i in clues],
        "5": [on[i, j, r] & ~is_event[i] for i, j, r in roles],
        "6": [both for a, b, both in pairs if a[:2] == b[:2] and a < b],
        "7": [
            typed[e, t] & on[e, a, r] & is_event[a]
            for e, a, r in roles
            for t in types
            if not (r in schema.slots[t] and schema.slots[t][r].event_types)
        ],
        "9": [
            on[i, j, r] & ~is_event[j] for i, j, r in roles if r not in task2 and j not in entities
        ],
        "10": [on[i, j, r] & ~truth[site(j)] for i, j, r in roles if r in task2],
        "11": [
            truth[site(j)]
            & ~exists(role(i, j, r) for i in clues for r in task2)
            & ~exists(relation(*each) for each in related if j in each[:2])
            for j in candidates.sites
        ],
        "12": [
            is_event[i] & ~exists(role(i, j, "Object") for j in candidates.arguments[i])
            for i in clues
        ],
        "13": [typed[i, t] & on[i, j, r] for i, j, r in roles for t in types if not fits(t, r, j)],
        "14": [both for a, b, both in pairs if a[1] == b[1] and a[0] < b[0]],
        "15": [both for (i, j, _), (m, k, _), both in pairs if j == m and (j < i < k or k < i < j)],
        "relation_types": [holds & ~joined(*each) for each, holds in related.items()],
        "relation_symmetry": [
            holds & ~related[j, i, r] for (i, j, r), holds in related.items() if kinds[r].symmetric
        ],
        "relation_per_pair": [
            related[a] & related[b] for a in related for b in related if clash(a, b)
        ],
        "acyclic": [
            np.all([linked(i, j) for i, j in zip(ring, ring[1:] + ring[:1], strict=True)], axis=0)
            for length in range(2, len(clues) + 1)
            for ring in permutations(clues, length)
        ],
    }
    return {name: np.sum([nowhere, *each], axis=0) for name, each in broken.items()}


def brute_force(network, candidates, scores, penalties):
    """The objective of every world, at minus infinity where a hard formula is broken."""
    places = candidates.places()
    truth = all_worlds(list(places))
    values = sum(scores[place] * truth[atom] for atom, place in places.items())
    broken = table2_violations(candidates, truth)
    for name, penalty in zip(network.soft, penalties, strict=True):
        values = values - penalty * broken[name]
    for name in network.hard:
        values = np.where(broken[name], -np.inf, values)
    return values


def fully_grounded(network, candidates, scores, penalties):
    """The optimum by CP-SAT, with every clause from the start and cycles ruled out by ranks."""
    model = cp_model.CpModel()
    places = candidates.places()
    variables = {atom: model.new_bool_var("") for atom in places}
    terms = [round(1e6 * scores[place]) * variables[atom] for atom, place in places.items()]
    everything = candidates.world(places)

    def literals(clause):
        positive = sum(variables.get(atom, 0) for atom in clause.positive)
        return positive + sum(1 - variables.get(atom, 0) for atom in clause.negative)

    for name, formula in network.hard.items():
        for clause in formula(everything) if name != "acyclic" else ():
            model.add(literals(clause) >= clause.needed)
    if "acyclic" in network.hard:
        ranks = {
            i: model.new_int_var(0, len(candidates.arguments), "") for i in candidates.arguments
        }
        for i, j, r in everything.roles:
            if j in ranks:
                model.add(ranks[i] > ranks[j]).only_enforce_if(variables[role(i, j, r)])
    for formula, penalty in zip(network.soft.values(), penalties, strict=True):
        for clause in set(formula(everything)):
            shortfall = model.new_int_var(0, max(clause.needed, 0), "")
            model.add(literals(clause) + shortfall >= clause.needed)
            terms.append(-round(1e6 * penalty) * shortfall)
    model.maximize(sum(terms))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    assert solver.solve(model) == cp_model.OPTIMAL
    return {atom for atom, variable in variables.items() if solver.value(variable)}
