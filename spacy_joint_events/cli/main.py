"""The `joint-events` command."""

from .align import align
from .common import make_app, run
from .evaluate import evaluate
from .extract import extract

app = make_app("Extract nested biomedical events and score them, and align two documents.")
app.command()(extract)
app.command()(evaluate)
app.command()(align)


def main() -> None:
    run(app)
