"""What a config decides about the model. docs/extractor.md explains each setting."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import JointEventsError
from .extended_formulae import EXTENDED
from .graph import MAX_PATH_LENGTH
from .local_formulae import PAPER, token_templates
from .network import FormulaName


@dataclass(frozen=True)
class Settings:
    formulae: str | Sequence[FormulaName] = "VALID"
    hard: Sequence[FormulaName] = ()
    soft: Sequence[FormulaName] = ()
    local_formulae: Sequence[str] = (PAPER, EXTENDED)
    learn_grouping: bool = True
    min_precision: float = 0.005
    max_path: int = 4
    alpha: float = 2.0
    modification_alpha: float = 2.0

    def __post_init__(self) -> None:
        if not self.local_formulae or not token_templates.groups >= set(self.local_formulae):
            raise JointEventsError(
                f"local_formulae is a list from {sorted(token_templates.groups)}."
            )
        if not 1 <= self.max_path <= MAX_PATH_LENGTH:
            raise JointEventsError(f"max_path is from 1 to {MAX_PATH_LENGTH}.")
        if min(self.alpha, self.modification_alpha) <= 0:
            raise JointEventsError("alpha and modification_alpha are above zero.")
