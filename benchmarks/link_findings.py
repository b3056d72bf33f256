"""The findings of `joint-events link`, against clusters derived from gold events.

python benchmarks/link_findings.py CORPUS_FOLDER

No annotator made those clusters. Two gold events are in one if they have the same type, with the
two signed regulations as one, and the same themes and causes, with proteins known by name.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from export import gold_records
from link_news import show

from spacy_joint_events.alignment.documents.items import name_key
from spacy_joint_events.data.codec import from_record
from spacy_joint_events.data.document import Entity
from spacy_joint_events.formats.records.jsonl import read_results


def run(*arguments):
    subprocess.run([sys.executable, "-m", "spacy_joint_events", *arguments], check=True)


def events_of(record):
    """Each event with what it states, apart from its trigger's words."""
    document = from_record(record)

    def derived(item):
        if isinstance(item, Entity):
            return name_key(document.quote(item))
        arguments = document.arguments_of(item)
        core = [f"{role} {derived(t)}" for role, t in arguments if role in ("Theme", "Cause")]
        return f"{item.type.replace('Negative', 'Positive')}({', '.join(sorted(core))})"

    return {event: derived(event) for event in document.events}


def as_gold(found, gold):
    """An extracted event stands for a gold one with its trigger, at best with its arguments too."""
    names, free = {}, list(gold)
    for is_strict in (True, False):
        for event in (each for each in found if each.id not in names):
            near = (each for each in free if each.start < event.end and event.start < each.end)
            match = next((g for g in near if not is_strict or gold[g] == found[event]), None)
            if match:
                free.remove(match)
                names[event.id] = match.id
    return names


def score(name, records, gold, folder):
    """Records and gold are by their text."""
    events, store, output = (folder / f"{name}.{suffix}" for suffix in ("jsonl", "db", "out"))
    srsly.write_jsonl(events, (record | {"id": n} for n, record in enumerate(records)))
    run("link", events, "--store", store, "-o", output)
    truths = [gold[record["text"]] for record in records]
    names = [as_gold(events_of(r), truth) for r, truth in zip(records, truths, strict=True)]
    found = {
        (m["doc"], names[m["doc"]].get(m["item"], f"extracted {m['item']}")): cluster["id"]
        for cluster in srsly.read_jsonl(output)
        for m in cluster["mentions"]
        if cluster["kind"] == "predicate"
    }
    show(name, {(n, e.id): truth[e] for n, truth in enumerate(truths) for e in truth}, found)


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    records = list(gold_records(corpus))
    gold = {record["text"]: events_of(record) for record in records}
    print("| | MUC | B³ | CEAF-e | CoNLL | right links across abstracts | derived links |")
    with TemporaryDirectory() as name:
        folder = Path(name)
        score("gold events", records, gold, folder)
        for condition, options in (("proteins given", []), ("raw text", ["--raw"])):
            run("extract", corpus, "-o", folder / condition, "--format", "jsonl", *options)
            score(condition, list(read_results([folder / condition])), gold, folder)
