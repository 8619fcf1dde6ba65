"""The gate's statistics: a one-sided paired t-test that may stop early, and keeps few candidates that are no better.

Each look tests at a level that is a share of `FALSE_KEEP_RATE`: it keeps if t is above the quantile of Student's
distribution for that level. The shares add up to 1. Scores are seldom normal, so the tests simulate other kinds too.

Small gains with rare large losses fool a t-test, and two things guard against that. A t value is lowered if the
differences are skewed towards losses. And an early look, which may have met no such loss yet, keeps only if the
gains are large beside the worst loss that there could be.
"""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Finding = Literal["better", "worse", "inconclusive"]
# Gives the candidate's score less its rival's, on the first so many seeds, or on all if there are fewer.
Differences = Callable[[int], Sequence[float]]

# The most candidates that may be kept, of those whose mean score equals their rival's.
FALSE_KEEP_RATE = 0.05


class Look(NamedTuple):
    """An interim analysis after so many `pairs`: its `share` of the rate, and the t value below which it gives up."""

    pairs: int
    share: float
    drop_below: float

    def keep_above(self, rate: float = FALSE_KEEP_RATE) -> float:
        from scipy.special import stdtrit  # SciPy is slow to import.

        return float(stdtrit(self.pairs - 1, 1 - self.share * rate))


LOOKS = (
    Look(8, 0.05, -1.8),
    Look(16, 0.05, -1.1),
    Look(32, 0.01, -0.4),
    Look(64, 0.04, 0.3),
    Look(96, 0.1, 0.9),
    Look(128, 0.75, math.inf),
)
# A look at fewer pairs is early. The test for "no worse" has none, since it must meet the rare losses.
ENOUGH_PAIRS = 32
MOST_PAIRS = LOOKS[-1].pairs
_UNSEEN_LOSS_SHARE = 0.2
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


def compare(
    differences: Differences, worst_loss: Callable[[], float] = lambda: math.inf, rate: float = FALSE_KEEP_RATE
) -> Finding:
    """Whether the candidate is better. Of those that are not, at most `rate` are found to be.

    `worst_loss` gives the most that it could lose on one seed, as far as is known. Without it, no early look keeps.
    """
    for look in LOOKS:
        seen = differences(look.pairs)
        t = t_value(seen)
        # Coarse scores make a few differences equal by chance, and their t infinite.
        too_few = look == LOOKS[0] and t == math.inf
        is_clear = t > look.keep_above(rate) and _corrected_for_skew(t, seen) > look.keep_above(rate)
        if is_clear and (look.pairs >= ENOUGH_PAIRS or (not too_few and _outweighs(seen, worst_loss(), rate))):
            return "better"
        if t < look.drop_below:
            break
    return "worse" if t < _WORSE_BELOW else "inconclusive"


def is_no_worse(differences: Differences) -> bool:
    """Whether the pairs show no clear loss. It looks further only if the first ones show any."""
    if t_value(differences(ENOUGH_PAIRS)) >= 0:
        return True
    more = differences(2 * ENOUGH_PAIRS)
    return t_value(more) > (_LOSS_BELOW if len(more) == 2 * ENOUGH_PAIRS else _FEW_PAIRS_LOSS_BELOW)


def _outweighs(differences: Sequence[float], worst_loss: float, rate: float) -> bool:
    """Whether the gains are too large for losses that were not met to cancel them.

    A gambler stakes everything on each pair, so that the worst loss would be ruin. If the mean difference is 0, the
    chance of ever multiplying the stake by k is at most 1/k, whatever the distribution (Ville's inequality).
    """
    stake = max(worst_loss, -min(differences), math.ulp(1))
    return math.prod(1 + each / stake for each in differences) >= 1 / (_UNSEEN_LOSS_SHARE * rate)


def _corrected_for_skew(t: float, differences: Sequence[float]) -> float:
    """Hall's transformation of a t value, where that lowers it."""
    if math.isinf(t):
        return t
    count, mean, spread = len(differences), statistics.fmean(differences), statistics.stdev(differences)
    skew = statistics.fmean(((each - mean) / spread) ** 3 for each in differences) / math.sqrt(count)
    return min(t, t + skew * t**2 / 3 + skew**2 * t**3 / 27 + skew / 6)
