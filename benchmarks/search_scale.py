"""Searches of a store of 100,000 abstracts, against those of its first 10,000.

    python benchmarks/search_scale.py FOLDER

The stores are made in FOLDER if they aren't there. The abstracts are made up, with six claims
each among 30,000 genes that follow Zipf's law. Half of the claims are among a gene's usual
partners, so the hubs' edges gather much evidence.
"""

import random
import resource
import shutil
import statistics
import sys
import time
from contextlib import closing
from functools import partial
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

from spacy_joint_events.collection.findings.finding_linker import add_paper
from spacy_joint_events.collection.findings.papers import Paper
from spacy_joint_events.collection.graph.queries import Query
from spacy_joint_events.collection.graph.search import Search
from spacy_joint_events.collection.store.contents import FINDINGS, LINKING, Entry, Store
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.explorer.app import make_app
from spacy_joint_events.explorer.source import Source

SIZES, GENES, CLAIMS, RUNS = (10_000, 100_000), 30_000, 6, 9
ZIPF = list(accumulate(1 / (rank + 2) for rank in range(GENES)))
VERBS = {"Positive_regulation": "activates", "Negative_regulation": "inhibits", "Binding": "binds"}
LEAD = "In cells that were treated for two days and then compared with their controls, "


def gene(rng: random.Random) -> int:
    return rng.choices(range(GENES), cum_weights=ZIPF)[0]


def abstract(number: int) -> Document:
    rng, text, entities, events, sentences = random.Random(number), "", [], [], []
    topics = [gene(rng), gene(rng)]

    def span(words: str, kind: str, **known: object) -> Entity:
        nonlocal text
        text += words + " "
        return Entity(f"T{len(text)}", kind, len(text) - len(words) - 1, len(text) - 1, **known)

    def mention(n: int) -> str:
        words = rng.choices([f"G{n}", f"p{n}x", f"factor {n}"], [6, 3, 1])[0]
        entities.append(span(words, "Protein", db_ids=(f"NCBIGene:{n}",), name=f"G{n}"))
        return entities[-1].id

    for _ in range(CLAIMS):
        subject = rng.choice(topics)
        fact = (
            random.Random(f"{subject} {int(rng.paretovariate(0.7))}") if rng.random() < 0.5 else rng
        )
        ends, kind = fact.sample([subject, gene(fact)], 2), fact.choice([*VERBS])
        kind, start = rng.choice([*VERBS]) if rng.random() < 0.1 else kind, len(text)
        text += LEAD
        first, trigger, second = mention(ends[0]), span(VERBS[kind], kind), mention(ends[1])
        text += "strongly. "
        roles = (
            Argument("Theme" if kind == "Binding" else "Cause", first),
            Argument("Theme", second),
        )
        doubts = ("Negation",) * (rng.random() < 0.05)
        events.append(
            Event(f"E{start}", kind, trigger, roles, doubts, round(rng.uniform(0.4, 0.95), 2))
        )
        sentences.append((start, len(text) - 1))
    return Document(text, entities, events=events, sentences=sentences, id=str(number + 1))


def build(paths: list[Path]) -> None:
    with closing(Store(growing := paths[0].with_name("growing.db"))) as store:
        for size, path in zip(SIZES, paths, strict=True):
            started, first = time.process_time(), store.size()
            for batch in range(first, size, 1_000):
                with store.writing():
                    store.claim({LINKING: FINDINGS})
                    for number in range(batch, batch + 1_000):
                        entry = Entry(str(number + 1), date=str(2000 + number * 7 % 26))
                        add_paper(store, entry, Paper.of(abstract(number)))
            each = 1000 * (time.process_time() - started) / max(size - first, 1)
            print(f"To {size:,}: {each:.1f} ms a document, {growing.stat().st_size / 2**20:.0f} MB")
            shutil.copy(growing, path)
    growing.unlink()


def searched(path: Path, query: Query) -> None:
    with closing(Store(path)) as store, store.reading():
        assert list(Search(store, query).records(20))


def viewed(clients: dict, address: str, path: Path) -> None:
    assert clients[path].get(address).status_code == 200


def main(paths: list[Path]) -> None:
    clients = {path: make_app(Source(path, 60)).test_client() for path in paths}
    jobs = {
        "The top 20 edges of the largest hub": partial(searched, query=Query("G0")),
        "Of the 100th entity": partial(searched, query=Query("G99")),
        "Of the largest hub, since 2020": partial(searched, query=Query("G0", since="2020")),
        "The explorer's first page": partial(viewed, clients, "/"),
        "Its view of the largest hub": partial(viewed, clients, "/?q=G0"),
        "Completing two letters": partial(viewed, clients, "/api/complete?q=G1"),
    }
    with closing(Store(paths[1])) as store, store.reading():
        print(f"The hub: {Search(store, Query()).entities.find('G0').entity}")
        # The commonest two that no edge joins, even in the larger store.
        pairs = ((f"G{a}", f"G{b}") for b in range(GENES) for a in range(b))
        far = next(p for p in pairs if not Search(store, Query(None, *p)).paths)
    jobs[f"Paths of two steps from {far[0]} to {far[1]}"] = partial(
        searched, query=Query(None, *far, 2)
    )
    print("| | 10,000 | 100,000 | ratio |")
    for name, job in jobs.items():
        seconds: list[list[float]] = [[], []]
        for _ in range(RUNS):
            for own, path in zip(seconds, paths, strict=True):
                started = time.process_time()
                job(path)
                own.append(time.process_time() - started)
        small, large = (1000 * statistics.median(own) for own in seconds)
        print(f"| {name} | {small:.0f} ms | {large:.0f} ms | {large / small:.2f} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"Peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    stores = [Path(sys.argv[1], f"{size}.db") for size in SIZES]
    if not stores[-1].exists():
        # In a process of its own, so that its memory doesn't count.
        (builder := get_context("spawn").Process(target=build, args=[stores])).start()
        builder.join()
    main(stores)
