"""Which documents the given paths hold, and the name of each."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import InputError
from .files import companion, text_files

ANNOTATION_SUFFIXES = {".a1", ".a2", ".ann"}


def find_texts(paths: Iterable[Path], output: Path | None = None) -> list[Path]:
    """Each text once, and none from `output` below an input. Annotation stands for its .txt."""
    texts: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(path, "no such file or folder")
        if path.is_dir():
            found = outside(text_files(path), path, output)
            if not found:
                raise InputError(path, "no .txt files in this folder")
        elif path.suffix.lower() in ANNOTATION_SUFFIXES:
            found = list(filter(None, [companion(path, ".txt")]))
            if not found:
                raise InputError(path, "no .txt file beside this annotation")
        else:
            found = [path]
        for text in found:
            texts.setdefault(text.parent.resolve() / text.name, text)
    return list(texts.values())


def outside(files: list[Path], folder: Path, inner: Path | None) -> list[Path]:
    """The files of `folder`, less those of an `inner` folder below it."""
    if inner is None or folder.resolve() not in inner.resolve().parents:
        return files
    return [file for file in files if inner.resolve() not in file.resolve().parents]


def document_names(texts: Sequence[Path]) -> list[str]:
    """The stems. Where two share one, their folders tell them apart, as in train/1 and dev/1."""
    by_stem = defaultdict(list)
    for text in texts:
        by_stem[text.stem].append(text.parent.resolve())
    names = []
    for text in texts:
        folders, folder = by_stem[text.stem], text.parent.resolve()
        if folders.count(folder) > 1:
            raise InputError(text, f"another input in this folder is also named {text.stem}")
        names.append((folder.relative_to(os.path.commonpath(folders)) / text.stem).as_posix())
    return names
