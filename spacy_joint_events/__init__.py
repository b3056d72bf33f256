"""Joint extraction of nested biomedical events, as spaCy components.

Importing this package imports neither spaCy nor the models: each name is fetched on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, JointEventsError, PipelineError
from .pipeline.extensions import register_with_spacy

if TYPE_CHECKING:
    from .alignment.documents.items import Link
    from .collection.collection import Collection
    from .events.formulae.network import global_formula
    from .formats.corpora.timeml import read_timeml
    from .pipeline.doc_events import Argument, Event, Relation
    from .pipeline.doc_links import Alignment, DocLink
    from .pipeline.loading import add_to, load
    from .training.corpora.examples import read_example
    from .viewer.rendering import render

_MODULES = {
    "Alignment": ".pipeline.doc_links",
    "Argument": ".pipeline.doc_events",
    "Collection": ".collection.collection",
    "DocLink": ".pipeline.doc_links",
    "Event": ".pipeline.doc_events",
    "Link": ".alignment.documents.items",
    "Relation": ".pipeline.doc_events",
    "add_to": ".pipeline.loading",
    "global_formula": ".events.formulae.network",
    "load": ".pipeline.loading",
    "read_example": ".training.corpora.examples",
    "read_timeml": ".formats.corpora.timeml",
    "render": ".viewer.rendering",
}

__all__ = [
    "Alignment",
    "Argument",
    "Collection",
    "DocLink",
    "Event",
    "InputError",
    "JointEventsError",
    "Link",
    "PipelineError",
    "Relation",
    "add_to",
    "global_formula",
    "load",
    "read_example",
    "read_timeml",
    "render",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_MODULES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})


register_with_spacy()
