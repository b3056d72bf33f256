"""`joint-events evaluate`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..evaluation.counts import Table, score_events
from ..formats.files import require_folder
from ..formats.folders import document_names, find_texts
from ..formats.standoff import event_files, read_annotated, read_answer
from .common import complain, note


def evaluate(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A folder of .txt, .a1 and .a2.")],
    predicted: Annotated[Path, typer.Argument(metavar="PRED", help="A folder of .a2 answers.")],
    task: Annotated[
        int, typer.Option(min=1, max=3, help="1: events. 2: with sites. 3: negation, speculation.")
    ] = 1,
    strict: Annotated[
        bool, typer.Option("--strict", help="Match spans and nesting exactly.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON in place of a table.")
    ] = False,
) -> None:
    """Score answers by the BioNLP shared task's rules. An .a1 in PRED holds found entities."""
    texts = find_texts([gold])
    require_folder(predicted)
    pairs, unanswered = [], []
    for name, text in zip(document_names(texts), texts, strict=True):
        try:
            document = read_annotated(text)
            if not (files := event_files(predicted / f"{name}.txt")):
                unanswered.append(name)
            pairs.append((document.annotation, read_answer(document, files)))
        except InputError as error:
            complain(error)
    if len(pairs) < len(texts):
        raise typer.Exit(1)
    if unanswered:
        note(
            f"warning: {len(unanswered)} of {len(texts)} documents have no .a2 in {predicted}, and "
            f"count as empty answers. The first is {unanswered[0]}"
        )

    table = score_events(pairs, task=task, strict=strict)
    if as_json:
        types = {kind: counts.to_record() for kind, counts in table.rows.items()}
        details = {**vars(table.rules), "unanswered": unanswered, "types": types}
        print(json.dumps(table.total.to_record() | details, indent=2))
    else:
        print(format_table(table))


def format_table(table: Table) -> str:
    rules = table.rules
    matching = "strict" if rules.strict else "approximate span and recursive"
    caveat = "" if rules.official else ". Another schema than 2009's: generalised, unofficial rules"
    width = max(map(len, table.rows))
    lines = [
        f"Task {rules.task}, {matching} matching{caveat}",
        f"{'':{width}}    gold matched  answers matched  recall precision     F1",
    ]
    for kind, row in table.rows.items():
        lines.append(
            f"{kind:{width}} {row.gold:7} {row.gold_matched:7} {row.predicted:8} "
            f"{row.predicted_matched:7} {100 * row.recall:7.2f} {100 * row.precision:9.2f} "
            f"{100 * row.f1:6.2f}"
        )
    return "\n".join(lines)
