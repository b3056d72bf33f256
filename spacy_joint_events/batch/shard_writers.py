"""The formats that have many documents in a file."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..formats import bioc, parquet
from ..formats.files import replacing
from ..formats.jsonl import Result, format_line, to_record
from ..formats.sources import Deletion, Failure
from ..pipeline.doc_bins import pack
from .layout import SHARD_PATTERN, SHARD_SUFFIXES, Format, is_output
from .shards import Shard
from .tally import Outcome

# A record's number in Parquet is its group's, and then its place in the group.
_RECORDS_IN_A_GROUP = 10**9


class ShardWriter:
    """With `joined`, the shards end as that one file."""

    needs_every_shard = False

    def __init__(self, folder: Path, format: Format, joined: Path | None = None) -> None:
        self._folder, self._format, self._joined = folder, format, joined

    def prepare(self, shard: Shard) -> None:
        pass

    def write(self, shard: Shard, outcomes: list[Outcome]) -> list[Path]:
        first = shard.group.number * _RECORDS_IN_A_GROUP + shard.first
        results = {n: o for n, o in enumerate(outcomes, first) if not isinstance(o, Failure)}
        if self._format is Format.parquet:
            records = ((number, to_record(result)) for number, result in results.items())
            parquet.write_tables(self._folder, shard.name, records)
            return parquet.table_paths(self._folder, shard.name)
        with replacing(path := self._path(shard.name)) as file:
            if self._format is Format.docbin:
                file.write(_doc_bin(results.values()))
            elif self._format is Format.bioc:
                parts = [bioc.HEADER, *map(bioc.format_document, results.values()), bioc.FOOTER]
                file.writelines(part.encode() for part in parts)
            else:
                file.writelines(format_line(to_record(each)).encode() for each in results.values())
        return [path]

    def finish(self, shards: Sequence[str]) -> None:
        current = set(shards)
        for path in shard_files(self._folder):
            # Left from an input that has since become shorter.
            if path.stem not in current:
                path.unlink()
        # Earlier output stays unless there is something to replace it.
        if self._joined and any(self._path(name).stat().st_size for name in shards):
            with replacing(self._joined) as whole:
                for name in shards:
                    with self._path(name).open("rb") as part:
                        shutil.copyfileobj(part, whole)

    def _path(self, shard: str) -> Path:
        return self._folder / f"{shard}{SHARD_SUFFIXES[self._format]}"


def shard_files(folder: Path) -> list[Path]:
    folders = [folder, *map(folder.joinpath, parquet.TABLES)]
    return [path for each in folders for path in each.glob(SHARD_PATTERN) if is_output(path)]


def _doc_bin(results: Collection[Result | Deletion]) -> bytes:
    docs, vocab = DocBin(store_user_data=True), Vocab()
    for each in results:
        data = each.doc_bin if isinstance(each, Result) else pack(Doc(vocab), to_record(each))
        docs.merge(DocBin(store_user_data=True).from_bytes(data))
    return docs.to_bytes()
