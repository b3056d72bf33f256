"""A record's events as linked objects, sentence by sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import JointEventsError
from ..text.breaks import sentence_starts
from .document import MAX_DEPTH


@dataclass(eq=False, slots=True)
class Entity:
    type: str
    start: int
    end: int
    text: str
    db_ids: tuple[str, ...] = ()
    given_type: str = ""
    id: str = ""


@dataclass(eq=False, slots=True)
class Event:
    """Its offsets and text are its trigger's."""

    id: str
    type: str
    start: int
    end: int
    text: str
    arguments: Sequence[tuple[str, "Entity | Event"]]
    negated: bool
    speculated: bool
    score: float
    attributes: Mapping[str, Any]

    def parts(self) -> list["Entity | Event"]:
        """The event and all that it contains, each once."""
        found: list[Entity | Event] = [self]
        for part in found:
            if isinstance(part, Event):
                found += dict.fromkeys(t for _, t in part.arguments if t not in found)
        return found


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def read_sentences(record: Mapping[str, Any]) -> list[Sentence]:
    """They cover the whole text. Two that share an entity or an event become one."""
    try:
        return _sentences(record, *_link(record))
    except KeyError as error:
        cause = f"it lacks {error}"
    except (TypeError, ValueError, AttributeError) as error:
        cause = str(error)
    raise JointEventsError(f"the record of {record.get('id')!r} is malformed: {cause}")


def outermost(events: Sequence[Event]) -> list[Event]:
    contained = {target for event in events for _, target in event.arguments}
    return [event for event in events if event not in contained]


def _link(record: Mapping[str, Any]) -> tuple[list[Entity], list[Event]]:
    text = record["text"]

    def span(item: Mapping[str, Any]) -> tuple[int, int, str]:
        start, end = item["start"], item["end"]
        if not 0 <= start < end <= len(text) or start % 1 or end % 1:
            raise ValueError(f"{start}-{end} is not a span of its text")
        return int(start), int(end), text[int(start) : int(end)]

    by_id: dict[str, Any] = {}
    for item in record["entities"]:
        db_ids, given_type = tuple(map(str, item.get("db_ids") or ())), item.get("given_type") or ""
        by_id[item["id"]] = Entity(str(item["type"]), *span(item), db_ids, given_type, item["id"])
    entities, events = list(by_id.values()), []
    depths: dict[str, int] = {}
    for item in record["events"]:
        name, targets = item["id"], [argument["target"] for argument in item["arguments"]]
        if missing := [target for target in targets if target not in by_id]:
            raise ValueError(f"{name} takes {missing[0]}, which is no entity or earlier event")
        depths[name] = 1 + max((depths.get(target, 0) for target in targets), default=0)
        if depths[name] > MAX_DEPTH:
            raise ValueError(f"{name} is nested more than {MAX_DEPTH} deep")
        by_id[name] = Event(
            str(name),
            str(item["type"]),
            *span(item["trigger"]),
            [(str(each["role"]), by_id[each["target"]]) for each in item["arguments"]],
            bool(item.get("negated")),
            bool(item.get("speculated")),
            _score(item.get("score", 1)),
            dict(item.get("attributes") or {}),
        )
        events.append(by_id[name])
    return entities, events


def _score(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"the score {value!r} is not a number from 0 to 1")
    return float(value)


def _sentences(
    record: Mapping[str, Any], entities: Sequence[Entity], events: Sequence[Event]
) -> list[Sentence]:
    text = record["text"]
    given = [int(sentence["start"]) for sentence in record.get("sentences") or ()]
    starts = [0, *sorted(set(given or _likely_starts(text)))[1:]]
    groups: list[list[Entity | Event]] = [[entity] for entity in entities]
    groups += [[event, *(target for _, target in event.arguments)] for event in events]
    for group in groups:
        first, last = min(each.start for each in group), max(each.end for each in group)
        del starts[bisect_right(starts, first) : bisect_right(starts, last - 1)]
    sentences = [Sentence(*ends) for ends in zip(starts, [*starts[1:], len(text)], strict=True)]
    for entity in entities:
        sentences[bisect_right(starts, entity.start) - 1].entities.append(entity)
    for event in events:
        sentences[bisect_right(starts, event.start) - 1].events.append(event)
    return sentences


def _likely_starts(text: str) -> Iterator[int]:
    """For a record that doesn't list its sentences."""
    words = [match.span() for match in re.finditer(r"\S+", text)]
    for (start, end), certain in zip(words, sentence_starts(text, words), strict=True):
        if certain or (certain is None and text[start:end].lower() != text[start:end]):
            yield start
