"""Clauses that follow from several hard formulae together, and tighten the LP relaxation.

They rule out no world that the formulae allow. They do rule out half an event with two
halves of types, so that the LP's optimum is nearly always integral.
"""

from collections.abc import Callable, Iterator

from ...inference.clauses import Atom, Clause, at_most, no_more_than
from ..formulae import global_formulae as table2
from ..formulae.network import GlobalFormula, Network
from ..predicates import World, event, event_type, role, site

_consequences: list[tuple[set[GlobalFormula], GlobalFormula]] = []


def consequences_of(network: Network) -> list[GlobalFormula]:
    hard = set(network.hard.values())
    return [consequence for premises, consequence in _consequences if premises <= hard]


def _follows_from(*premises: GlobalFormula) -> Callable[[GlobalFormula], GlobalFormula]:
    def register(consequence: GlobalFormula) -> GlobalFormula:
        _consequences.append((set(premises), consequence))
        return consequence

    return register


def _links(world: World) -> dict[tuple[int, int], None]:
    return dict.fromkeys((i, j) for i, j, _ in world.roles)


@_follows_from(table2.every_type_has_an_event, table2.one_type_per_token)
def types_sum_to_their_event(world: World) -> Iterator[Clause]:
    for i in dict(world.types):
        yield no_more_than([event_type(i, t) for t in world.schema.event_types], [event(i)])


@_follows_from(table2.only_events_have_arguments, table2.one_role_per_argument)
def roles_sum_to_their_event(world: World) -> Iterator[Clause]:
    for i, j in _links(world):
        yield no_more_than([role(i, j, r) for r in world.schema.roles], [event(i)])


@_follows_from(
    table2.one_role_per_argument,
    table2.core_arguments_are_events_or_entities,
    table2.site_roles_take_sites,
)
def roles_sum_to_their_argument(world: World) -> Iterator[Clause]:
    schema = world.schema

    def fillers(j: int, r: str) -> tuple[Atom, ...]:
        if r not in schema.site_roles:
            return (event(j),)
        return (event(j), site(j)) if r in schema.event_roles else (site(j),)

    for i, j, bounds in dict.fromkeys((i, j, fillers(j, r)) for i, j, r in world.roles):
        if not world.entity_type(j):
            alike = [role(i, j, r) for r in schema.roles if {*fillers(j, r)} <= {*bounds}]
            yield no_more_than(alike, bounds)


@_follows_from(
    table2.every_event_has_a_type,
    table2.only_events_have_arguments,
    table2.one_role_per_argument,
    table2.only_regulations_nest,
    table2.core_arguments_are_events_or_entities,
    table2.site_roles_take_sites,
    table2.types_take_only_their_roles,
)
def roles_sum_to_the_types_that_take_them(world: World) -> Iterator[Clause]:
    for i, j, r in world.roles:
        takers = world.schema.takers[world.entity_type(j)]
        narrower = [role(i, j, other) for other, types in takers.items() if types <= takers[r]]
        yield no_more_than(narrower, [event_type(i, t) for t in sorted(takers[r])])


@_follows_from(
    table2.one_type_per_token,
    table2.every_event_has_its_required_roles,
    table2.types_take_only_their_roles,
)
def types_sum_to_the_roles_that_they_require(world: World) -> Iterator[Clause]:
    schema = world.schema
    for i, t in world.types:
        for r in schema.required[t]:
            if r not in schema.always_required:
                needy = [event_type(i, u) for u in schema.event_types if r in schema.required[u]]
                yield no_more_than(needy, [role(i, j, r) for j in world.candidates(i)])
                fit = [j for j in world.candidates(i) if schema.allowed(t, r, world.entity_type(j))]
                yield no_more_than([event_type(i, t)], [role(i, j, r) for j in fit])


@_follows_from(
    table2.only_events_have_arguments,
    table2.one_role_per_argument,
    table2.core_arguments_are_events_or_entities,
    table2.no_event_contains_itself,
)
def two_events_link_one_way(world: World) -> Iterator[Clause]:
    links = _links(world)
    core = [r for r in world.schema.roles if r not in world.schema.site_roles]
    for i, j in links:
        if (j, i) in links:
            both_ways = [role(*ends, r) for ends in ((i, j), (j, i)) for r in core]
            yield no_more_than(both_ways, [event(i)])


@_follows_from(
    table2.one_role_per_argument,
    table2.core_arguments_are_events_or_entities,
    table2.site_roles_take_sites,
    table2.one_event_per_argument,
)
def governors_sum_to_their_argument(world: World) -> Iterator[Clause]:
    for j in dict.fromkeys(j for _, j in _links(world)):
        into = [role(i, j, r) for i in world.governors(j) for r in world.schema.roles]
        yield at_most(1, into)
        if not world.entity_type(j):
            yield no_more_than(into, [event(j), site(j)])
