"""`joint-events evaluate`"""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..evaluation.counts import Table, score_events
from ..evaluation.exact import (
    entity_misses,
    relation_misses,
    score_attributes,
    score_entities,
    score_relations,
)
from ..evaluation.mistakes import find_mistakes
from ..formats.files import write_text
from ..formats.standoff.brat_config import find_config, read_config
from ..formats.standoff.corpus import Answers, Corpus, read_answers, read_corpus
from ..formats.standoff.file_sets import files_of
from ..viewer.reports import mistakes_page
from .common import Encoding, complain, format_counts, format_some, note

_FOUND = ("events", "relations")


class RuleSet(str, Enum):
    auto = "auto"
    official = "2009"
    general = "general"


def evaluate(
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="A folder of .txt with .ann, or .a1 and .a2.")
    ],
    predicted: Annotated[Path, typer.Argument(metavar="PRED", help="A folder of .a2 or .ann.")],
    task: Annotated[
        int, typer.Option(min=1, max=3, help="1: events. 2: with sites. 3: negation, speculation.")
    ] = 1,
    strict: Annotated[
        bool, typer.Option("--strict", help="Match spans and nesting exactly.")
    ] = False,
    rules: Annotated[
        RuleSet, typer.Option(help="The shared task's, or those for any schema. auto: by gold.")
    ] = RuleSet.auto,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON in place of a table.")
    ] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the errors as a page to read.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score answers on any schema, by the BioNLP shared task's rules."""
    corpus = read_corpus(gold, encoding, output=predicted)
    answers = read_answers(corpus, predicted)
    problems = [*corpus.problems, *answers.problems]
    for problem in problems:
        complain(problem)
    if not answers.pairs:
        raise typer.Exit(1)
    warnings = _warnings(answers, predicted)
    if corpus.left_out:
        warnings.append(
            f"gold with errors is left out of the scores: {format_some(corpus.left_out)}"
        )
    if corpus.unused:
        warnings.append(f"gold has what is not scored: {format_counts(corpus.unused)}")
    for warning in warnings:
        note(f"warning: {warning}")

    official = None if rules is RuleSet.auto else rules is RuleSet.official
    pairs = [*answers.pairs.values()]
    table = score_events(pairs, task=task, strict=strict, official=official)
    symmetric = _symmetric_types(corpus)
    others = {
        "entities": score_entities(pairs),
        "attributes": score_attributes(pairs),
        "relations": score_relations(pairs, symmetric),
    }
    # An .a2 on its own has gold's entities, so that their score would say nothing.
    tables = [
        each
        for name, each in {"events": table, **others}.items()
        if each.total.gold + each.total.predicted and (answers.have_entities or name in _FOUND)
    ] or [table]
    if as_json:
        documents = {
            "unanswered": answers.unanswered,
            "unreadable": answers.unreadable,
            "left_out": corpus.left_out,
        }
        record = table.to_record() | vars(table.rules) | documents
        print(
            json.dumps(record | {name: each.to_record() for name, each in others.items()}, indent=2)
        )
    else:
        print("\n\n".join(map(format_table, tables)))
    if html:
        mistakes = {name: find_mistakes(*pair, table.rules) for name, pair in answers.pairs.items()}
        misses = {
            name: [
                *(entity_misses(*pair) if answers.have_entities else ()),
                *relation_misses(*pair, symmetric),
            ]
            for name, pair in answers.pairs.items()
        }
        html.parent.mkdir(parents=True, exist_ok=True)
        write_text(html, mistakes_page(tables, mistakes, misses, warnings))
        note(f"Wrote {html}")
    if problems:
        raise typer.Exit(1)


def _symmetric_types(gold: Corpus) -> frozenset[str]:
    documents = gold.documents.values()
    starred = frozenset(kind for each in documents for kind in files_of(each).starred)
    try:
        path = find_config(Path(each.origin.path) for each in documents if each.relations)
        return (starred | read_config(path).symmetric_types) if path else starred
    except InputError as error:
        note(f"warning: no declared relation is taken to be symmetric: {error}")
        return starred


def _warnings(answers: Answers, folder: Path) -> list[str]:
    warnings = []
    for names, state in (
        (answers.unanswered, f"have no .a2 or .ann in {folder}"),
        (answers.unreadable, "have an answer with errors"),
    ):
        if names:
            share = f"{len(names)} of {len(answers.pairs)} documents"
            warnings.append(f"{share} {state}, and count as empty answers: {format_some(names)}")
    if answers.without_gold:
        warnings.append(
            f"an answer with no gold is not scored: {format_some(answers.without_gold)}"
        )
    return warnings


def format_table(table: Table) -> str:
    width = max(map(len, table.rows))
    lines = [
        table.title,
        f"{'':{width}}    gold matched  answers matched  recall precision     F1",
    ]
    for kind, row in table.rows.items():
        lines.append(
            f"{kind:{width}} {row.gold:7} {row.gold_matched:7} {row.predicted:8} "
            f"{row.predicted_matched:7} {100 * row.recall:7.2f} {100 * row.precision:9.2f} "
            f"{100 * row.f1:6.2f}"
        )
    return "\n".join(lines)
