"""Aligning against parsing, and long articles: python benchmarks/aligner_speed.py PAIRS.jsonl"""

import resource
import sys
import time
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.formats.corpora.pairs import read_gold_pairs

LONG = 5_000


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def peak_megabytes():
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def main(path: Path) -> None:
    nlp = spacy_joint_events.load("news")
    aligner = nlp.get_pipe("cross_doc_aligner")
    pairs = read_gold_pairs(path)
    totals = {"parsing": 0.0, "given items": 0.0, "detected items": 0.0}

    def measure(records):
        docs, parsing = timed(lambda: [nlp(each.text) for each in records])
        items = [(doc, r.predicates, r.arguments) for doc, r in zip(docs, records, strict=True)]
        _, given = timed(lambda: aligner.align_documents(*(aligner.document(*i) for i in items)))
        return parsing, given, timed(lambda: aligner.align(*docs))[1]

    measure((pairs[0].source, pairs[0].target))  # Loads the solver.
    for pair in pairs[::6]:
        for name, seconds in zip(totals, measure((pair.source, pair.target)), strict=True):
            totals[name] += seconds
    for name, seconds in totals.items():
        print(f"{name:15} {seconds:5.1f} s  {seconds / totals['parsing']:.2f} x")

    # Every other article, so that both sides tell the same stories.
    texts = [" ".join(pair.target.text for pair in pairs[side::2]) for side in (0, 1)]
    docs = [nlp(" ".join(text.split()[:LONG])) for text in texts]
    print(f"Peak after parsing: {peak_megabytes():.0f} MB")
    alignment, seconds = timed(lambda: aligner.align(*docs))
    print(
        f"{LONG} words each: {seconds:.1f} s, peak {peak_megabytes():.0f} MB, "
        f"{len(alignment.source)} x {len(alignment.target)} items, {len(alignment)} links, "
        f"exact: {alignment.exact}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
