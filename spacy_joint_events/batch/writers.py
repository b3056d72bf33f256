"""Writing a shard, in the formats with files for each document and in those with one for all."""

import hashlib
import shutil
import sqlite3
from collections.abc import Collection, Sequence
from pathlib import Path
from urllib.parse import quote

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..data.codec import format_line, to_record
from ..data.document import Deletion, Document, Failure, Outcome
from ..data.schema import Schema
from ..errors import InputError
from ..formats.decoding import BOM
from ..formats.files import companion, read_text, replacing
from ..formats.literature import bioc
from ..formats.literature.pubannotation import to_pubannotation
from ..formats.records import parquet
from ..formats.standoff.brat_config import CONFIG_NAME, Usage, format_config
from ..formats.standoff.file_sets import standoff_of
from ..formats.standoff.writing import format_standoff, standoff_type
from ..pipeline.doc_bins import pack
from .layout import SHARD_PATTERN, SHARD_SUFFIXES, Format, is_output
from .shards import Shard

_LONGEST_STEM = 200
_WOULD_REPLACE = "this would be replaced: choose another folder"


class DocumentWriter:
    """Names and brat's configuration depend on all the documents, resumed ones too."""

    needs_every_shard = True

    def __init__(self, folder: Path, format: Format, schema: Schema) -> None:
        self._folder, self._format, self._schema = folder, format, schema
        self._usage = Usage()
        # A temporary database, since a set of all the names would grow in memory.
        self._seen = sqlite3.connect("")
        self._seen.execute("CREATE TABLE seen (stem BLOB PRIMARY KEY, times INTEGER)")

    def prepare(self, shard: Shard) -> None:
        shard.stems = [
            self._stem(item) if isinstance(item, Document) else "" for item in shard.items
        ]
        for item in shard.items:
            if isinstance(item, Document) and (own := standoff_of(item)):
                self._usage.add(own.lines)
            elif isinstance(item, Document):
                self._usage.entities.update(map(standoff_type, item.entities))

    def _stem(self, source: Document) -> str:
        """An id may hold anything, and may come again: the second of 12 is 12~2."""
        stem = source.id
        if not standoff_of(source):
            stem = quote(stem, safe="").replace("~", "%7E")
            stem = "%2E" + stem[1:] if stem.startswith(".") else stem
            if len(stem) > _LONGEST_STEM:
                stem = f"{stem[:_LONGEST_STEM]}-{hashlib.sha256(stem.encode()).hexdigest()[:16]}"
        key = (stem.encode(),)
        self._seen.execute("INSERT OR IGNORE INTO seen VALUES (?, 0)", key)
        self._seen.execute("UPDATE seen SET times = times + 1 WHERE stem = ?", key)
        (times,) = self._seen.execute("SELECT times FROM seen WHERE stem = ?", key).fetchone()
        return stem if times == 1 else f"{stem}~{times}"

    def write(self, shard: Shard, outcomes: list[Outcome]) -> list[Path]:
        """A document that would replace someone's annotation becomes a Failure in `outcomes`."""
        paths: list[Path] = []
        for n, (stem, result) in enumerate(zip(shard.stems, outcomes, strict=True)):
            if not isinstance(result, Document):
                continue
            try:
                files = self._files(stem, result)
            except InputError as error:
                outcomes[n] = Failure(error)
                continue
            for path, content in files.items():
                if content is not None:
                    # After a power cut, a receipt tells by the sizes what has to be made again.
                    with replacing(path, sync=False) as file:
                        file.write(content.encode())
            paths += files
        return paths

    def _files(self, stem: str, result: Document) -> dict[Path, str | None]:
        """The content of each, or None if it is there already."""

        def target(suffix: str) -> Path:
            return self._folder / f"{stem}{suffix}"

        if self._format is Format.pubannotation:
            earlier = read_text(target(".json")) if target(".json").exists() else ""
            if earlier and '"format_version"' not in earlier:
                raise InputError(target(".json"), _WOULD_REPLACE)
            return {target(".json"): format_line(to_pubannotation(result))}
        own = standoff_of(result)
        has_a1 = own and any(file.suffix.lower() == ".a1" for file in own.files)
        entities, events = format_standoff(result, for_brat=self._format is Format.brat)
        if self._format is Format.brat:
            files = {".ann": entities + events}
        else:
            files = {".a2": events}
            # The .a2 means nothing without the entities that it was made with.
            if not has_a1 or target(".a1").exists():
                files[".a1"] = entities
        if not own:
            files[".txt"] = result.text
        elif self._format is Format.brat:
            files[".txt"] = own.counting.counted(own.saved)

        # Annotation that lies beside a text may be gold, or corrected by hand.
        existing: dict[Path, str | None] = {}
        if companion(target(".txt"), ".txt"):
            if has_a1:
                files.pop(".a1", None)
            # An .a2 would hide the .ann from whoever reads the folder next.
            if self._format is Format.a2 and (ann := companion(target(".ann"), ".ann")):
                raise InputError(ann, "an .a2 would take this file's place: choose another folder")
            for suffix, content in list(files.items()):
                path = companion(target(suffix), suffix)
                # A power cut may leave our files empty. A text file's empty .ann has a meaning.
                if path and (own or path.stat().st_size):
                    if read_text(path, own.encoding if own else None) != content.removeprefix(BOM):
                        raise InputError(path, _WOULD_REPLACE)
                    existing[path] = None
                    del files[suffix]
        return existing | {target(suffix): content for suffix, content in files.items()}

    def finish(self, shards: Sequence[str]) -> None:
        self._seen.close()
        if self._format is Format.brat and not (self._folder / CONFIG_NAME).exists():
            with replacing(self._folder / CONFIG_NAME) as file:
                file.write(format_config(self._schema, usage=self._usage).encode())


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
            return parquet.write_tables(self._folder, shard.name, records)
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


def _doc_bin(results: Collection[Document | Deletion]) -> bytes:
    docs, vocab = DocBin(store_user_data=True), Vocab()
    for each in results:
        data = each.doc_bin if isinstance(each, Document) else pack(Doc(vocab), each)
        docs.merge(DocBin(store_user_data=True).from_bytes(data))
    return docs.to_bytes()
