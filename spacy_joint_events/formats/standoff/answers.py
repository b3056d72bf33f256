"""A system's answers, each read against its gold document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ...errors import DocumentError, InputError
from ...events.annotation import Annotation
from ..files import files_below
from ..folders import outside
from .checks import check_lines
from .corpus import Corpus
from .documents import Document, event_files, given_ids
from .lines import read_lines
from .records import build_annotation
from .spans import fit_spans


@dataclass(frozen=True)
class Answers:
    """`pairs` has (gold, answer) by name. An answer that is absent or has errors is empty."""

    pairs: dict[str, tuple[Annotation, Annotation]] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    without_gold: list[str] = field(default_factory=list)


def read_answers(corpus: Corpus, folder: Path) -> Answers:
    files = outside(files_below(folder, {".a2", ".ann"}), folder, corpus.folder)
    found = {file.relative_to(folder).with_suffix("").as_posix(): file for file in files}
    partners = _partners([*corpus.documents, *corpus.left_out], list(found))
    answers = Answers(without_gold=sorted(found.keys() - partners.values()))
    for name, gold in corpus.documents.items():
        answer = Annotation(gold.annotation.text)
        if name not in partners:
            answers.unanswered.append(name)
        else:
            file = found[partners[name]]
            try:
                answer = read_answer(gold, event_files(file) or [file])
            except InputError as error:
                answers.problems.extend(error.problems)
                answers.unreadable.append(name)
        answers.pairs[name] = gold.annotation, answer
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


def read_answer(gold: Document, files: Sequence[Path]) -> Annotation:
    """On gold's text, however the answer counts offsets. A lone .a2 uses gold's entities."""
    parsed = read_lines(files)
    given = given_ids(files, parsed.lines)
    borrowed = {}
    if len(files) == 1 and given is not None:
        borrowed = {entity.id: entity for entity in gold.annotation.entities}
        if given_ids(gold.files, gold.lines) is None:
            # An .ann has the sites too, whose ids an answer is free to use.
            for line in parsed.lines:
                borrowed.pop(line.id, None)
        given = set(borrowed)
    fit = fit_spans(parsed.lines, gold.saved, gold.counting)
    with_gold = replace(parsed, lines=[*map(gold.line_of.__getitem__, borrowed), *parsed.lines])
    if problems := [*parsed.problems, *fit.problems, *check_lines(with_gold)]:
        raise DocumentError(problems)
    mentions = borrowed | fit.mentions(gold.saved, cr=gold.counting.cr)
    return build_annotation(gold.annotation.text, parsed.lines, mentions, given)
