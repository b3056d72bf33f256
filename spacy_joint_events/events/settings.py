"""What a config decides about the model. docs/extractor.md explains each setting."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import JointEventsError
from .graph import MAX_PATH_LENGTH
from .local_formulae import token_templates
from .network import FormulaName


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
