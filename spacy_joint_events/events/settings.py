"""The model's settings, and how much a sentence may hold. See docs/reference/extractor.md."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from pydantic import Field
from pydantic.dataclasses import dataclass

from ..data.nesting import MAX_DEPTH
from ..errors import InputError, JointEventsError
from ..text.breaks import sentence_starts
from ..text.offsets import Offsets
from .features.dependency_paths import MAX_PATH_LENGTH
from .formulae.local_formulae import token_templates
from .formulae.network import FormulaName
from .formulae.relation_formulae import NEARBY, STATED


@dataclass(frozen=True)
class Settings:
    formulae: str | Sequence[FormulaName]
    hard: Sequence[FormulaName]
    soft: Sequence[FormulaName]
    local_formulae: Sequence[str]
    learn_grouping: bool
    twins: bool
    seen_types: bool
    guess_words: bool
    min_precision: float
    max_path: Annotated[int, Field(ge=1, le=MAX_PATH_LENGTH)]
    alpha: Annotated[float, Field(gt=0)]
    modification_alpha: Annotated[float, Field(gt=0)]
    neural_weight: Annotated[float, Field(ge=0)] = 0.4
    neural_bias: float = 1.0
    min_score: Annotated[float, Field(ge=0, le=1)] = 0.0
    recogniser_trust: Annotated[float, Field(gt=0, le=1)] = 1.0
    whole_spans: bool = True
    relation_margin: bool = False
    relation_bias: float = 0.0
    min_clue_score: float | None = None

    def __post_init__(self) -> None:
        groups = {*token_templates.groups, NEARBY, STATED}
        if not self.local_formulae or not groups >= set(self.local_formulae):
            raise JointEventsError(f"local_formulae is a list from {sorted(groups)}.")


MAX_SENTENCE_TOKENS = 5_000
# Each level of nesting takes a clue, so no decoded event is deeper than files may be.
MAX_CLUES = MAX_DEPTH
MAX_LINKS = 5_000
MAX_PAIRS = 5_000
MAX_EVENTS_PER_CLUE = 1_000
# From so many conjuncts on, a list is folded. They then share at most so many events and relations.
LONG_LIST, MAX_SHARED = 6, 30_000


def check_sentence_lengths(text: str, tokens: Sequence[Offsets], source: Path | str) -> None:
    """Refuse a text, before it is parsed, in which no sentence could end for too long."""
    if len(tokens) <= MAX_SENTENCE_TOKENS:
        return
    starts = [i for i, start in enumerate(sentence_starts(text, tokens)) if start is not False]
    for first, stop in pairwise([*starts, len(tokens)]):
        if stop - first > MAX_SENTENCE_TOKENS:
            cause = (
                f"a sentence of {stop - first:,} tokens, and the limit is {MAX_SENTENCE_TOKENS:,}: "
                "break it with a blank line"
            )
            raise InputError(source, cause, text.count("\n", 0, tokens[first][0]) + 1)
