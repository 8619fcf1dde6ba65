"""Successive halving: finds the best of many plans in few episodes, by giving more seeds to those that are ahead."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from ibgamer.runtime.job import Job
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.seeds import TUNING

# Each round's seeds. A third of the plans go on to the next, and at least two.
_ROUNDS = (TUNING[:2], TUNING[2:6], TUNING[6:12])
# A quick search plays these shares of an episode, whose length it takes to be within these limits.
_QUICK_SHARES, _QUICK_SECONDS = (1 / 6, 1 / 3, 2 / 3), (24, 60)
_SHRINK, _FINALISTS = 3, 2


def best_of(
    plans: Sequence[Plan], values: Callable[[list[Job]], Sequence[float]], quick: bool = False, half: bool = False
) -> Plan:
    """The plan with the highest sum of `values`, one for each job, on tuning seeds. A tie goes to the earlier.

    A `quick` search cuts the episodes short, and those of its first rounds most. `half` plays half the seeds."""
    totals, ahead = [0.0] * len(plans), list(range(len(plans)))
    for (seeds, count), share in zip(_schedule(len(plans)), _QUICK_SHARES, strict=False):
        played = [_shortened(plan, share) if quick else plan for plan in plans]
        entries = [(index, seed) for index in ahead[:count] for seed in seeds[:: 1 + half]]
        for (index, _), value in zip(entries, values([Job(played[at], seed) for at, seed in entries]), strict=True):
            totals[index] += value
        ahead = sorted(ahead[:count], key=lambda index: (-totals[index], index))
    return plans[ahead[0]]


def episodes_needed(plans: int) -> int:
    """How many episodes `best_of` plays for so many plans."""
    return sum(len(seeds) * count for seeds, count in _schedule(plans))


def _shortened(plan: Plan, share: float) -> Plan:
    least, most = _QUICK_SECONDS
    return replace(plan, seconds=min(plan.seconds, share * min(max(plan.seconds, least), most)))


def _schedule(plans: int) -> list[tuple[range, int]]:
    rounds = enumerate(_ROUNDS if plans > 1 else ())
    return [(seeds, max(_FINALISTS, math.ceil(plans / _SHRINK**number))) for number, seeds in rounds]
