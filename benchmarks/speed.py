"""Raw text to events against en_core_web_md, on one core.

    python benchmarks/speed.py FOLDER [PIPELINE ...]

Each round runs each pipeline in a fresh process, so that no cache is warm. Loading is not timed.
The time is the processor's, and the ratio is the median of the rounds' ratios.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROUNDS = int(os.environ.get("ROUNDS", 5))
BASELINE = "en_core_web_md"
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def measure(folder: str, name: str) -> dict[str, float]:
    if name == BASELINE:
        nlp = __import__(name).load()
    else:
        nlp = __import__("spacy_joint_events").load(name)
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.txt"))]
    started = time.process_time()
    for _ in nlp.pipe(texts):
        pass
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"seconds": seconds, "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def main(folder: str, *names: str) -> None:
    environment = os.environ | dict.fromkeys(THREAD_VARIABLES, "1")
    runs: dict[str, list[dict[str, float]]] = {n: [] for n in (BASELINE, *(names or ["genia"]))}
    for _ in range(ROUNDS):
        for name, own in runs.items():
            command = [sys.executable, __file__, "--measure", folder, name]
            own.append(json.loads(subprocess.check_output(command, env=environment)))
    for name, own in runs.items():
        ratios = [a["seconds"] / b["seconds"] for a, b in zip(own, runs[BASELINE], strict=True)]
        print(
            f"{name:20} {median(run['seconds'] for run in own):6.1f} s  {median(ratios):.2f} x "
            f"({min(ratios):.2f} to {max(ratios):.2f})  "
            f"peak {max(run['megabytes'] for run in own):.0f} MB"
        )


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        print(json.dumps(measure(*sys.argv[2:])))
    else:
        main(*sys.argv[1:])
