"""Section 3.2: from clues and links back to events (Algorithm 2)."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import TypeVar

from ...data.schema import Slot
from ..links import TokenArgument, TokenEvent
from ..predicates import World
from ..settings import MAX_EVENTS_PER_CLUE

# Positive when two arguments of a clue belong to one event.
Affinity = Callable[[int, TokenArgument, TokenArgument], float]
Item = TypeVar("Item")


def always_together(clue: int, one: TokenArgument, other: TokenArgument) -> float:
    """The paper's choice: all themes of a binding in one event, and every theme with every cause.

    A site, which it leaves open, goes with the nearest theme.
    """
    return 1 / (1 + abs(one.token - other.token))


def links_to_events(world: World, affinity: Affinity = always_together) -> list[TokenEvent]:
    """The world's events, each after those that it contains.

    What the schema forbids is left out, so the events are valid under any set of formulae.
    A clue stops at one event more than MAX_EVENTS_PER_CLUE.
    """
    assembly = _Assembly(world, affinity)
    for clue in assembly.types:
        assembly.resolve(clue)
    return assembly.events


class _Assembly:
    """Closures that call each other would keep the sentence alive until a search for garbage."""

    def __init__(self, world: World, affinity: Affinity) -> None:
        self._world, self._affinity = world, affinity
        self.types = dict(world.types)
        self.events: list[TokenEvent] = []
        self._resolved: dict[int, list[TokenEvent]] = {}
        self._links = defaultdict(list)
        for i, j, r in world.roles:
            self._links[i].append(TokenArgument(r, j))

    def resolve(self, i: int) -> list[TokenEvent]:
        if i not in self._resolved:
            self._resolved[i] = []  # A link back to here, which would close a cycle, finds nothing.
            kind, links = self.types[i], self._links[i]
            slots = self._world.schema.slots[kind]
            valid = [a for a in links if a.role in slots and self._fits(a.token, slots[a.role])]
            choices = _expand(i, valid, slots, self._world, self._affinity)
            kept = dict.fromkeys(islice(choices, MAX_EVENTS_PER_CLUE + 1))
            self._resolved[i] = [TokenEvent(i, kind, choice) for choice in kept]
            self.events += self._resolved[i]
        return self._resolved[i]

    def _fits(self, j: int, slot: Slot) -> bool:
        if entity_type := self._world.entity_type(j):
            return entity_type in slot.entity_types
        if j in self.types:
            return self.types[j] in slot.event_types and bool(self.resolve(j))
        return j in self._world.sites and bool(slot.site_types)


def _expand(
    clue: int,
    links: list[TokenArgument],
    slots: Mapping[str, Slot],
    world: World,
    affinity: Affinity,
) -> Iterator[tuple[TokenArgument, ...]]:
    """The argument lists of a clue's events: the largest sets of links that go together."""

    def together(one: TokenArgument, other: TokenArgument) -> bool:
        repeats_single_role = one.role == other.role and slots[one.role].most == 1
        return (
            one.token != other.token and not repeats_single_role and affinity(clue, one, other) > 0
        )

    sites = [link for link in links if slots[link.role].owner]
    core = [link for link in links if link not in sites]
    core.sort(key=lambda link: (not slots[link.role].least, link.role, link.token))
    for group in islice(_maximal_cliques(core, together), MAX_EVENTS_PER_CLUE + 1):
        by_role = {role: [link for link in group if link.role == role] for role in slots}
        if any(len(by_role[role]) < slot.least for role, slot in slots.items()):
            continue
        batches = [
            _numbered_batches(by_role[role], slots[role])
            for role in dict.fromkeys(link.role for link in group)
        ]
        for choice in product(*batches):
            arguments = [argument for batch in choice for argument in batch]
            yield from _with_sites(clue, arguments, sites, slots, world, affinity)


def _numbered_batches(links: list[TokenArgument], slot: Slot) -> list[list[TokenArgument]]:
    """More fillers than a role can hold make several events."""
    batches = [links[i : i + slot.most] for i in range(0, len(links), slot.most)]
    return [
        [TokenArgument(link.role, link.token, n) for n, link in enumerate(batch, 1)]
        for batch in batches
        if len(batch) >= slot.least
    ]


def _with_sites(
    clue: int,
    core: list[TokenArgument],
    sites: list[TokenArgument],
    slots: Mapping[str, Slot],
    world: World,
    affinity: Affinity,
) -> Iterator[tuple[TokenArgument, ...]]:
    """Put each site right after its owner. Two sites of one owner make two events."""
    owners: dict[TokenArgument, TokenArgument] = {}
    for link in sites:
        role = slots[link.role].owner
        options = [each for each in core if each.role == role and world.entity_type(each.token)]
        best = max(options, key=lambda each: affinity(clue, each, link), default=None)
        if best and affinity(clue, best, link) > 0:
            owners[link] = best

    def together(one: TokenArgument, other: TokenArgument) -> bool:
        clash = one.role == other.role or other.role in slots[one.role].excludes
        return owners[one] != owners[other] or not clash

    for group in _maximal_cliques(list(owners), together):
        arguments = []
        for owner in core:
            parts = [each for each in group if owners[each] == owner]
            arguments += [owner, *(replace(each, number=owner.number) for each in parts)]
        yield tuple(arguments)


def _maximal_cliques(
    items: Sequence[Item], adjacent: Callable[[Item, Item], bool]
) -> Iterator[list[Item]]:
    """Bron and Kerbosch's algorithm with a pivot, lazily. No items make one empty clique."""
    neighbours: list[set[int]] = [set() for _ in items]
    for a in range(len(items)):
        for b in range(a):
            if adjacent(items[b], items[a]):
                neighbours[a].add(b)
                neighbours[b].add(a)
    stack: list[tuple[list[int], set[int], set[int]]] = [([], set(range(len(items))), set())]
    while stack:
        clique, open_, closed = stack.pop()
        if not open_ and not closed:
            yield [items[i] for i in sorted(clique)]
        elif open_:
            pivot = max(open_ | closed, key=lambda i: len(neighbours[i] & open_))
            branches = []
            for i in sorted(open_ - neighbours[pivot]):
                branches.append(([*clique, i], open_ & neighbours[i], closed & neighbours[i]))
                open_, closed = open_ - {i}, closed | {i}
            stack += reversed(branches)
