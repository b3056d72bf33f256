"""Joint extraction of nested biomedical events, as spaCy components."""

from .errors import InputError, JointEventsError, PipelineError
from .events.network import global_formula
from .pipeline import factories as _factories  # noqa: F401
from .pipeline.loading import add_to, load
from .pipeline.results import Argument, Event
from .training.examples import read_example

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
