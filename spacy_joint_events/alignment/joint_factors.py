"""Section 4: the factors over several links.

The paper bounds each variable from below only. Our clauses bound it from above too, so that
a positive weight can't switch it on for free.
"""

from collections.abc import Callable
from functools import partial

from .fertility import Fertility
from .layout import JointFactor, Layout
from .temporal_conflict import TemporalConflict
from .unshared import Unshared

# Each factor by its name in a config, with the number of its weights.
JOINT_FACTORS: dict[str, tuple[Callable[[Layout, Layout], JointFactor], int]] = {
    "fertility": (Fertility, Fertility.size),
    "predicates_share_arguments": (partial(Unshared, kind=0), Unshared.size),
    "arguments_share_predicates": (partial(Unshared, kind=1), Unshared.size),
    "temporal": (TemporalConflict, TemporalConflict.size),
}
