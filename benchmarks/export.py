"""Time and peak memory of `joint-events export`, as the number of records grows tenfold.

python benchmarks/export.py CORPUS_FOLDER [RECORDS]
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from spacy_joint_events.data.codec import Record, format_line, to_record
from spacy_joint_events.data.nesting import by_sentence, children_first
from spacy_joint_events.formats.standoff.corpus import read_corpus

# Linux only. The peak that getrusage gives would start from this process's size.
MEASURED = """
import atexit, time
from spacy_joint_events.cli.main import main
atexit.register(lambda: print(time.process_time(), open("/proc/self/status").read()))
main()
"""


def gold_records(folder: Path) -> Iterator[Record]:
    for document in read_corpus(folder).documents.values():
        sentences = [(each.start, each.end) for each in by_sentence(document)]
        events = children_first(document.events)
        yield to_record(replace(document, events=events, sentences=sentences))


def lines(records: Sequence[Record], count: int) -> Iterator[str]:
    """Ids come in no order, about a tenth replace an earlier one, and all nodes are new."""
    rng = random.Random(0)
    for number in range(count):
        record = rng.choice(records)
        entities = [each | {"db_ids": [f"x:{number}{each['id']}"]} for each in record["entities"]]
        yield format_line(record | {"id": str(rng.randrange(5 * count)), "entities": entities})


def measure(records: Sequence[Record], count: int, output: Path) -> tuple[float, float]:
    """The command's processor seconds and megabytes. It reads from a pipe."""
    command = [sys.executable, "-c", MEASURED, "export", "/dev/stdin", "-o", output]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:
        process.stdin.writelines(lines(records, count))
        report = process.communicate()[0]
    assert process.returncode == 0
    return float(report.split()[0]), int(re.search(r"VmHWM:\s*(\d+)", report)[1]) / 1024


if __name__ == "__main__":
    records = list(gold_records(Path(sys.argv[1])))
    most = int(sys.argv[2]) if sys.argv[2:] else 100_000
    with TemporaryDirectory() as folder:
        counts = 0, most // 10, most
        figures = [measure(records, count, Path(folder, "edges.graphml")) for count in counts]
    print("| records | seconds | peak memory |")
    for count, (seconds, megabytes) in zip(counts, figures, strict=True):
        print(f"| {count:,} | {seconds:.1f} | {megabytes:.0f} MB |")
    (idle, _), (short, small), (long, large) = figures
    print(
        f"Ten times the records: time {(long - idle) / (short - idle):.1f} x past start-up,",
        end=" ",
    )
    print(f"memory {large / small:.2f} x")
