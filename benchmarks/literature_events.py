"""What breadth costs: the wide extractor's events, cut down to a shared task's schema.

    python benchmarks/literature_events.py CORPORA [--model literature]

Entities are given, and the texts are the devel sets. 2009 is scored by the official rules of task
1, and Pathway Curation by the general rules, with all arguments. That corpus has processes as
events. So the recogniser finds them, and those of the kinds that it marks become Pathways.
"""

import argparse
import re
from dataclasses import replace
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.biology.entity_types import PROCESS, standard_type
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.data.nesting import children_first
from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.evaluation.rules import EVENT_TYPES
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.pipeline.adapter import annotate

AS_IN_2009 = {
    "Activation": "Positive_regulation",
    "Inactivation": "Negative_regulation",
    "Degradation": "Protein_catabolism",
    "Cleavage": "Protein_catabolism",
    "Translation": "Gene_expression",
    "Transport": "Localization",
}
NOT_IN_PATHWAYS = {"DNA_methylation", "DNA_demethylation", "Glycosylation", "Deglycosylation"}
# The processes that the training set of Pathway Curation marks.
PATHWAY = re.compile(r"cell[ -]cycle|apoptosis|cell death", re.I)


def recognised_processes(nlp, gold: Document) -> list[Entity]:
    found = next(annotate(nlp, [Document(gold.text, is_raw=True)]))
    return [
        Entity(f"T{9000 + n}", PROCESS, *words.span())
        for n, each in enumerate(found.entities)
        if each.type == PROCESS and (words := PATHWAY.search(gold.text, each.start, each.end))
    ]


def retyped(event: Event, kind: str, arguments: list[Argument]) -> Event:
    trigger = replace(event.trigger, id=f"{event.trigger.id}{kind}", type=kind)
    return replace(event, type=kind, trigger=trigger, arguments=tuple(arguments))


def for_2009(event: Event, found: Document, gold: Document) -> list[Event]:
    """An enzyme is the cause of a regulation on the same word."""
    kind = AS_IN_2009.get(event.type, event.type)
    themes, causes = ([a for a in event.arguments if a.role == r] for r in ("Theme", "Cause"))
    if kind not in EVENT_TYPES:
        return []
    if not causes or kind.endswith("egulation"):
        return [retyped(event, kind, themes + causes)]
    outer = retyped(event, "Positive_regulation", [Argument("Theme", event.id), *causes])
    return [retyped(event, kind, themes), replace(outer, id=f"{event.id}0000")]


def for_pathways(event: Event, found: Document, gold: Document) -> list[Event]:
    """Its sites and locations are given entities, and it has no cleavage."""
    arguments = []
    for argument in event.arguments:
        target = found.by_id[argument.target]
        if isinstance(target, Entity) and target in found.sites:
            here = (e for e in gold.entities if e.start < target.end and target.start < e.end)
            if event.type != "Binding" and (given := next(here, None)):
                arguments.append(replace(argument, target=given.id))
        else:
            arguments.append(argument)
    kind = "Conversion" if event.type == "Cleavage" else event.type
    return [] if kind in NOT_IN_PATHWAYS else [retyped(event, kind, arguments)]


def cut_down(found: Document, gold: Document, rewrite) -> Document:
    processes = [each for each in found.entities if each.type == PROCESS]
    events = [
        Event(e.id, "Pathway", replace(e, id=f"{e.id}P", type="Pathway"), ()) for e in processes
    ]
    kept = {each.id for each in [*gold.entities, *events]}
    for event in children_first(found.events):
        for each in rewrite(event, found, gold):
            if all(argument.target in kept for argument in each.arguments):
                kept.add(each.id)
                events.append(each)
    return Document(gold.text, gold.entities, events=events)


def main(corpora: Path, model: str) -> None:
    nlp = spacy_joint_events.load(model)
    print("| devel set | recall | precision | F1 |")
    for name, rewrite, task in (
        ("bionlp-st-2009", for_2009, 1),
        ("bionlp-st-2013-pc", for_pathways, 2),
    ):
        golds = list(map(read_gold, sorted((corpora / name).glob("original-data/devel/*.txt"))))
        given = []
        for gold in golds:
            entities = [replace(e, type=standard_type(e.type)) for e in gold.entities]
            entities += recognised_processes(nlp, gold) if rewrite is for_pathways else []
            given.append(Document(gold.text, entities))
        pairs = [
            (gold, cut_down(found, gold, rewrite))
            for gold, found in zip(golds, annotate(nlp, given), strict=True)
        ]
        total = score_events(pairs, task=task).total
        print(f"| {name} | {total.recall:.1%} | {total.precision:.1%} | {total.f1:.1%} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="literature")
    main(**vars(parser.parse_args()))
