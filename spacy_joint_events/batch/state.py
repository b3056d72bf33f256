"""What an output folder remembers of its run: the settings, and a receipt for each shard."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, check_version
from ..formats.files import replacing
from ..formats.records.jsonl import STATE
from .inputs import Input
from .layout import SHARD_PATTERN
from .tally import Tally

_VERSION = 1
_ADVICE = "choose another folder, or empty this one"


@dataclass(frozen=True)
class Receipt:
    """Written after a shard's files, whose sizes it has. Without one, they count for nothing.

    `digest` is of the shard's input, `opening` of its first item, and `stamp` of its group's
    files. It is not `is_final` if a document failed that may not fail again.
    """

    digest: str
    opening: str
    stamp: str | None
    is_last: bool
    is_final: bool
    files: Mapping[str, int]
    errors: Sequence[str]
    tally: Tally


class State:
    def __init__(self, output: Path) -> None:
        self._output, self.folder = output, output / STATE

    @property
    def shards(self) -> list[str]:
        return [path.stem for path in self.folder.glob(f"{SHARD_PATTERN}.receipt")]

    @property
    def exists(self) -> bool:
        return (self.folder / "settings").exists()

    def adopt(self, settings: Mapping[str, str], inputs: Sequence[Input]) -> None:
        """Refuse to mix with another run. More inputs than before are welcome."""
        output = self._output.resolve()
        paths = [str(e.path) if e.modified is None else str(e.path.resolve()) for e in inputs]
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
            for path in earlier["inputs"]:
                # A project may have moved as a whole.
                moved = os.path.normpath(output / os.path.relpath(path, earlier["output"]))
                if path not in current and moved not in current:
                    cause = f"it has the output of {path}, which is not among the inputs"
                    raise InputError(self._output, f"{cause}: give that too, {_ADVICE}")
        record = {"settings": settings, "output": str(output), "inputs": paths}
        self._write("settings", {"format_version": _VERSION, **record})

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
