"""The events of the GENIA event corpus (Kim, Ohta and Tsujii 2008), which follow their sentence."""

from dataclasses import replace
from graphlib import CycleError
from pathlib import Path

from lxml import etree

from ...data.document import NEGATION, SPECULATION, Argument, Document, Entity, Event
from ...data.nesting import children_first
from .genia_terms import read_genia_terms


def read_genia_events(path: Path) -> Document:
    """With its terms. An event with no trigger is left out, and so is an argument that is gone."""
    document = read_genia_terms(path)
    root = etree.parse(path, etree.XMLParser(resolve_entities=False, no_network=True))
    events, start, words = [], 0, ""
    for element in root.iter("sentence", "event"):
        if element.tag == "sentence":
            after, words = start + len(words), "".join(element.itertext())
            start = document.text.index(words, after)
        elif event := _event(element, words, start):
            events.append(event)
    events = _without_cycles(events)
    known = {each.id for each in document.entities} | {each.id for each in events}
    events = [
        replace(each, arguments=tuple(a for a in each.arguments if a.target in known))
        for each in events
    ]
    return replace(document, events=events)


def _without_cycles(events: list[Event]) -> list[Event]:
    """A few events contain themselves, by a slip of the annotators."""
    while True:
        try:
            return children_first(events)
        except CycleError as error:
            events = [each for each in events if each.id not in error.args[1]]


def _event(element: etree._Element, sentence: str, start: int) -> Event | None:
    """Its clue is a copy of the sentence, with the trigger marked."""
    clue, kind = element.find("clue"), element.find("type")
    if clue is None or kind is None or (marked := clue.find("clueType")) is None:
        return None
    before = "".join(marked.xpath("preceding-sibling::node()/descendant-or-self::text()"))
    word = "".join(marked.itertext())
    if not word.strip() or not sentence.startswith(before + word):
        return None
    name, first = element.get("id", ""), start + len(before)
    arguments = tuple(
        Argument(each.tag.title(), target, number)
        for each in element.iterchildren("theme", "cause")
        for number, target in enumerate(each.values(), 1)
    )
    flags = [NEGATION] * (element.get("assertion") == "non-exist")
    flags += [SPECULATION] * (element.get("uncertainty", "certain") != "certain")
    trigger = Entity(f"{name}-trigger", kind.get("class", ""), first, first + len(word))
    return Event(name, trigger.type, trigger, arguments, tuple(flags))
