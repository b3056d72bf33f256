"""What was found of one conjunct of a folded list, copied for each that it stood for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, TypeVar, cast

from ...data.document import Argument, Document, Entity, Event, Relation, fresh_ids
from ...text.offsets import Offsets
from ..sentences import Alike, Sentence
from ..settings import MAX_SHARED

Whole = TypeVar("Whole", Event, Relation)
# For each set of alike conjuncts that something involves, the number of the one that it is about.
_Choice = dict[int, int]


class Sharing:
    """`originals` has, by id, what each copy is a copy of."""

    def __init__(self, document: Document, sentences: Sequence[Sentence]) -> None:
        self.originals: dict[str, str] = {}
        self._document = document
        self._sets: list[tuple[Sentence, Alike]] = [(s, a) for s in sentences for a in s.alike]
        # The set and the place in it: by id for entities, and by offset for words.
        self._entities: dict[str, tuple[int, int]] = {}
        self._starts: dict[int, tuple[int, int]] = {}
        self._ends: dict[int, tuple[int, int]] = {}
        for number, (_, alike) in enumerate(self._sets):
            for place, mention in enumerate(alike.conjuncts[0]):
                if isinstance(mention, Entity):
                    self._entities[mention.id] = number, place
                else:
                    self._starts[mention[0]] = self._ends[mention[1]] = number, place
        self._involved: dict[str, list[int]] = {}
        self._copies: dict[tuple[str, tuple[int, ...]], str] = {}
        self._mentions = {
            (e.start, e.end, e.type): e for e in [*document.triggers, *document.sites]
        }
        taken = [*document.by_id, *(each.id for each in document.relations)]
        self._ids = {prefix: fresh_ids(prefix, taken) for prefix in "TER"}
        self._sites = list(document.sites)
        self._room = dict.fromkeys(sentences, MAX_SHARED)
        self._inexact: set[Offsets] = set(document.inexact)

    def shared(self) -> Document:
        events = [copy for each in self._document.events for copy in self._all_of(each)]
        relations = [copy for each in self._document.relations for copy in self._all_of(each)]
        wholes: list[Event | Relation] = [*events, *relations]
        used = {argument.target for each in wholes for argument in each.arguments}
        return replace(
            self._document,
            sites=[each for each in dict.fromkeys(self._sites) if each.id in used],
            events=events,
            relations=relations,
            inexact=sorted(self._inexact),
        )

    def _all_of(self, found: Whole) -> Iterator[Whole]:
        parts = [target for _, target in self._document.arguments_of(found)]
        parts += [found.trigger] if isinstance(found, Event) else []
        involved = self._involved[found.id] = sorted({n for p in parts for n in self._sets_of(p)})
        sets = [self._sets[number] for number in involved]
        if len({(sentence, alike.list_number) for sentence, alike in sets}) < len(sets):
            return  # Conjuncts don't act on each other.
        if isinstance(found, Relation) and len(sets) > 1:
            return  # With no trigger to say so, it is too weak a ground to join two lists.
        sizes = [len(alike.conjuncts) for _, alike in sets]
        if sets and prod(sizes) > self._room[sets[0][0]]:
            self._inexact.add(sets[0][0].span)
            sizes = [1] * len(sets)
        elif sets:
            self._room[sets[0][0]] -= prod(sizes)
        for numbers in product(*map(range, sizes)):
            if copy := self._copy(found, dict(zip(involved, numbers, strict=True))):
                self._copies[found.id, numbers] = copy.id
                yield copy

    def _sets_of(self, part: Entity | Event) -> list[int]:
        if isinstance(part, Event):
            return self._involved[part.id]
        place = self._entities.get(part.id) or self._place_of_words(part)
        return [place[0]] if place else []

    def _place_of_words(self, mention: Entity) -> tuple[int, int, int] | None:
        """The set, and the first and last place, of a trigger or site within a conjunct."""
        first, last = self._starts.get(mention.start), self._ends.get(mention.end)
        return (*first, last[1]) if first and last and first[0] == last[0] else None

    def _copy(self, found: Whole, choice: _Choice) -> Whole | None:
        """None if an event in it was left out."""
        arguments = []
        for argument in found.arguments:
            target = self._document.by_id[argument.target]
            if isinstance(target, Event):
                numbers = tuple(choice[each] for each in self._involved[target.id])
                if (target.id, numbers) not in self._copies:
                    return None
                name = self._copies[target.id, numbers]
            else:
                moved = self._moved(target, choice)
                self._sites += [moved] * (moved is not target and target.id not in self._entities)
                name = moved.id
            arguments.append(Argument(argument.role, name, argument.number))
        if not any(choice.values()):
            return found
        name = next(self._ids["E" if isinstance(found, Event) else "R"])
        self.originals[name] = found.id
        changes: dict[str, Any] = {"id": name, "arguments": tuple(arguments)}
        if isinstance(found, Event):
            changes["trigger"] = self._moved(found.trigger, choice)
        return replace(found, **changes)

    def _moved(self, mention: Entity, choice: _Choice) -> Entity:
        if mention.id in self._entities:
            number, place = self._entities[mention.id]
            return cast(Entity, self._sets[number][1].conjuncts[choice[number]][place])
        if not (found := self._place_of_words(mention)):
            return mention
        number, first, last = found
        words = cast(Sequence[Offsets], self._sets[number][1].conjuncts[choice[number]])
        key = words[first][0], words[last][1], mention.type
        if key not in self._mentions:
            self._mentions[key] = Entity(next(self._ids["T"]), mention.type, *key[:2])
        return self._mentions[key]
