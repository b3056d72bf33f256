"""A folder of annotated texts, read as far as it can be, and a system's answers to them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ...data.document import Document
from ...errors import DocumentError, InputError
from ..files import companion, files_below
from ..folders import ANNOTATION_SUFFIXES, find_texts, outside
from .annotation import build_annotation, check_lines, count_unused
from .file_sets import event_files, files_of, given_ids, read_gold
from .lines import read_lines
from .spans import fit_spans
from .stars import spelled_out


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


def read_corpus(folder: Path, encoding: str | None = None, *, output: Path | None = None) -> Corpus:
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
            corpus.documents[name] = document = read_gold(text, encoding)
            corpus.unused.update(count_unused(files_of(document).lines))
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
        read = files_of(document).files if document else ()
        if stem not in stems:
            corpus.problems.append(InputError(file, "no .txt file beside this annotation"))
        elif read and file.stat().st_size and not any(map(file.samefile, read)):
            used = read[-1].suffix.lower()
            corpus.unused[f"{file.suffix.lower()} files beside an {used}"] += 1


@dataclass(frozen=True)
class Answers:
    """`pairs` has (gold, answer) by name. An answer that is absent or has errors is empty."""

    pairs: dict[str, tuple[Document, Document]] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    without_gold: list[str] = field(default_factory=list)
    have_entities: bool = False


def read_answers(corpus: Corpus, folder: Path) -> Answers:
    files = outside(files_below(folder, {".a2", ".ann"}), folder, corpus.folder)
    found = {file.relative_to(folder).with_suffix("").as_posix(): file for file in files}
    partners = _partners([*corpus.documents, *corpus.left_out], list(found))
    answers = Answers(
        without_gold=sorted(found.keys() - partners.values()),
        have_entities=any(f.suffix.lower() == ".ann" or companion(f, ".a1") for f in files),
    )
    for name, gold in corpus.documents.items():
        answer = Document(gold.text)
        if name not in partners:
            answers.unanswered.append(name)
        else:
            file = found[partners[name]]
            try:
                answer = read_answer(gold, event_files(file) or [file])
            except InputError as error:
                answers.problems.extend(error.problems)
                answers.unreadable.append(name)
        answers.pairs[name] = gold, answer
    return answers


def _partners(gold: Sequence[str], answers: Sequence[str]) -> dict[str, str]:
    """By the longest end of their paths that is only theirs, since the folders may differ."""
    partners = {name: name for name in set(gold).intersection(answers)}
    by_end = defaultdict(list)
    for name in set(answers) - partners.keys():
        for end in _ends(name):
            by_end[end].append(name)
    others = [name for name in gold if name not in partners]
    claims = Counter(end for name in others for end in _ends(name))
    for name in others:
        if own := [end for end in _ends(name) if claims[end] == len(by_end[end]) == 1]:
            partners[name] = by_end[own[0]][0]
    return partners


def _ends(name: str) -> list[tuple[str, ...]]:
    parts = PurePosixPath(name).parts
    return [parts[i:] for i in range(len(parts))]


def read_answer(gold: Document, files: Sequence[Path]) -> Document:
    """On gold's text, however the answer counts offsets. A lone .a2 uses gold's entities."""
    own = files_of(gold)
    parsed = read_lines(files, own.encoding)
    given = given_ids(files, parsed.lines)
    borrowed = {}
    if len(files) == 1 and given is not None:
        borrowed = {entity.id: entity for entity in gold.entities}
        if given_ids(own.files, own.lines) is None:
            # An .ann has the sites too, whose ids an answer is free to use.
            for line in parsed.lines:
                borrowed.pop(line.id, None)
        given = set(borrowed)
    fit = fit_spans(parsed.lines, own.saved, own.counting)
    with_gold = replace(parsed, lines=[*map(own.line_of.__getitem__, borrowed), *parsed.lines])
    if problems := [*parsed.problems, *fit.problems, *check_lines(with_gold)]:
        raise DocumentError(problems)
    mentions = borrowed | fit.mentions(own.saved, cr=own.counting.cr)
    return build_annotation(gold.text, list(spelled_out(parsed.lines)), mentions, given)
