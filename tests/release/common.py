"""What the tests share with make.py. Like them, it uses only the public surface."""

import io
import json
import runpy
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

HERE = Path(__file__).parent
INPUTS, STORED = HERE / "inputs", HERE / "stored"

# Runs of `extract`: the arguments, and the shards and documents that its stopped copy has finished.
RUNS = {
    "texts": ("inputs/texts --format jsonl --shard-size 1", 2, 2),
    "pubmed": ("inputs/pubmed.xml --shard-size 2", 2, 3),
    "pubtator": ("inputs/pubtator.txt --format parquet --shard-size 2", 1, 2),
    "brat": ("inputs/brat --format brat --shard-size 1", 2, 2),
    "notes": ("inputs/notes.jsonl --shard-size 2", 2, 3),
}
# The inputs of the store of findings: records that it took as they are, and texts that it read.
PAPERS = "finished/pubmed", "finished/pubtator", "inputs/texts/a.txt", "inputs/brat/c.txt"
HARBOUR = "The storm delayed the sale of the Dorado. Eva Falk will sell the Aurora."


def joint_events(*arguments):
    """Run the command in this process."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["joint-events", *map(str, arguments)]),
        mock.patch.object(warnings, "formatwarning", warnings.formatwarning),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            runpy.run_module("spacy_joint_events", run_name="__main__")
            status = 0
        except SystemExit as stop:
            status = stop.code
    return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())


def extract(run, output, *more):
    return joint_events("extract", *RUNS[run][0].split(), *more, "-o", output)


def describe(doc):
    """All that a user can read off a Doc, as JSON has it."""
    events = [
        {"id": e.id, "event": repr(e), "start": e.trigger.start_char, "score": e.score}
        for e in doc._.events
    ]
    links = [
        [k.kind, [span.text for span in k.spans], k.other_doc, [*k.other_texts], k.score]
        for k in doc._.links
    ]
    entities = [[span.text, span.label_] for span in doc._.event_entities]
    return {"id": doc._.doc_id, "entities": entities, "events": events, "links": links}


def read_lines(text):
    return [json.loads(line) for line in text.splitlines()]
