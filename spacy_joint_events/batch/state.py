"""What an output folder remembers of its run: the settings, and a receipt for each shard."""

import json
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, check_version
from ..formats.files import replacing
from ..formats.records.run_folders import STATE
from .inputs import Input
from .layout import SHARD_PATTERN
from .tally import Tally

_VERSION = 1
_ADVICE = "choose another folder, or empty this one"


@dataclass(frozen=True)
class Receipt:
    """Written after a shard's files, whose sizes it has. Without one, they count for nothing.

    `digest` is of the shard's input, `opening` of its first item, and `stamp` of its group's
    files. It is not `is_final` if a document failed that may not fail again. `sources` has
    the file names of the inputs that it has output of, and is None in older receipts.
    """

    digest: str
    opening: str
    stamp: str | None
    is_last: bool
    is_final: bool
    files: Mapping[str, int]
    errors: Sequence[str]
    tally: Tally
    sources: Sequence[str] | None = None

    def has_error_of(self, name: str) -> bool:
        start = re.compile(rf"(?:^|[/\\]){re.escape(name)}[:/]")
        return any(start.search(line.partition(": ")[0] + ":") for line in self.errors)


def place_of(source: Input) -> str:
    return str(source.path if source.modified is None else source.path.resolve())


class State:
    def __init__(self, output: Path) -> None:
        self._output, self.folder = output, output / STATE

    @property
    def shards(self) -> list[str]:
        return [path.stem for path in self.folder.glob(f"{SHARD_PATTERN}.receipt")]

    @property
    def exists(self) -> bool:
        return (self.folder / "settings").exists()

    @property
    def settings(self) -> Mapping[str, str]:
        """Those of the earlier run, if there was one."""
        earlier = self._read("settings")
        return earlier.get("settings", {}) if isinstance(earlier, dict) else {}

    def adopt(self, settings: Mapping[str, str], inputs: Sequence[Input]) -> None:
        """Refuse to mix with another run. More inputs than before are welcome."""
        output = self._output.resolve()
        paths = [*map(place_of, inputs)]
        if self.exists:
            earlier = self._read("settings")
            if not isinstance(earlier, dict) or "format_version" not in earlier:
                raise InputError(self.folder / "settings", f"damaged: {_ADVICE}")
            check_version(earlier["format_version"], _VERSION, str(self._output))
            for name, value in settings.items():
                if (old := earlier["settings"].get(name)) != value:
                    cause = f"its output has {name} {old}, and this run has {value}"
                    raise InputError(self._output, f"{cause}: {_ADVICE}")
            current = set(paths)
            # A project may have moved as a whole.
            moved = {
                path: os.path.normpath(output / os.path.relpath(path, earlier["output"]))
                for path in earlier["inputs"]
            }
            if absent := [places for places in moved.items() if current.isdisjoint(places)]:
                self._let_go(absent)
        record = {"settings": settings, "output": str(output), "inputs": paths}
        self._write("settings", {"format_version": _VERSION, **record})

    def _let_go(self, absent: Sequence[tuple[str, str]]) -> None:
        """An input may be left out if it gave nothing, or if it had errors and has been deleted."""
        receipts = list(filter(None, map(self.receipt, self.shards)))
        names = {name for receipt in receipts for name in receipt.sources or ()}
        is_known = all(receipt.sources is not None for receipt in receipts)
        failed = [receipt for receipt in receipts if receipt.errors]
        dropped = []
        for path, moved in absent:
            name = Path(path).name
            if name not in names and is_known:
                continue
            is_bad = any(receipt.has_error_of(name) for receipt in failed)
            if not is_bad or Path(path).exists() or Path(moved).exists():
                cause = f"it has the output of {path}, which is not among the inputs"
                ways = "give that too, delete it" if is_bad else "give that too"
                raise InputError(self._output, f"{cause}: {ways}, {_ADVICE}")
            dropped.append(path)
        for path in dropped:
            warnings.warn(f"{path} is gone, so its records leave {self._output}.", stacklevel=1)

    def receipt(self, shard: str) -> Receipt | None:
        try:
            record = self._read(f"{shard}.receipt")
            return Receipt(**{**record, "tally": Tally.from_record(record["tally"])})
        except (KeyError, TypeError):
            return None

    def is_intact(self, receipt: Receipt) -> bool:
        paths = {self._output / name: size for name, size in receipt.files.items()}
        return all(path.is_file() and path.stat().st_size == size for path, size in paths.items())

    def save(self, shard: str, receipt: Receipt) -> None:
        self._write(f"{shard}.receipt", {**vars(receipt), "tally": vars(receipt.tally)})

    def forget(self, shard: str) -> None:
        (self.folder / f"{shard}.receipt").unlink(missing_ok=True)

    def remove(self) -> None:
        """Only our own files, since some editors keep a .run in a project's folder too."""
        for pattern in ("settings", "lock", SHARD_PATTERN, ".*.partial"):
            for path in self.folder.glob(pattern):
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _read(self, name: str) -> Any:
        try:
            return json.loads((self.folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def _write(self, name: str, record: Mapping[str, Any]) -> None:
        with replacing(self.folder / name) as file:
            file.write(json.dumps(record).encode())
