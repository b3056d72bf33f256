"""Pointing at an event fades all that is not part of it. CSS does that, with no script.

The element that is pointed at has the class `onN`, and those that stay have `inN`.
"""

from collections import defaultdict
from collections.abc import Iterable

from ..data.document import Event
from ..data.nesting import Sentence, outermost
from .tags import Tag, Wire, make_tags

_MOST = 60


class Focus:
    def __init__(self, sentence: Sentence) -> None:
        document = sentence.document
        self.tags = make_tags(sentence)
        self.events = outermost(sentence.events)
        self._classes: dict[object, dict[str, None]] = defaultdict(dict)
        groups: list[tuple[object, list[Event]]] = [(event, [event]) for event in self.events]
        for tag in dict.fromkeys(self.tags[event] for event in sentence.events):
            groups.append((tag, [item for item in tag.items if isinstance(item, Event)]))
        self.count = min(len(groups), _MOST)
        for number, (pointed, events) in enumerate(groups[:_MOST]):
            self._classes[pointed][f"on{number}"] = None
            for part in (part for event in events for part in document.parts_of(event)):
                arguments = document.arguments_of(part) if isinstance(part, Event) else ()
                arcs = [(self.tags[part], role, self.tags[target]) for role, target in arguments]
                for element in [self.tags[part], *arcs]:
                    self._classes[element][f"in{number}"] = None

    def of_event(self, event: Event) -> str:
        return " ".join(self._classes[event])

    def of_tag(self, tag: Tag) -> str:
        return " ".join(self._classes[tag])

    def of_arcs(self, wire: Wire, targets: Iterable[Tag]) -> str:
        arcs = (self._classes[wire.source, wire.role, target] for target in targets)
        return " ".join(dict.fromkeys(name for arc in arcs for name in arc))


def focus_style(count: int) -> str:
    return "".join(
        f".joint-events figure:has(.on{n}:hover) g:not(.in{n}){{opacity:.12}}" for n in range(count)
    )
