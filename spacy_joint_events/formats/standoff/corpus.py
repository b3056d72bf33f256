"""A folder of annotated texts, read as far as it can be."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...events.annotation import Annotation
from ..files import files_below
from ..folders import ANNOTATION_SUFFIXES, find_texts
from .documents import Document, read_annotated
from .records import count_unused


@dataclass(frozen=True)
class Corpus:
    """A document's name is its path in the folder, less the suffix.

    A document with a problem is left out. `unused` counts what no annotation has a place for.
    """

    documents: dict[str, Document] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    unused: Counter[str] = field(default_factory=Counter)

    @property
    def annotations(self) -> list[Annotation]:
        return [document.annotation for document in self.documents.values()]


def read_corpus(folder: Path) -> Corpus:
    """Each .txt with its .ann, or its .a1 and .a2, at any depth. `folder` may be one text."""
    corpus = Corpus()
    texts = find_texts([folder])
    root = folder if folder.is_dir() else folder.parent
    for text in texts:
        name = text.relative_to(root).with_suffix("").as_posix()
        try:
            if name in corpus.documents:
                raise InputError(text, f"another text in this folder is also named {text.stem}")
            corpus.documents[name] = document = read_annotated(text)
            corpus.unused.update(count_unused(document.lines))
        except InputError as error:
            corpus.problems.extend(error.problems)
    if folder.is_dir():
        _account_for_other_files(corpus, folder, {text.with_suffix("") for text in texts})
    return corpus


def _account_for_other_files(corpus: Corpus, folder: Path, stems: set[Path]) -> None:
    for file in files_below(folder, ANNOTATION_SUFFIXES):
        stem = file.with_suffix("")
        document = corpus.documents.get(stem.relative_to(folder).as_posix())
        if stem not in stems:
            corpus.problems.append(InputError(file, "no .txt file beside this annotation"))
        elif document and file.stat().st_size and not any(map(file.samefile, document.files)):
            used = document.files[-1].suffix.lower()
            corpus.unused[f"{file.suffix.lower()} files beside an {used}"] += 1
