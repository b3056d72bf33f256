"""Time and memory at one and ten times a full paper, and for a table that is one sentence.

    python benchmarks/scaling.py PAPER.txt [MODEL]

Each text runs in a fresh process. Loading is not counted, in time or in memory.
"""

import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.pipeline.loading import find_extractor

CELLS = "expression binding induced inhibited increased phosphorylation no yes ( ) , 0.5 12".split()


def table(tokens: int, proteins: int, kind: str) -> tuple[str, list[tuple[int, int, str]]]:
    """Rows of a name and some cells, with no full stop or line break between them."""
    rng, text, entities = random.Random(0), "", []
    names = {row * tokens // proteins for row in range(proteins)}
    for token in range(tokens):
        word = f"CD{token}" if token in names else rng.choice(CELLS)
        if token in names:
            entities.append((len(text), len(text) + len(word), kind))
        text += f"{word} "
    return text, entities


def measure(paper: str, model: str, case: str, size: str) -> dict[str, float]:
    nlp = spacy_joint_events.load(model)
    nlp("IL-10 inhibits the expression of IL-2.")
    if case == "paper":
        text, entities = "\n\n".join([Path(paper).read_text(encoding="utf-8")] * int(size)), None
    else:
        types = find_extractor(nlp).knowledge.schema.entity_types
        kind = next((kind for kind in types if kind.startswith(("Protein", "Gene"))), types[0])
        text, entities = table(int(size), int(size) * 3 // 20, kind)
    loaded, started = _peak_megabytes(), time.process_time()
    doc = nlp.make_doc(text)
    if entities:
        doc._.standoff = entities
    events = nlp(doc)._.events
    seconds, megabytes = time.process_time() - started, _peak_megabytes() - loaded
    return {"tokens": len(doc), "events": len(events), "seconds": seconds, "megabytes": megabytes}


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main(paper: str, model: str = "genia") -> None:
    print("| text | tokens | events | CPU seconds | more memory, MB |")
    for case, sizes in (("paper", (1, 10)), ("table", (2_000, 4_000))):
        runs = []
        for size in sizes:
            command = [sys.executable, __file__, paper, model, case, str(size)]
            runs.append(json.loads(subprocess.check_output(command)))
        small, large = runs
        ratios = {key: large[key] / max(small[key], 0.1) for key in small}
        for name, row in ((case, small), (f"{case}, larger", large), ("ratio", ratios)):
            print(f"| {name} | {' | '.join(f'{value:,.1f}' for value in row.values())} |")


if __name__ == "__main__":
    if len(sys.argv) == 5:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main(*sys.argv[1:])
