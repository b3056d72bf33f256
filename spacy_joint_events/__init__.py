"""Joint extraction of nested biomedical events, as spaCy components."""

from .alignment.items import Link
from .collection.collection import Collection
from .errors import InputError, JointEventsError, PipelineError
from .events.network import global_formula
from .formats.timeml import read_timeml
from .pipeline.extensions import register_extensions
from .pipeline.links import Alignment, DocLink
from .pipeline.loading import add_to, load
from .pipeline.results import Argument, Event
from .training.examples import read_example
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
    "add_to",
    "global_formula",
    "load",
    "read_example",
    "read_timeml",
    "render",
]
