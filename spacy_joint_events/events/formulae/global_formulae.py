"""Table 2: the formulae that relate hidden atoms to each other. It has no row 8."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ...inference.clauses import Clause, any_of, at_least, at_most, implies, never
from ..predicates import World, event, event_type, relation, role, site
from .network import global_formula


@global_formula(1)
def every_event_has_a_type(world: World) -> Iterator[Clause]:
    """event(i) => exists t. eventType(i, t)"""
    for i in world.events:
        yield implies(event(i), any_of(event_type(i, t) for t in world.schema.event_types))


@global_formula(2)
def every_type_has_an_event(world: World) -> Iterator[Clause]:
    """eventType(i, t) => event(i)"""
    for i, t in world.types:
        yield implies(event_type(i, t), event(i))


@global_formula(3)
def one_type_per_token(world: World) -> Iterator[Clause]:
    """eventType(i, t) and t != o => not eventType(i, o)"""
    for i, count in Counter(i for i, _ in world.types).items():
        if count > 1:
            yield at_most(1, (event_type(i, t) for t in world.schema.event_types))


@global_formula(4)
def no_token_is_event_and_site(world: World) -> Iterator[Clause]:
    """not site(i) or not event(i)"""
    for i in world.sites:
        yield never(site(i), event(i))


@global_formula(5)
def only_events_have_arguments(world: World) -> Iterator[Clause]:
    """role(i, j, r) => event(i)"""
    for i, j, r in world.roles:
        yield implies(role(i, j, r), event(i))


@global_formula(6)
def one_role_per_argument(world: World) -> Iterator[Clause]:
    """role(i, j, r1) and r1 != r2 => not role(i, j, r2)"""
    for (i, j), count in Counter((i, j) for i, j, _ in world.roles).items():
        if count > 1:
            yield at_most(1, (role(i, j, r) for r in world.schema.roles))


@global_formula(7)
def only_regulations_nest(world: World) -> Iterator[Clause]:
    """eventType(e, t) and role(e, a, r) and event(a) => regType(t)"""
    for e, a, r in world.roles:
        for t in world.types_of(e) if a in world.events else ():
            if not world.schema.nests(t, r):
                yield never(event_type(e, t), role(e, a, r), event(a))


@global_formula(9)
def core_arguments_are_events_or_entities(world: World) -> Iterator[Clause]:
    """role(i, j, r) and taskOne(r) => event(j) or protein(j)"""
    for i, j, r in world.roles:
        if r not in world.schema.site_roles and not world.entity_type(j):
            yield implies(role(i, j, r), event(j))


@global_formula(10)
def site_roles_take_sites(world: World) -> Iterator[Clause]:
    """role(i, j, r) and taskTwo(r) => site(j), or what else the schema puts in that role"""
    for i, j, r in world.roles:
        if r in world.schema.site_roles and not world.entity_type(j):
            nested = [event(j)] if r in world.schema.event_roles else []
            yield implies(role(i, j, r), any_of([site(j), *nested]))


@global_formula(11)
def every_site_has_an_event(world: World) -> Iterator[Clause]:
    """site(j) => exists i, r. role(i, j, r) and taskTwo(r), or else j is in a relation"""
    roles, relations = sorted(world.schema.site_roles), world.schema.relation_types
    for j in world.sites:
        uses = [role(i, j, r) for i in world.governors(j) for r in roles]
        uses += [relation(i, k, r) for i, k in world.pairs if j in (i, k) for r in relations]
        yield implies(site(j), any_of(uses))


@global_formula(12)
def every_event_has_its_required_roles(world: World) -> Iterator[Clause]:
    """event(i) => exists j. role(i, j, Theme), and so for each role that a type requires"""
    common = world.schema.always_required
    needs = [(event(i), i, r, 1) for i in world.events for r in common]
    for i, t in world.types:
        own = world.schema.required[t].items()
        needs += [(event_type(i, t), i, r, n) for r, n in own if n > 1 or r not in common]
    for premise, i, r, n in needs:
        yield implies(premise, at_least(n, (role(i, j, r) for j in world.candidates(i))))


@global_formula(13)
def types_take_only_their_roles(world: World) -> Iterator[Clause]:
    """eventType(i, t) and not allowed(t, r) => not role(i, j, r), and so for j's type"""
    schema = world.schema
    for i, j, r in world.roles:
        for t in world.types_of(i):
            slot, premises = schema.slot(t, r), (event_type(i, t), role(i, j, r))
            if not schema.allowed(t, r, world.entity_type(j)):
                yield never(*premises)
                continue
            if r in schema.site_roles and not slot.site_types and j in world.sites:
                yield never(*premises, site(j))
            for nested in world.types_of(j) if slot.event_types else ():
                if nested not in slot.event_types:
                    yield never(*premises, event_type(j, nested))


@global_formula(14)
def one_event_per_argument(world: World) -> Iterator[Clause]:
    """role(i, j, r1) and k != i => not role(k, j, r2)"""
    for i, j, r1 in world.roles:
        for k, argument, r2 in world.roles:
            if argument == j and k > i:
                yield never(role(i, j, r1), role(k, j, r2))


@global_formula(15)
def no_inside_outside_chains(world: World) -> Iterator[Clause]:
    """i lies between j and k, and role(i, j, r1) => not role(j, k, r2)

    The printed row has no chain in it, and would forbid "inhibition of A by B". We follow
    its description: a chain doesn't go out to one side and then cross back over its start.
    """
    place = world.sentence.host
    for i, j, r1 in world.roles:
        for argument, k, r2 in world.roles:
            if argument == j and (place(j) - place(i)) * (place(k) - place(i)) < 0:
                yield never(role(i, j, r1), role(j, k, r2))


@global_formula("acyclic")
def no_event_contains_itself(world: World) -> Iterator[Clause]:
    """not (role(i, j, _) and role(j, k, _) and ... and role(_, i, _)), as Algorithm 2 assumes

    There are exponentially many such clauses. This yields disjoint cycles until the
    world has none left.
    """
    arguments: dict[int, dict[int, str]] = defaultdict(dict)
    clues = {i for i, _, _ in world.roles}
    for i, j, r in world.roles:
        if j in clues:
            arguments[i][j] = r
    while len(arguments) > 1:
        try:
            TopologicalSorter(arguments).prepare()
            return
        except CycleError as error:
            yield never(*(role(i, j, arguments[i].pop(j)) for j, i in pairwise(error.args[1])))
