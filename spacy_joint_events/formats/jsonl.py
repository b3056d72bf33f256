"""One JSON line for each document."""

import json
from typing import Any

from ..events.annotation import Annotation, EventRecord, Mention, split_modification
from .names import NEGATION, SPECULATION


def format_line(name: str, annotation: Annotation) -> str:
    def span(mention: Mention) -> dict[str, Any]:
        return {"start": mention.start, "end": mention.end, "text": annotation.quote(mention)}

    record: dict[str, Any] = {
        "id": name,
        "text": annotation.text,
        "entities": [
            {"id": mention.id, "type": mention.type, **span(mention)}
            for mention in [*annotation.entities, *annotation.sites]
        ],
        "events": [
            {
                "id": event.id,
                "type": event.type,
                "trigger": span(event.trigger),
                "arguments": [{"role": f.role, "target": f.target} for f in event.arguments],
                "negated": NEGATION in event.modifications,
                "speculated": SPECULATION in event.modifications,
                **_attributes(event),
                "score": event.score,
            }
            for event in annotation.events
        ],
    }
    if annotation.inexact:
        record["inexact"] = [{"start": start, "end": end} for start, end in annotation.inexact]
    line = json.dumps(record, ensure_ascii=False)
    # JSON allows these raw, but many readers take them for line ends.
    return line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}) + "\n"


def _attributes(event: EventRecord) -> dict[str, Any]:
    """Those of another schema than the shared task's, if the event has any."""
    others = (
        split_modification(m) for m in event.modifications if m not in (NEGATION, SPECULATION)
    )
    attributes = {name: value or True for name, value in others}
    return {"attributes": attributes} if attributes else {}
