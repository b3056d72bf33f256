"""Joint extraction of nested biomedical events, as spaCy components."""

from .alignment.documents.items import Link
from .collection.collection import Collection
from .errors import InputError, JointEventsError, PipelineError
from .events.formulae.network import global_formula
from .formats.corpora.timeml import read_timeml
from .pipeline.doc_events import Argument, Event, Relation
from .pipeline.doc_links import Alignment, DocLink
from .pipeline.extensions import register_extensions
from .pipeline.loading import add_to, load
from .training.corpora.examples import read_example
from .viewer.rendering import render

register_extensions()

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
