"""An output folder. It ends as an unbroken run would leave it, and keeps what is right already."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..data.document import Failure
from ..data.schema import Schema
from ..errors import InputError
from ..formats.files import replacing
from ..formats.records.run_folders import UNFINISHED
from . import tally
from .inputs import Input
from .layout import FAILURES, JOINED, SHARD_SUFFIXES, Format, shard_name
from .shards import Group, Shard
from .state import Receipt, State, place_of
from .writers import DocumentWriter, ShardWriter, shard_files


class Folder:
    """A run that `leaves_no_state` ends with nothing but its documents' files, or events.jsonl."""

    def __init__(
        self, path: Path, format: Format, schema: Schema, *, leaves_no_state: bool
    ) -> None:
        self._path, self._format, self._schema = path, format, schema
        self._state, self._leaves_no_state = State(path), leaves_no_state
        self._shards: list[str] = []
        self._writer: ShardWriter | DocumentWriter
        if format is Format.jsonl and leaves_no_state:
            self._writer = ShardWriter(self._state.folder, format, path / JOINED)
        elif format in (Format.parquet, *SHARD_SUFFIXES):
            self._writer = ShardWriter(path, format)
        else:
            self._writer = DocumentWriter(path, format, schema)

    @contextmanager
    def claimed(self, settings: Mapping[str, str], inputs: Sequence[Input]) -> Iterator[None]:
        state = self._state
        others = shard_files(self._path)
        if not self._leaves_no_state and not state.exists:
            others += self._path.glob(JOINED)
        if others and not state.exists:
            raise InputError(others[0], "the output of another run: choose another folder")
        state.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(state.folder / "lock").acquire(timeout=0)
        except Timeout:
            raise InputError(self._path, "another run is writing to this folder") from None
        with lock:
            if not others and not state.shards:
                # A run that wrote no shard has no claim to the folder.
                (state.folder / "settings").unlink(missing_ok=True)
            state.adopt(settings, inputs)
            (state.folder / UNFINISHED).touch()
            yield
            (state.folder / UNFINISHED).unlink()
        if self._leaves_no_state:
            state.remove()

    def kept_group(self, group: Group) -> list[Receipt]:
        """Its receipts, if it is finished and its files are the same."""
        if self._writer.needs_every_shard or (stamp := group.stamp) is None:
            return []
        receipts = {}
        for name in (shard_name(group.number, part) for part in count()):
            receipt = self._state.receipt(name)
            if not receipt or receipt.stamp != stamp or receipt.errors:
                return []
            receipts[name] = receipt
            if receipt.is_last:
                break
        if not all(map(self._state.is_intact, receipts.values())):
            return []
        self._shards += receipts
        return list(receipts.values())

    def kept(self, shard: Shard) -> Receipt | None:
        self._writer.prepare(shard)
        self._shards.append(shard.name)
        if not (old := self._state.receipt(shard.name)):
            return None
        is_begun = shard.group.is_piped and not shard.part and old.tally.counts["documents"]
        if is_begun and old.opening != shard.digest(1):
            cause = f"it has the output of another {shard.group.inputs[0].name}"
            raise InputError(self._path, f"{cause}: choose another folder, or empty this one")
        if not (old.digest == shard.digest() and old.is_final and self._state.is_intact(old)):
            return None
        sources = _sources(shard, shard.items)
        receipt = replace(old, stamp=shard.group.stamp, is_last=shard.is_last, sources=sources)
        if receipt != old:
            self._state.save(shard.name, receipt)
        return receipt

    def write(self, shard: Shard, outcomes: list[tally.Outcome]) -> tuple[tally.Tally, list[str]]:
        self._state.forget(shard.name)
        paths = self._writer.write(shard, outcomes)
        before, after = (sum(isinstance(x, Failure) for x in xs) for xs in (shard.items, outcomes))
        counted, errors = (
            tally.count(outcomes, self._schema, self._format),
            tally.error_lines(outcomes),
        )
        receipt = Receipt(
            digest=shard.digest(),
            opening=shard.digest(1),
            stamp=shard.group.stamp,
            is_last=shard.is_last,
            is_final=before == after,
            files={path.relative_to(self._path).as_posix(): path.stat().st_size for path in paths},
            errors=errors,
            tally=counted,
            sources=_sources(shard, outcomes),
        )
        self._state.save(shard.name, receipt)
        return counted, errors

    def finish(self, deaths: Sequence[str]) -> None:
        for name in set(self._state.shards).difference(self._shards):
            self._state.forget(name)
        self._writer.finish(self._shards)
        if self._leaves_no_state:
            return
        with replacing(log := self._path / FAILURES) as file:
            for receipt in filter(None, map(self._state.receipt, self._shards)):
                file.writelines(_log_line("error", line) for line in receipt.errors)
            file.writelines(_log_line("dead worker", line) for line in deaths)
        if not log.stat().st_size:
            log.unlink()


def _sources(shard: Shard, outcomes: Sequence[tally.Outcome]) -> list[str]:
    pairs = zip(shard.inputs, outcomes, strict=True)
    inputs = {each for each, outcome in pairs if not isinstance(outcome, Failure)}
    return sorted({Path(place_of(each)).name for each in inputs})


def _log_line(kind: str, line: str) -> bytes:
    return f"{kind}: {line}\n".encode(errors="backslashreplace")
