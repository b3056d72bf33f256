"""Which documents the given paths hold, and the name of each."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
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
    resolved = cache(Path.resolve)
    by_stem: dict[str, dict[Path, Path]] = defaultdict(dict)
    for text in texts:
        folders, folder = by_stem[text.stem], resolved(text.parent)
        if folder in folders:
            cause = f"another input in this folder is also named {text.stem}"
            raise InputError(folders[folder], cause)
        folders[folder] = text
    roots = {stem: os.path.commonpath(list(folders)) for stem, folders in by_stem.items()}
    return [(resolved(t.parent).relative_to(roots[t.stem]) / t.stem).as_posix() for t in texts]
