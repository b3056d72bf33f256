"""What an event claims, apart from its words. docs/reference/linking.md has the rules.

A shape is [kind, [[role, filler], ...]], where a filler is an entity's number or a shape.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..data.document import Document, Entity, Event
from .perturbations import LOSS, Perturbations
from .signs import REGULATIONS, VERBS, is_negated, process_name, regulation_sign

Shape = Any

SIGNED, UNSIGNED = "effect", "regulation"
_NOUNS = {1: "increase", -1: "decrease", 0: "regulation"}


def claim_of(
    document: Document,
    event: Event,
    numbers: Mapping[Entity, int],
    perturbations: Perturbations | None = None,
) -> dict[str, Any]:
    """`numbers` has the entities that count. Sites and places are not among them."""
    shape, sign = _shape(document, event, numbers, perturbations or Perturbations(document))
    events = [part for part in document.parts_of(event) if isinstance(part, Event)]
    return {
        "shape": shape,
        "sign": sign,
        "negated": any(is_negated(document, each) for each in events),
        "speculated": any(each.speculated for each in events),
        "score": min(each.score for each in events),
    }


def _shape(
    document: Document, event: Event, numbers: Mapping[Entity, int], perturbations: Perturbations
) -> tuple[Shape, int]:
    """The signs of a chain of regulations are multiplied, and left out of the shape."""
    kind = process_name(event.type)
    sign, fillers = regulation_sign(document, event) if kind in REGULATIONS else 0, []
    for role, target in document.arguments_of(event):
        if isinstance(target, Entity):
            fillers += [[role, numbers[target]]] if target in numbers else []
            if role == "Cause" and perturbations.of(target, [event]) == LOSS:
                sign = -sign
            continue
        inner, inner_sign = _shape(document, target, numbers, perturbations)
        is_regulation = inner[0] in (SIGNED, UNSIGNED)
        if kind in REGULATIONS and is_regulation and [r for r, _ in inner[1]] == ["Theme"]:
            sign, inner = sign * inner_sign, inner[1][0][1]
        elif is_regulation:
            inner = [VERBS[inner_sign], inner[1]]
        fillers.append([role, inner])
    if kind in REGULATIONS:
        kind = SIGNED if sign else UNSIGNED
    return [kind, fillers], sign


def renumbered(shape: Shape, number: Callable[[int], int]) -> Shape:
    """In one order, so that "A binds B" is "B binds A"."""
    if isinstance(shape, int):
        return number(shape)
    return [shape[0], sorted(([r, renumbered(each, number)] for r, each in shape[1]), key=repr)]


def entities_in(shape: Shape) -> Iterator[int]:
    if isinstance(shape, int):
        yield shape
    else:
        for _, filler in shape[1]:
            yield from entities_in(filler)


def describe(shape: Shape, sign: int, name: Callable[[int], str]) -> str:
    """As in "IL-10 decreases expression of IL-2"."""
    kind, fillers = shape
    signs = {verb: own for own, verb in VERBS.items()} | {SIGNED: sign, UNSIGNED: 0}

    def phrase(filler: Shape) -> str:
        if isinstance(filler, int):
            return name(filler)
        return f"({describe(filler, 0, name)})" if filler[0] in signs else describe(filler, 0, name)

    by_role: dict[str, list[str]] = {}
    for role, filler in fillers:
        by_role.setdefault(role, []).append(phrase(filler))
    joined = {role: " and ".join(sorted(own)) for role, own in by_role.items()}
    theme = joined.pop("Theme", "")
    if kind in signs and theme and "Cause" in joined:
        words = f"{joined.pop('Cause')} {VERBS[signs[kind]]} {theme}"
    else:
        noun = _NOUNS[signs[kind]] if kind in signs else kind.replace("_", " ")
        words = f"{noun} of {theme}" if theme else noun
    return ", ".join([words, *(f"{role.lower()} {own}" for role, own in joined.items())])
