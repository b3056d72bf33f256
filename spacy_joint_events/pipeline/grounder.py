"""The component that gives entities their database ids."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..biology.entity_types import standard_type
from ..biology.names.grounding import ground
from ..biology.names.lexicon import Concept, Lexicon, bundled_lexicon
from ..biology.names.own_names import own_lexicon, with_own_names
from ..data.document import Entity
from ..errors import check_version
from ..formats.lexicon_table import read_lexicon
from .recogniser import all_spans, are_recognised, span_db_ids, store_recognised
from .saving import SavedAsFiles
from .storage import get_annotation, get_recognised, get_standoff, set_grounded, text_of

_FORMAT = 1
_FILE = "lexicon.json"


class EntityGrounder(SavedAsFiles):
    """It grounds all the entities that a Doc has by then, whoever found them."""

    file_names = (_FILE,)

    def __init__(self, name: str, *, entity_labels: Mapping[str, str]) -> None:
        self.name, self.entity_labels = name, dict(entity_labels)
        self._rows: list[tuple[str, Concept]] = []
        self._own: Lexicon | None = None
        bundled_lexicon().indexed()  # Now, so that processes which are forked later share it.

    def add_lexicon(self, path: Path | str, encoding: str | None = None) -> None:
        """Its names come before the bundled ones, and are saved with the pipeline."""
        self._take([*self._rows, *read_lexicon(Path(path), encoding)])

    def __call__(self, doc: Doc) -> Doc:
        text, recognised = text_of(doc), get_recognised(doc)
        if self._own and recognised is not None and are_recognised(doc, _span_entities(doc)):
            store_recognised(doc, with_own_names(text, recognised, self._own))
        set_grounded(doc, ground(text, self._entities(doc), bundled_lexicon(), self._own))
        return doc

    def _entities(self, doc: Doc) -> list[Entity]:
        """Each span once for each type, with the ids that any of its sources gives."""
        extracted = get_annotation(doc)
        every = [*(get_standoff(doc) or ()), *_span_entities(doc), *(get_recognised(doc) or ())]
        distinct: dict[tuple[int, int, str], Entity] = {}
        for entity in [*every, *(extracted.entities if extracted else ())]:
            kind = standard_type(self.entity_labels.get(entity.type, entity.type))
            key = entity.start, entity.end, kind
            if key not in distinct or (entity.db_ids and not distinct[key].db_ids):
                distinct[key] = entity
        return [
            replace(entity, type=kind, given_type=entity.given_type or entity.type)
            for (_, _, kind), entity in distinct.items()
        ]

    def _take(self, rows: list[tuple[str, Concept]]) -> None:
        self._rows, self._own = rows, own_lexicon(rows, bundled_lexicon()) if rows else None

    def _files(self) -> dict[str, bytes]:
        rows = [[text, *concept] for text, concept in self._rows]
        return {_FILE: srsly.json_dumps({"format": _FORMAT, "rows": rows}).encode()}

    def _restore(self, files: Mapping[str, bytes]) -> "EntityGrounder":
        stored = srsly.json_loads(files[_FILE])
        check_version(stored["format"], _FORMAT, f"The lexicon of {self.name}")
        self._take([(t, Concept(kind, name, tuple(ids))) for t, kind, name, ids in stored["rows"]])
        return self


def _span_entities(doc: Doc) -> list[Entity]:
    return [
        Entity("", span.label_, span.start_char, span.end_char, tuple(span_db_ids(span)))
        for span in all_spans(doc)
    ]
