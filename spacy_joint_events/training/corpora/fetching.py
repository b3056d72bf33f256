"""Fetching public corpora, and verifying them by their content."""

import hashlib
import io
import os
import shutil
import tarfile
import urllib.request
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

import srsly

from ...errors import InputError, JointEventsError
from .selections import SELECTIONS

CORPORA_VARIABLE = "JOINT_EVENTS_CORPORA"
MANIFEST = Path("assets/corpora.yml")


@dataclass(frozen=True)
class Corpus:
    """`files` are the patterns to keep, and `sha256` covers all that aren't `unverified`.

    They start at the top of each archive's one folder or, if `nested`, at any depth. A corpus
    with `upstream` patterns downloads those, and its entry in `SELECTIONS` makes `files` of them.
    """

    name: str
    url: str
    files: Sequence[str]
    sha256: str
    assets: Path
    unverified: Sequence[str] = ()
    more_urls: Sequence[str] = ()
    nested: bool = False
    upstream: Sequence[str] = ()
    # A folder of another corpus, whose documents are no part of this one.
    without: str = ""

    @classmethod
    def from_manifest(cls, manifest: Path, name: str) -> "Corpus":
        if not manifest.is_file():
            raise InputError(manifest, "no such file: run this in a checkout of the project")
        entries = dict(srsly.read_yaml(manifest))
        if name not in entries:
            raise InputError(manifest, f"no corpus {name!r}, only {', '.join(entries)}")
        return cls(name, assets=manifest.parent, **entries[name])

    @property
    def folder(self) -> Path:
        return Path(os.environ.get(CORPORA_VARIABLE) or self.assets) / self.name

    def fetch(self) -> Path:
        """Download the corpus unless there is a local copy, and verify it either way."""
        if os.environ.get(CORPORA_VARIABLE) or self.folder.exists():
            self._verify(self.folder)
            return self.folder
        partial = self.folder.with_name(f"{self.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        try:
            self._download(partial)
        except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
            raise JointEventsError(
                f"Can't download {self.url}: {error}. If you have a copy, put it in a folder "
                f"named {self.name}, and set {CORPORA_VARIABLE} to that folder's parent."
            ) from None
        self._verify(partial)
        return partial.rename(self.folder)

    def _download(self, target: Path) -> None:
        for url in (self.url, *self.more_urls):
            for name, content in _members(url):
                if path := self._place(PurePosixPath(name)):
                    (target / path).parent.mkdir(parents=True, exist_ok=True)
                    (target / path).write_bytes(content.read())
        if self.upstream:
            SELECTIONS[self.name](target)

    def _place(self, member: PurePosixPath) -> PurePosixPath | None:
        # Only as many parts as a pattern has, so that no member can land outside the folder.
        for pattern in self.upstream or self.files:
            depth = pattern.count("/") + 1
            is_safe = ".." not in member.parts and not member.is_absolute()
            if (
                is_safe
                and member.match(pattern)
                and (self.nested or len(member.parts) == depth + 1)
            ):
                return PurePosixPath(*member.parts[-depth:])
        return None

    def digest(self, folder: Path) -> str:
        names = {p.relative_to(folder).as_posix() for each in self.files for p in folder.glob(each)}
        others = (folder.parent / self.without).glob("*.txt") if self.without else ()
        left_out = {path.stem for path in others}
        names = {name for name in names if PurePosixPath(name).stem not in left_out}
        digest = hashlib.sha256()
        for name in sorted(names.difference(self.unverified)):
            # A checkout on Windows has other line ends.
            content = (folder / name).read_bytes().replace(b"\r\n", b"\n")
            if self.upstream:
                # A selection may come in any order.
                content = b"\n".join(sorted(filter(None, content.split(b"\n"))))
            digest.update(f"{name} {len(content)}\n".encode() + content)
        return digest.hexdigest()

    def _verify(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(folder, f"no such folder. It should hold the corpus from {self.url}")
        if (found := self.digest(folder)) != self.sha256:
            raise InputError(
                folder,
                f"this is not the expected corpus (SHA-256 {found[:12]}, not {self.sha256[:12]}). "
                f"Replace it with the one from {self.url}",
            )


def _members(url: str) -> Iterator[tuple[str, IO[bytes]]]:
    with urllib.request.urlopen(url, timeout=60) as response:
        if url.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(response.read())) as zipped:
                yield from ((name, zipped.open(name)) for name in zipped.namelist())
        else:
            with tarfile.open(fileobj=response, mode="r|gz") as archive:
                for member in archive:
                    if member.isfile() and (content := archive.extractfile(member)):
                        yield member.name, content
