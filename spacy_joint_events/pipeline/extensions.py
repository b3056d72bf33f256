"""The extensions that results are read from, and input is put in.

Whoever has imported both this package and spaCy has them, so that saved Docs can be read without
a pipeline. This module imports nothing heavy, since some commands have no use for spaCy.
"""

import sys
import warnings
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# The class and name of each, and the module and name of its getter.
_COMPUTED = (
    ("Doc", "events", "doc_events", "events_in"),
    ("Span", "events", "doc_events", "events_in"),
    ("Doc", "relations", "doc_events", "relations_in"),
    ("Span", "relations", "doc_events", "relations_in"),
    ("Span", "db_ids", "recogniser", "db_ids"),
    ("Span", "entity_attributes", "doc_events", "entity_attributes"),
    ("Doc", "event_entities", "doc_events", "event_entities"),
    ("Doc", "inexact_sentences", "doc_events", "inexact_sentences"),
    ("Doc", "links", "doc_links", "doc_links"),
    ("Span", "links", "doc_links", "span_links"),
)
_PLAIN = ("standoff", "realignment", "doc_id", "predicates", "arguments", "temporal_relations")


def register_with_spacy() -> None:
    """Now if spaCy has been imported, and else as soon as it is."""
    if "spacy" in sys.modules:
        register_extensions()
    else:
        sys.meta_path.insert(0, _SpacyWatcher())


def register_extensions() -> None:
    tokens = import_module("spacy.tokens")
    extensions: list[tuple[str, str, dict[str, Any]]] = [
        (owner, name, {"getter": partial(_get, *getter)}) for owner, name, *getter in _COMPUTED
    ]
    extensions += [("Doc", name, {"default": None}) for name in _PLAIN]
    for owner, name, options in extensions:
        if getattr(tokens, owner).has_extension(name):
            warnings.warn(f"spacy-joint-events replaces {owner}._.{name}.", stacklevel=3)
        getattr(tokens, owner).set_extension(name, force=True, **options)


def _get(module: str, getter: str, doc_or_span: Any) -> Any:
    # Late, because it may be the getter's own module that is importing spaCy.
    return getattr(import_module(f"{__package__}.{module}"), getter)(doc_or_span)


class _SpacyWatcher:
    """A finder that leaves the finding to the others. wrapt's takes a tenth of spaCy's import."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name != "spacy":
            return None
        others = (each for each in sys.meta_path if not isinstance(each, _SpacyWatcher))
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        if spec is None:
            return None
        loader: Any = spec.loader

        def exec_module(module: ModuleType) -> None:
            del loader.exec_module
            loader.exec_module(module)
            sys.meta_path.remove(self)
            register_extensions()

        loader.exec_module = exec_module
        return spec
