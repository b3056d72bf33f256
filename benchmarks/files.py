"""Time and memory of reading, realigning and scoring, on one document as it grows.

python benchmarks/files.py CORPUS_FOLDER
"""

import re
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

from spacy_joint_events.data.document import Document
from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.evaluation.mistakes import find_mistakes
from spacy_joint_events.formats.standoff.corpus import Corpus, read_corpus
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.formats.standoff.lines import Kind
from spacy_joint_events.formats.standoff.writing import format_lines
from spacy_joint_events.pipeline.adapter import to_doc
from spacy_joint_events.viewer.reports import mistakes_page

PAPER = 60_000


def write_joined(corpus: Corpus, characters: int, path: Path) -> None:
    """The corpus's documents as one, in the form that costs most: CRLF, with byte offsets."""
    text, lines = "α\n", []
    for number, document in enumerate(cycle(corpus.documents.values())):
        if len(text) > characters:
            break
        for line in document.origin.lines:
            fields = [re.sub(r"\b([TE]\d+)$", rf"\1_{number}", field) for field in line.fields]
            if line.kind is Kind.SPAN:
                before = len(text.encode())
                mention = line.fragments[0]
                fields[1:] = [
                    str(before + len(document.origin.saved[:at].encode())) for at in mention
                ]
            name = line.id if line.id == "*" else f"{line.id}_{number}"
            lines.append(replace(line, id=name, fields=tuple(fields)))
        text += document.origin.saved
    path.write_bytes(text.replace("\n", "\r\n").encode())
    path.with_suffix(".ann").write_bytes(format_lines(lines).encode())


def measure(step: Callable[[], object]) -> str:
    # timeit pauses the cycle collector. Its passes over all that spaCy has loaded take longer
    # than a short run, which may have none of them.
    seconds = min(timeit.repeat(step, timer=time.process_time, number=1, repeat=3))
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:.0f} MB"


def measure_all(path: Path) -> list[str]:
    nlp = spacy.blank("en")
    nlp.add_pipe("standoff_realigner")
    gold = read_gold(path)
    return [
        f"{len(gold.text):,}",
        f"{len(gold.events):,}",
        measure(lambda: read_gold(path)),
        measure(lambda: nlp(to_doc(nlp, gold))),
        measure(lambda: score_events([(gold, gold)])),
        measure(lambda: page_of_all_missed(gold)),
    ]


def page_of_all_missed(gold: Document) -> str:
    pair = gold, Document(gold.text)
    table = score_events([pair])
    return mistakes_page(table, {"joined": find_mistakes(*pair, table.rules)}, [])


if __name__ == "__main__":
    corpus = read_corpus(Path(sys.argv[1]))
    print("| characters | events | reading | realigning | scoring | error page |")
    with TemporaryDirectory() as folder:
        for papers in (1, 10):
            write_joined(corpus, papers * PAPER, Path(folder, "joined.txt"))
            print(f"| {' | '.join(measure_all(Path(folder, 'joined.txt')))} |", flush=True)
