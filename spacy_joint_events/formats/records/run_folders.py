"""Whether an output folder has all that its run was to write."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

# In an output folder: what a run needs to resume, and a file that is there until the run ends.
STATE, UNFINISHED = ".run", "unfinished"

_SHARD = re.compile(r"events-(\d{6})-(\d{6})\.")


def warn_of_gaps(paths: Iterable[Path]) -> None:
    """For each folder among the paths, and the folder of each file that a run wrote."""
    folders = (p.parent if p.name.startswith("events") and p.is_file() else p for p in paths)
    for folder in filter(Path.is_dir, dict.fromkeys(folders)):
        if gap := _gap(folder):
            warnings.warn(f"{folder} {gap}. Run extract again to finish it.", stacklevel=3)


def _gap(folder: Path) -> str | None:
    if (folder / STATE / UNFINISHED).exists():
        return "is from a run that has not finished"
    if lost := sorted(_unlike_receipts(folder)) or sorted(_skipped_numbers(folder)):
        more = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
        return f"has a shard that is missing or cut short: {lost[0]}{more}"
    return None


def _unlike_receipts(folder: Path) -> Iterator[str]:
    for receipt in folder.glob(f"{STATE}/*.receipt"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            for name, size in json.loads(receipt.read_bytes())["files"].items():
                path = folder / name
                is_whole = path.is_file() and path.stat().st_size >= size
                # Users compress shards, and correct the files of single documents.
                if _SHARD.match(path.name) and not (is_whole or Path(f"{path}.gz").is_file()):
                    yield name


def _skipped_numbers(folder: Path) -> Iterator[str]:
    """A copy of the folder may lack the receipts. Groups and their parts count from 0."""
    paths = [*folder.glob("events-*"), *folder.glob("documents/events-*")]
    shards = {(int(m[1]), int(m[2])) for path in paths if (m := _SHARD.match(path.name))}
    for group, part in shards:
        before = (group, part - 1) if part else (group - 1, 0)
        if before[0] >= 0 and before not in shards:
            yield "events-{:06}-{:06}".format(*before)
