"""`joint-events check`"""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from ..events.schema import Schema
from ..formats.brat_config import format_config
from ..pipeline.loading import DEFAULT_PIPELINE
from ..training.ceiling import Ceiling, find_ceiling
from .common import Code, format_counts, import_code
from .corpus import (
    BaseName,
    Config,
    Predict,
    SchemaSource,
    count_types,
    load_base,
    read_reporting,
    report_breaches,
    summarise,
)

_EXAMPLES = 3


def check(
    folder: Annotated[
        Path,
        typer.Argument(metavar="CORPUS", help="A folder of .txt with .ann, or with .a1 and .a2."),
    ],
    base: BaseName = DEFAULT_PIPELINE,
    schema: SchemaSource = None,
    predict: Predict = None,
    config: Config = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every event that is out of reach.")
    ] = False,
    code: Code = None,
) -> None:
    """List a corpus's problems, and print its schema and the best recall a model could reach."""
    import_code(code)
    nlp = load_base(base, config).nlp
    corpus = read_reporting(folder, nlp, predict)
    corpus.require_types(predict or ())
    chosen, source = corpus.choose_schema(schema)
    problems = len(corpus.problems) + report_breaches(corpus, chosen)
    print(summarise(folder, corpus), end="\n\n")
    print(f"Schema from {source or 'the corpus'}: {count_types(chosen)}", end="\n\n")
    print(_describe(chosen))
    if any(annotation.events for annotation in corpus.annotations):
        _print_ceiling(find_ceiling(corpus, chosen, nlp), None if everything else _EXAMPLES)
    else:
        print("There are no events to train on.")
    print(f"\nErrors: {problems:,}. Texts with no annotation: {len(corpus.unannotated):,}")
    if problems:
        raise typer.Exit(1)


def _describe(schema: Schema) -> str:
    """An annotation.conf, with what that can't say as comments."""
    nesting = [t for t in schema.event_types if any(schema.nests(t, r) for r in schema.roles)]
    notes = {"Predicted entities": schema.site_types, "Types that nest": nesting}
    comments = [f"# {name}: {', '.join(types) or 'none'}\n" for name, types in notes.items()]
    return "".join([*comments, format_config(schema, exact=True)])


def _print_ceiling(ceiling: Ceiling, examples: int | None) -> None:
    reached = f"{ceiling.events - len(ceiling.losses):,} of {ceiling.events:,} distinct events"
    print(f"Best recall, with entities given: {100 * ceiling.recall:.1f}% ({reached})")
    places = defaultdict(list)
    for loss in ceiling.losses:
        places[loss.cause].append(f"{loss.path}:{loss.line}")
    for reason, own in sorted(places.items(), key=lambda item: -len(item[1])):
        print(f"{len(own):7,}  {reason}", *own[:examples], sep="\n" + 11 * " ")
    if ceiling.inside_tokens:
        print(f"Not on token boundaries: {format_counts(ceiling.inside_tokens)}")
