"""The precision and recall of database ids.

    python benchmarks/grounding.py CORPORA [--model literature] [--dev LEXICON]

Without a model, the mentions are the corpus's own. A mention counts if it has one id, and a gene if
it is human. The answer is the first id, in that database, of each entity that overlaps it.

The texts are BioRED's report set. With --dev they are those held out for choosing settings, and the
lexicon is one that was built with --no-with-dev. Families have no ids in BioRED, so they are scored
on those texts only: a family is right if it has a member that NLM-Gene lists for the mention.
"""

import argparse
import csv
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.biology.names.grounding import ground
from spacy_joint_events.biology.names.lexicon import Lexicon, bundled_lexicon
from spacy_joint_events.data.document import Document, Entity
from spacy_joint_events.pipeline.adapter import annotate
from spacy_joint_events.training.corpora.entity_corpora import biored, read_entity_corpora

DATABASES = {"Protein": "NCBIGene", "Chemical": "MESH", "Disease": "MESH", "Species": "NCBITaxon"}


def mentions(text, nlp):
    if nlp:
        (found,) = annotate(nlp, [Document(text.text, is_raw=True)])
        return [replace(entity, db_ids=(), name="") for entity in found.entities]
    labels = [label for label in text.labels if "" not in label.types]
    return [Entity("", max(label.types), label.start, label.end) for label in labels]


def members_of(famplex):
    children = defaultdict(set)
    with (famplex / "relations.csv").open(encoding="utf-8") as file:
        for _, child, _, _, parent in csv.reader(file):
            children[parent].add(child)

    def members(name):
        return {name}.union(*(members(child) for child in children[name] if child != name))

    return members


def count(text, entities, lexicon, members):
    """For each mention that counts: its type, whether it got an id, and whether that is right."""
    # A corpus may list a mention once for each of its ids.
    rows = Counter((label.start, label.end) for label in text.labels)
    for label in (each for each in text.labels if rows[each.start, each.end] == 1):
        kind = max(label.types)
        there = [e for e in entities if e.start < label.end and label.start < e.end]
        known = [concept for concept in map(lexicon.concept_of, label.db_ids) if concept]
        if kind == "Family" and known:
            said = {e.name for e in there if e.db_ids and e.db_ids[0].startswith("FPLX:")}
            symbols = {concept.name for concept in known}
            yield kind, bool(said), any(symbols & members(name) for name in said)
        elif kind in DATABASES and len(label.db_ids) == 1 and (known or kind != "Protein"):
            types = ("Protein", "Family") if kind == "Protein" else (kind,)
            own = (
                [i for i in e.db_ids if i.startswith(DATABASES[kind])]
                for e in there
                if e.type in types
            )
            said = {db_ids[0] for db_ids in own if db_ids}
            yield kind, bool(said), said == set(label.db_ids)
        elif label.types == {"Process"}:
            yield kind, any(e.type == kind and e.db_ids for e in there), None


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--dev", type=Path, metavar="LEXICON")
    options = parser.parse_args()
    nlp = options.model and spacy_joint_events.load(options.model)
    if options.dev:
        lexicon, texts = Lexicon.from_disk(options.dev), read_entity_corpora(options.corpora)[1]
    else:
        lexicon, texts = bundled_lexicon(), biored("bc8-report").texts(options.corpora)
    members, counts = members_of(options.corpora / "famplex"), defaultdict(Counter)
    for text in texts:
        if any(label.db_ids or "Process" in label.types for label in text.labels):
            entities = ground(text.text, mentions(text, nlp), lexicon)
            for kind, is_said, is_right in count(text, entities, lexicon, members):
                counts[kind].update(asked=1, said=is_said, right=bool(is_right))
    print("type      mentions  with an id  precision  recall")
    for kind, n in sorted(counts.items()):
        line = f"{kind:9} {n['asked']:8} {n['said'] / n['asked']:11.1%}"
        if kind != "Process":
            line += f" {n['right'] / max(n['said'], 1):10.1%} {n['right'] / n['asked']:7.1%}"
        print(line)
