"""Joint extraction of nested biomedical events, as spaCy components."""

from .errors import InputError, JointEventsError, PipelineError
from .events.network import global_formula
from .pipeline.loading import add_to, load
from .pipeline.results import Argument, Event, register_extensions
from .training.examples import read_example

register_extensions()

__all__ = [
    "Argument",
    "Event",
    "InputError",
    "JointEventsError",
    "PipelineError",
    "add_to",
    "global_formula",
    "load",
    "read_example",
]
