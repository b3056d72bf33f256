"""The `joint-events` command."""

from .common import make_app, run
from .evaluate import evaluate
from .extract import extract

app = make_app("Extract nested biomedical events, and score them.")
app.command()(extract)
app.command()(evaluate)


def main() -> None:
    run(app)
