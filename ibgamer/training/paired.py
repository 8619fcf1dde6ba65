"""The gate's statistics: a paired t-test that may stop early, with thresholds that pay for each look.

A plain test repeated at every look would keep about one equal candidate in six.
"""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Finding = Literal["better", "worse", "inconclusive"]
# Gives the candidate's score less its rival's, on the first so many seeds.
Differences = Callable[[int], Sequence[float]]


class Look(NamedTuple):
    pairs: int
    keep_above: float
    drop_below: float


LOOKS = (
    Look(8, math.inf, -1.8),
    Look(16, math.inf, -1.1),
    Look(32, 3.2, -0.4),
    Look(64, 2.6, 0.3),
    Look(96, 2.2, 0.9),
    Look(128, 1.8, 1.8),
)
FEWEST_PAIRS = min(look.pairs for look in LOOKS if look.keep_above < math.inf)
MOST_PAIRS = LOOKS[-1].pairs
_WORSE_BELOW = -1.8
_LOSS_BELOW = -1.3


def t_value(differences: Sequence[float]) -> float:
    mean, spread = statistics.fmean(differences), statistics.stdev(differences)
    if spread == 0:
        return math.copysign(math.inf, mean) if mean else 0.0
    return mean / spread * math.sqrt(len(differences))


def compare(differences: Differences) -> Finding:
    for look in LOOKS:
        t = t_value(differences(look.pairs))
        if t > look.keep_above:
            return "better"
        if t < look.drop_below:
            break
    return "worse" if t < _WORSE_BELOW else "inconclusive"


def is_no_worse(differences: Differences) -> bool:
    """A lighter test for a side condition. It looks further only if the first pairs show a loss."""
    return t_value(differences(FEWEST_PAIRS)) >= 0 or t_value(differences(2 * FEWEST_PAIRS)) >= _LOSS_BELOW
