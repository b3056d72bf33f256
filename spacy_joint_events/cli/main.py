"""The `joint-events` command. A subcommand's module is imported only when it is run."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from .common import make_app, run

# Each is the function of its name in this module of `cli`, and has this line in the help.
_COMMANDS = {
    "extract": ("extract", "Extract events, with the entities that the input gives."),
    "export": ("export", "Turn extracted events into signed edges, with the evidence."),
    "view": ("view", "Draw events over their text, as one HTML page."),
    "evaluate": ("evaluate", "Score answers on any schema, by the BioNLP shared task's rules."),
    "train": ("train", "Train an extractor and an entity recogniser on your own corpus."),
    "check": ("train", "List a corpus's problems, and print its schema."),
    "align": ("align", "Say which events and entities of two documents are the same."),
    "link": ("link", "Add documents to a store, and link them into stories or findings."),
    "search": ("search", "Ask a store what acts on what, and where it says so."),
    "serve": ("serve", "Explore a store in the browser."),
}


class _LazyCommands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module = import_module(f".{_COMMANDS[name][0]}", __package__)
        single = make_app("")
        single.command(name, help=getattr(module, name).__doc__)(getattr(module, name))
        return typer.main.get_command(single)

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _LazyGroup(TyperGroup):
    commands: Any

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _LazyCommands()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return self.commands[cmd_name] if cmd_name in _COMMANDS else None

    def format_help(self, ctx: Any, formatter: Any) -> None:
        lines = {name: TyperCommand(name, help=line) for name, (_, line) in _COMMANDS.items()}
        listing: Any = {"commands": lines, "rich_markup_mode": self.rich_markup_mode}
        TyperGroup(help=self.help, **listing).format_help(ctx, formatter)


app = make_app("Extract and score nested events, train on your own, and link and search documents.")
app.callback(cls=_LazyGroup)(lambda: None)


def main() -> None:
    run(app)
