"""The `joint-events` command."""

from .align import align
from .common import make_app, run
from .evaluate import evaluate
from .export import export
from .extract import extract
from .link import link
from .train import check, train
from .view import view

app = make_app("Extract and score nested events, train on your own, and align and link documents.")
app.command()(extract)
app.command()(export)
app.command()(view)
app.command()(evaluate)
app.command()(train)
app.command()(check)
app.command()(align)
app.command()(link)


def main() -> None:
    run(app)
