"""The model's settings, and how much a sentence may hold. See docs/reference/extractor.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ..data.nesting import MAX_DEPTH
from ..errors import InputError, JointEventsError
from ..text.breaks import sentence_starts
from ..text.offsets import Offsets
from .features.dependency_paths import MAX_PATH_LENGTH
from .formulae.local_formulae import token_templates
from .formulae.network import FormulaName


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
    max_path: int
    alpha: float
    modification_alpha: float
    neural_weight: float = 0.4
    neural_bias: float = 1.0
    min_score: float = 0.0
    recogniser_trust: float = 1.0

    def __post_init__(self) -> None:
        if not self.local_formulae or not token_templates.groups >= set(self.local_formulae):
            raise JointEventsError(
                f"local_formulae is a list from {sorted(token_templates.groups)}."
            )
        if not 1 <= self.max_path <= MAX_PATH_LENGTH:
            raise JointEventsError(f"max_path is from 1 to {MAX_PATH_LENGTH}.")
        if min(self.alpha, self.modification_alpha) <= 0:
            raise JointEventsError("alpha and modification_alpha are above zero.")
        if self.neural_weight < 0 or not 0 <= self.min_score <= 1:
            raise JointEventsError("neural_weight is zero or more, and min_score from 0 to 1.")
        if not 0 < self.recogniser_trust <= 1:
            raise JointEventsError("recogniser_trust is above 0, and at most 1.")


MAX_SENTENCE_TOKENS = 5_000
# Each level of nesting takes a clue, so no decoded event is deeper than files may be.
MAX_CLUES = MAX_DEPTH
MAX_LINKS = 5_000
MAX_EVENTS_PER_CLUE = 1_000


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
