"""The `joint-events` command."""

from .align import align
from .check import check
from .common import make_app, run
from .evaluate import evaluate
from .export import export
from .extract import extract
from .train import train
from .view import view

app = make_app("Extract and score nested events, train on your own, and align two documents.")
app.command()(extract)
app.command()(export)
app.command()(view)
app.command()(evaluate)
app.command()(train)
app.command()(check)
app.command()(align)


def main() -> None:
    run(app)
