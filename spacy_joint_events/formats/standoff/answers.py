"""A system's answer for a gold document."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import DocumentError
from ...events.annotation import Annotation
from .checks import check_lines
from .documents import Document, given_ids
from .lines import read_lines
from .records import build_annotation
from .spans import fit_spans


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
