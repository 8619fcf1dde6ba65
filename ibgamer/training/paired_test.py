"""The gate's statistics: a paired t-test that may stop early, with thresholds that pay for each look.

A plain test repeated at every look would keep about one equal candidate in six.
"""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Finding = Literal["better", "worse", "inconclusive"]
# Gives the candidate's score less its rival's, on the first so many seeds, or on all if there are fewer.
Differences = Callable[[int], Sequence[float]]


class Look(NamedTuple):
    """An interim analysis: the t values that decide after so many pairs."""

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
# Fewer pairs than were asked for hide more of a loss, so they get the stricter bound.
_LOSS_BELOW, _FEW_PAIRS_LOSS_BELOW = -1.3, -1.0


def t_value(differences: Sequence[float]) -> float:
    mean, spread = statistics.fmean(differences), statistics.stdev(differences)
    if spread == 0:
        return math.copysign(math.inf, mean) if mean else 0.0
    return mean / spread * math.sqrt(len(differences))


def of_scores(ours: Sequence[float], theirs: Sequence[float]) -> Differences:
    """The differences of episodes that are already played, where there is no time for more."""
    differences = [one - other for one, other in zip(ours, theirs, strict=True)]
    return lambda pairs: differences[:pairs]


def compare(differences: Differences) -> Finding:
    for look in LOOKS:
        t = t_value(differences(look.pairs))
        if t > look.keep_above:
            return "better"
        if t < look.drop_below:
            break
    return "worse" if t < _WORSE_BELOW else "inconclusive"


def is_no_worse(differences: Differences) -> bool:
    """Whether the pairs show no clear loss. It looks further only if the first ones show any."""
    if t_value(differences(FEWEST_PAIRS)) >= 0:
        return True
    more = differences(2 * FEWEST_PAIRS)
    return t_value(more) > (_LOSS_BELOW if len(more) == 2 * FEWEST_PAIRS else _FEW_PAIRS_LOSS_BELOW)
