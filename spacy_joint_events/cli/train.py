"""`joint-events check` and `joint-events train`, which read a corpus in the same way."""

import json
import warnings
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.cli._util import show_validation_error
from spacy.language import Language
from spacy.util import load_config

from ..data.document import split_modification
from ..data.schema import Schema
from ..errors import InputError
from ..evaluation.counts import Table, score_events
from ..evaluation.exact import Pairs, score_attributes, score_entities, score_relations
from ..formats.files import writing_to
from ..formats.standoff.brat_config import Usage, format_config
from ..pipeline.loading import DEFAULT_PIPELINE
from ..training.corpora.own_corpus import OwnCorpus
from ..training.events.ceiling import Recall, find_ceiling
from ..training.events.entities import count_unreachable
from ..training.events.own_model import EPOCHS, EXTRACTOR, Base, Run, require_replaceable
from .common import Code, Encoding, complain, format_counts, import_code, note
from .evaluate import format_table

BaseName = Annotated[
    str, typer.Option(metavar="NAME", help="The pipeline that parses, such as en_core_web_md.")
]
SchemaSource = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="An annotation.conf, or 'corpus'. The default is the one brat would use, if any.",
    ),
]
Predict = Annotated[
    list[str] | None,
    typer.Option(metavar="TYPE", help="An entity type to find with the events. May be repeated."),
]
Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A spaCy config with settings for the extractor."),
]

NoRecogniser = Annotated[
    bool,
    typer.Option("--no-recogniser", help="Train no entity recogniser: entities will be given."),
]


def load_base(name: str, config: Path | None) -> tuple[Base, dict[str, Any]]:
    """With an untrained extractor at its end, and the config's settings for that."""
    settings = {}
    with show_validation_error(config):
        if config:
            if not config.is_file():
                raise InputError(config, "no such file")
            settings = load_config(config, interpolate=True).get("components", {}).get(EXTRACTOR)
            if settings is None:
                raise InputError(config, f"no section [components.{EXTRACTOR}]")
            settings.pop("factory", None)
        base = Base.load(name)
        base.nlp.add_pipe(EXTRACTOR, config=settings)
    return base, settings


def read_reporting(
    folder: Path, nlp: Language, predict: list[str] | None, encoding: str | None
) -> OwnCorpus:
    corpus = OwnCorpus.read(folder, nlp, predict or (), encoding)
    for problem in corpus.problems:
        complain(problem)
    for bare in corpus.unannotated:
        note(f"warning: {bare}")
    return corpus


def report_breaches(corpus: OwnCorpus, schema: Schema) -> int:
    breaches = list(corpus.breaches(schema))
    for breach in breaches:
        complain(breach)
    return len(breaches)


def summarise(folder: Path, corpus: OwnCorpus) -> str:
    annotations = corpus.documents
    counts = {
        "documents": len(annotations),
        "entities": sum(len(each.entities) + len(each.sites) for each in annotations),
        "events": sum(len(each.events) for each in annotations),
    }
    if relations := sum(len(each.relations) for each in annotations):
        counts["relations"] = relations
    lines = [f"{folder}: {format_counts(counts)}"]
    if corpus.left_out:
        lines.append(f"Left out: documents {len(corpus.left_out):,}")
    if corpus.unused:
        lines.append(f"Not learned: {format_counts(corpus.unused)}")
    return "\n".join(lines)


def count_types(schema: Schema) -> str:
    counts = {
        "event types": schema.event_types,
        "roles": schema.roles,
        "given entity types": schema.entity_types,
        "predicted entity types": schema.site_types,
        "attributes": schema.modifications,
    }
    if schema.relations:
        counts["relation types"] = schema.relation_types
    return format_counts({name: len(names) for name, names in counts.items()})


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
        bool, typer.Option("--all", help="List all that is out of reach.")
    ] = False,
    no_recogniser: NoRecogniser = False,
    code: Code = None,
    encoding: Encoding = None,
) -> None:
    """List a corpus's problems, and print its schema and the best recall a model could reach."""
    import_code(code)
    nlp = load_base(base, config)[0].nlp
    corpus = read_reporting(folder, nlp, predict, encoding)
    corpus.require_types(predict or ())
    chosen, source = corpus.choose_schema(schema)
    problems = len(corpus.problems) + report_breaches(corpus, chosen)
    print(summarise(folder, corpus), end="\n\n")
    print(f"Schema from {source or 'the corpus'}: {count_types(chosen)}", end="\n\n")
    print(_describe(chosen, corpus))
    corpus.require_something(folder, recogniser=not no_recogniser)
    if not no_recogniser:
        _print_recogniser_recall(corpus)
    if corpus.has_structure:
        ceiling, examples = find_ceiling(corpus, chosen, nlp), None if everything else _EXAMPLES
        _print_recall(ceiling.events, "events", examples)
        _print_recall(ceiling.relations, "relations", examples)
        if ceiling.inside_tokens:
            print(f"Not on token boundaries: {format_counts(ceiling.inside_tokens)}")
    else:
        print("There are only entities, so `train` gives a recogniser.")
    print(f"\nErrors: {problems:,}. Texts with no annotation: {len(corpus.unannotated):,}")
    if problems:
        raise typer.Exit(1)


