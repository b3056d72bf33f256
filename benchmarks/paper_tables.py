"""The paper's Tables 3 and 4, and one parser against two, on devel.

    python benchmarks/paper_tables.py DEVEL_FOLDER [RUN ...]

Each run trains on seven eighths of the training abstracts, and keeps its best epoch on the rest.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import load_config

from spacy_joint_events.cli.project import convert
from spacy_joint_events.evaluation.counts import Counts, score_events
from spacy_joint_events.events.features.observed import TokenTable
from spacy_joint_events.events.links import events_to_links
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.pipeline.storage import get_annotation
from spacy_joint_events.training.corpora.examples import example_of, gold_docs
from spacy_joint_events.training.events.loop import train

RUNS = {
    "paper-FULL": {},
    "paper-VALID": {"formulae": "VALID"},
    "paper-CORE": {"formulae": "CORE"},
    "paper-one-parser": {"parses": ["genia"]},
    "paper-alpha-2": {"alpha": 2.0},
}
PREDICATES = ("eventType", "role", "site")


def atom_counts(nlp: Language, examples: list) -> dict[str, Counts]:
    """Table 4 scores ground atoms, because CORE can give structures that are no events."""
    extractor = find_extractor(nlp)
    model, weights = extractor.event_model, weights_of(extractor.model)
    gold, predicted, both = Counter(), Counter(), Counter()
    for example in examples:
        ((sentences, lexicon),) = extractor.knowledge.gold(example, extractor.settings)
        if sentences:
            problems = model.problems(TokenTable([each.sentence for each in sentences], lexicon))
            for problem, sentence in zip(problems, sentences, strict=True):
                expected = events_to_links(sentence)
                found = problem.solve(model.decoder, weights, problem.scores(weights)).atoms
                for counter, atoms in (
                    (gold, expected),
                    (predicted, found),
                    (both, expected & found),
                ):
                    counter.update(atom[0] for atom in atoms)
    counts = {
        name: Counts(gold[name], both[name], predicted[name], both[name]) for name in PREDICATES
    }
    return counts | {"total": sum(counts.values(), Counts())}


def report(name: str, devel: Path, corpus: Path) -> None:
    overrides = {
        f"components.joint_event_extractor.{key}": value for key, value in RUNS[name].items()
    }
    overrides |= {f"paths.{part}": str(corpus / f"{part}.spacy") for part in ("train", "dev")}
    with tempfile.TemporaryDirectory() as output:
        settings = load_config("configs/paper.cfg", overrides)
        nlp = spacy.load(
            train(settings, Path(output), report=lambda row: print(row, file=sys.stderr))
        )
    examples = [example_of(doc) for doc in gold_docs(nlp, text_files(devel))]
    pairs = [(get_annotation(e.reference), get_annotation(nlp(e.predicted))) for e in examples]

    print(f"\n{name}: recall / precision / F1 on tasks 1 and 2")
    tables = [score_events(pairs, task=task).rows for task in (1, 2)]
    for kind in tables[0]:
        rows = [table[kind] for table in tables]
        cells = [f"{100 * r.recall:.1f} / {100 * r.precision:.1f} / {100 * r.f1:.1f}" for r in rows]
        print(f"| {kind} | {' | '.join(cells)} |")
    atoms = atom_counts(nlp, examples)
    print("Atom F1:", ", ".join(f"{key} {100 * counts.f1:.1f}" for key, counts in atoms.items()))


if __name__ == "__main__":
    devel_folder = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as parsed:
        convert(Path(parsed), corpus=devel_folder.with_name("train"))
        for run in sys.argv[2:] or RUNS:
            report(run, devel_folder, Path(parsed))
