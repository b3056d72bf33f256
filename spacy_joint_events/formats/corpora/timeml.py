"""TimeML: a text with its events, and the temporal links between them."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from ...alignment.documents.items import Item
from ...alignment.documents.temporal_order import (
    AFTER,
    BEFORE,
    INCLUDES,
    IS_INCLUDED,
    SIMULTANEOUS,
    TemporalRelation,
)
from ...errors import InputError
from ..files import read_xml

RELATIONS = {
    **dict.fromkeys(("BEFORE", "IBEFORE"), BEFORE),
    **dict.fromkeys(("AFTER", "IAFTER"), AFTER),
    **dict.fromkeys(("INCLUDES", "BEGUN_BY", "ENDED_BY", "DURING_INV"), INCLUDES),
    **dict.fromkeys(("IS_INCLUDED", "BEGINS", "ENDS", "DURING"), IS_INCLUDED),
    **dict.fromkeys(("SIMULTANEOUS", "IDENTITY"), SIMULTANEOUS),
}


@dataclass(frozen=True)
class TimeML:
    """Events are named by their instance ids. Links to times, and vague ones, are left out."""

    text: str
    events: list[Item]
    relations: list[TemporalRelation]


def read_timeml(path: Path) -> TimeML:
    root = read_xml(path)
    if root.tag != "TimeML":
        raise InputError(path, f"the root element is {root.tag}, not TimeML")
    text, spans = "", {}

    def walk(element: Element) -> None:
        nonlocal text
        start, text = len(text), text + (element.text or "")
        for child in element:
            walk(child)
            text += child.tail or ""
        if element.tag == "EVENT" and start < len(text):
            spans[element.get("eid")] = start, len(text)

    walk(next(root.iter("TEXT"), root))
    events = {
        instance.get("eiid", ""): spans[instance.get("eventID")]
        for instance in root.iter("MAKEINSTANCE")
        if instance.get("eventID") in spans
    }
    relations = []
    for each in root.iter("TLINK"):
        source, target = each.get("eventInstanceID", ""), each.get("relatedToEventInstance", "")
        if source in events and target in events and each.get("relType") in RELATIONS:
            relations.append(TemporalRelation(source, target, RELATIONS[each.attrib["relType"]]))
    return TimeML(text, [Item(name, (span,)) for name, span in events.items()], relations)