def _describe(schema: Schema, corpus: OwnCorpus) -> str:
    """An annotation.conf, with what that can't say as comments."""
    nesting = [t for t in schema.event_types if any(schema.nests(t, r) for r in schema.roles)]
    notes = {"Predicted entities": schema.site_types, "Types that nest": nesting}
    comments = [f"# {name}: {', '.join(types) or 'none'}\n" for name, types in notes.items()]
    usage = Usage()
    for entity in (each for document in corpus.documents for each in document.entities):
        for name, value in map(split_modification, entity.attributes):
            usage.attributes[name]["Arg"].add(entity.type)
            if value:
                usage.attributes[name]["Value"].add(value.replace(" ", "_"))
    return "".join([*comments, format_config(schema, exact=True, usage=usage)])


def _print_recogniser_recall(corpus: OwnCorpus) -> None:
    if total := sum(len(each.entities) for each in corpus.documents):
        lost = count_unreachable(corpus.documents)
        reached = f"{total - lost:,} of {total:,} entities"
        print(f"Best recall of the recogniser: {100 * (1 - lost / total):.1f}% ({reached})")
        if lost:
            print(f"{lost:7,}  it ends amid letters or digits, or crosses the end of a sentence")


def _print_recall(recall: Recall, sort: str, examples: int | None) -> None:
    if not recall.total:
        return
    reached = f"{recall.total - len(recall.losses):,} of {recall.total:,} distinct {sort}"
    print(f"Best recall, with entities given: {100 * recall.share:.1f}% ({reached})")
    places = defaultdict(list)
    for loss in recall.losses:
        places[loss.cause].append(f"{loss.path}:{loss.line}")
    for reason, own in sorted(places.items(), key=lambda item: -len(item[1])):
        print(f"{len(own):7,}  {reason}", *own[:examples], sep="\n" + 11 * " ")


def train(
    context: typer.Context,
    train: Annotated[
        Path,
        typer.Argument(metavar="TRAIN", help="A folder of .txt with .ann, or with .a1 and .a2."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="A folder for the pipeline.")
    ],
    dev: Annotated[
        str | None,  # No Path, since project.yml passes "" for none.
        typer.Option("--dev", metavar="DEV", help="Chooses the epoch, in place of part of TRAIN."),
    ] = None,
    base: BaseName = DEFAULT_PIPELINE,
    schema: SchemaSource = None,
    predict: Predict = None,
    config: Config = None,
    epochs: Annotated[
        int, typer.Option(min=1, help="At most so many. If you give it, for the recogniser too.")
    ] = EPOCHS,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    no_recogniser: NoRecogniser = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the held-out scores as JSON in place of tables.")
    ] = False,
    code: Code = None,
    encoding: Encoding = None,
) -> None:
    """Train an extractor and an entity recogniser on your own corpus and schema."""
    require_replaceable(output)
    import_code(code)
    loaded, settings = load_base(base, config)
    corpus = _read(train, loaded.nlp, predict, encoding)
    corpus.require_something(train, recogniser=not no_recogniser)
    corpus.require_types(predict or ())
    held_out = _read(Path(dev), loaded.nlp, predict, encoding) if dev else None
    if dev and held_out:
        held_out.require_something(Path(dev))
        corpus = _apart_from(held_out, corpus)
    chosen, source = corpus.choose_schema(schema)
    breaches = report_breaches(corpus, chosen)
    note(f"Schema from {source or 'the corpus'}: {count_types(chosen)}")

    # The recogniser has a default of its own.
    is_given = getattr(context.get_parameter_source("epochs"), "name", "") == "COMMANDLINE"
    run = Run(loaded, chosen, epochs if is_given else None, seed, note)
    run.choose_settings(corpus.documents, settings)
    parts = corpus.documents, held_out.documents if held_out else None
    with warnings.catch_warnings():
        # Each such type has been reported, with its line.
        warnings.filterwarnings("ignore", "The extractor learns nothing of")
        extracted = run.fit_extractor(*parts)
    recognised = [] if no_recogniser else run.fit_recogniser(*parts)
    with writing_to(output):
        run.save(output)
    _print_scores(extracted, recognised, chosen, as_json)
    problems = len(corpus.problems) + breaches + (len(held_out.problems) if held_out else 0)
    note(f"Wrote {output}" + (f", despite the errors above: {problems}" if problems else ""))
    if problems:
        raise typer.Exit(1)


def _print_scores(extracted: Pairs, recognised: Pairs, schema: Schema, as_json: bool) -> None:
    """On the held-out documents. Events and relations are found from gold's entities."""
    events = score_events(extracted) if extracted else score_events([], official=False)
    others: dict[str, Table] = {
        "entities": score_entities(recognised),
        "attributes": score_attributes(recognised),
        "relations": score_relations(extracted, schema.symmetric_types),
    }
    if as_json:
        records = {name: table.to_record() for name, table in others.items()}
        print(json.dumps(events.to_record() | records, indent=2))
    elif tables := [table for table in (events, *others.values()) if table.total.gold]:
        print("On held-out documents:", *map(format_table, tables), sep="\n\n")


def _read(
    folder: Path, nlp: Language, predict: list[str] | None, encoding: str | None
) -> OwnCorpus:
    corpus = read_reporting(folder, nlp, predict, encoding)
    note(summarise(folder, corpus))
    return corpus


def _apart_from(dev: OwnCorpus, train: OwnCorpus) -> OwnCorpus:
    """DEV may be a folder inside TRAIN."""
    paths = {Path(document.origin.path).resolve() for document in dev.documents}
    rest = [
        document
        for document in train.documents
        if Path(document.origin.path).resolve() not in paths
    ]
    apart = replace(train, documents=rest)
    if apart.has_structure != train.has_structure or not rest:
        note("warning: DEV is TRAIN itself, so its scores say nothing of new texts")
        return train
    if shared := len(train.documents) - len(rest):
        note(f"Not trained on, since DEV has them too: documents {shared:,}")
    return apart
