"""A folder of annotated texts, read as far as it can be."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...events.annotation import Annotation
from ..files import files_below
from ..folders import ANNOTATION_SUFFIXES, find_texts, outside
from .documents import Document, read_annotated
from .records import count_unused


@dataclass(frozen=True)
class Corpus:
    """A document's name is its path in the folder, less the suffix.

    A document with a problem is `left_out`. `unused` counts what no annotation has a place for.
    """

    folder: Path
    documents: dict[str, Document] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    unused: Counter[str] = field(default_factory=Counter)

    @property
    def annotations(self) -> list[Annotation]:
        return [document.annotation for document in self.documents.values()]


def read_corpus(folder: Path, *, output: Path | None = None) -> Corpus:
    """Each .txt with its .ann, or its .a1 and .a2, at any depth. `folder` may be one text.

    An `output` folder below it is no part of the corpus.
    """
    corpus = Corpus(folder)
    texts = find_texts([folder], output)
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
            corpus.left_out.append(name)
    if folder.is_dir():
        files = outside(files_below(folder, ANNOTATION_SUFFIXES), folder, output)
        _account_for(files, corpus, {text.with_suffix("") for text in texts})
    return corpus


def _account_for(files: list[Path], corpus: Corpus, stems: set[Path]) -> None:
    for file in files:
        stem = file.with_suffix("")
        document = corpus.documents.get(stem.relative_to(corpus.folder).as_posix())
        if stem not in stems:
            corpus.problems.append(InputError(file, "no .txt file beside this annotation"))
        elif document and file.stat().st_size and not any(map(file.samefile, document.files)):
            used = document.files[-1].suffix.lower()
            corpus.unused[f"{file.suffix.lower()} files beside an {used}"] += 1
