"""Raw text to events against en_core_web_md, on one core: python benchmarks/speed.py FOLDER

Each round runs each pipeline in a fresh process, so that no cache is warm. Loading is not timed.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 3
PIPELINES = ("en_core_web_md", "spacy_joint_events")
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def measure(folder: str, name: str) -> dict[str, float]:
    nlp = __import__(name).load()
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.txt"))]
    started = time.perf_counter()
    for _ in nlp.pipe(texts):
        pass
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"seconds": seconds, "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def main(folder: str) -> None:
    environment = os.environ | dict.fromkeys(THREAD_VARIABLES, "1")
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in PIPELINES}
    for _ in range(ROUNDS):
        for name in PIPELINES:
            command = [sys.executable, __file__, folder, name]
            runs[name].append(json.loads(subprocess.check_output(command, env=environment)))
    seconds = {name: statistics.median(run["seconds"] for run in runs[name]) for name in runs}
    for name in PIPELINES:
        peak = max(run["megabytes"] for run in runs[name])
        ratio = seconds[name] / seconds[PIPELINES[0]]
        print(f"{name:20} {seconds[name]:6.1f} s  {ratio:.2f} x  peak {peak:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main(*sys.argv[1:])
