"""The public surface as a set of lines, so that additions can be told from removals."""

import dataclasses
import inspect
import json
import runpy
import warnings
from enum import EnumMeta
from importlib.metadata import distribution
from typing import get_args, get_type_hints
from unittest import mock

import spacy
import typer
from spacy.tokens import Doc, Span

import spacy_joint_events
import spacy_joint_events.logic

from .common import STORED, joint_events

PROGRAMS = (
    "spacy_joint_events",
    "spacy_joint_events.cli.project",
    "spacy_joint_events.cli.project_aligner",
)
# The methods of components that the docs describe, beyond those of every spaCy pipe.
METHODS = {
    "standoff_realigner": ["carry_parse"],
    "named_parser": ["initialize"],
    "entity_recogniser": ["initialize"],
    "cross_doc_aligner": ["align", "document"],
}
# Users are handed these, and never make one.
NEVER_CALLED = {"World", "Clause"}


def surface():
    return {*_python(), *_registered(), *_components(), *_extensions(), *_commands(), *_columns()}


def _python():
    for module in (spacy_joint_events, spacy_joint_events.logic):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if inspect.isclass(value):
                yield from _members(path, value)
            if name not in NEVER_CALLED:
                yield from _parameters(path, value)


def _members(path, owner):
    own = [base for base in owner.__mro__ if base.__module__.startswith("spacy_joint_events")]
    for base in owner.__mro__[1:-1]:
        if base not in own or base.__name__ in spacy_joint_events.__all__:
            yield f"{path} is a {base.__name__}"
    names = {name for base in own for name in vars(base)} | {*getattr(owner, "_fields", ())}
    if dataclasses.is_dataclass(owner):
        names |= {field.name for field in dataclasses.fields(owner)}
    protocols = {"__len__", "__contains__", "__getitem__", "__enter__", "__exit__"}
    for name in names:
        if name in protocols or not name.startswith("_"):
            yield f"{path}.{name}"
        if not name.startswith("_") and inspect.isroutine(member := getattr(owner, name, None)):
            yield from _parameters(f"{path}.{name}", member)


def _parameters(path, function):
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:  # An exception that takes its constructor from Python.
        return
    required = []
    for place, each in enumerate(p for name, p in parameters.items() if name != "self"):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{path}({'*' if each.kind is each.VAR_POSITIONAL else '**'})"
            continue
        yield f"{path}({each.name})"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{path}({each.name}) is argument {place + 1}"
        if each.default is each.empty:
            required.append(each.name)
        elif isinstance(each.default, str | int | float | None):
            yield f"{path}({each.name}={each.default!r})"
    yield f"{path} requires only ({', '.join(required)})"


def _registered():
    for point in distribution("spacy-joint-events").entry_points:
        function = point.load()
        yield f"{point.group} {point.name}"
        if point.group not in ("console_scripts", "spacy_factories"):
            yield from _parameters(f"{point.group} {point.name}", function)


def _components():
    nlp = spacy.blank("en")
    for point in distribution("spacy-joint-events").entry_points.select(group="spacy_factories"):
        meta, pipe = nlp.get_factory_meta(point.name), nlp.create_pipe(point.name)
        for name, value in meta.default_config.items():
            yield f"factory {point.name}: {name} = {json.dumps(value, sort_keys=True)}"
        yield from (f"factory {point.name} assigns {name}" for name in meta.assigns)
        yield from (f"factory {point.name} scores {name}" for name in meta.scores)
        for name in METHODS.get(point.name, ()):
            yield from _parameters(f"{point.name}.{name}", getattr(pipe, name))


def _extensions():
    for owner, instance in ((Doc, doc := spacy.blank("en")("text")), (Span, doc[:])):
        yield from (f"{owner.__name__}._.{n}" for n in dir(instance._) if owner.has_extension(n))


def _commands():
    for program in PROGRAMS:
        for name, command in _command_group(program).commands.items():
            path = f"python -m {program} {name}"
            yield path
            arguments = [each for each in command.params if each.param_type_name == "argument"]
            yield f"{path} takes {len(arguments)} arguments"
            for option in (each for each in command.params if each not in arguments):
                flag, default = option.opts[0], getattr(option.default, "value", option.default)
                yield from (f"{path} {each}" for each in [*option.opts, *option.secondary_opts])
                yield from (f"{path} {flag} {c}" for c in _choices(command, option))
                if default is not None and isinstance(default, str | int | float):
                    yield f"{path} {flag} defaults to {default}"


def _choices(command, option):
    hint = get_type_hints(command.callback)[option.name]
    kinds = (kind for kind in (hint, *get_args(hint)) if isinstance(kind, EnumMeta))
    return [choice.value for kind in kinds for choice in kind]


def _command_group(program):
    """Run the program as far as the call of its Typer app."""
    with (
        mock.patch.object(typer.Typer, "__call__", autospec=True) as call,
        mock.patch.object(warnings, "formatwarning", warnings.formatwarning),
        warnings.catch_warnings(),
    ):
        # Another test may have imported the module, which runpy remarks on.
        warnings.simplefilter("ignore", RuntimeWarning)
        runpy.run_module(program, run_name="__main__")
    return typer.main.get_command(call.call_args.args[0])


def _columns():
    for options in ([], ["--merge"]):
        table = joint_events("export", STORED / "finished" / "texts", *options).out
        for name in table.splitlines()[0].split("\t"):
            yield " ".join(["export", *options, "has the column", name])
