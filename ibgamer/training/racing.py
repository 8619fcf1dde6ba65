"""Finds the best of the learner's proposals by successive halving, with short episodes first."""

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import replace

from ibgamer.errors import PolicyError
from ibgamer.policy import Policy
from ibgamer.runtime import Job, Pool
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.evaluator import Evaluator

# Each round's seeds, the most game seconds of an episode, and the most policies that enter it.
_ROUNDS = ((1, 15, 24), (2, 30, 7), (4, math.inf, 3))
# Of policies that score alike, the one that lasts is the likelier to do better.
_POINTS_PER_SECOND = 1e-6


def race(
    evaluator: Evaluator, policies: Sequence[Policy], rng: random.Random, until: float, holder: Policy | None = None
) -> list[tuple[Policy, float]]:
    """The policies of the last round and their means there, the best first. A tie goes to the earlier.

    The `holder` goes straight to the last round. Once the budget has got to `until`, rounds have fewer in them."""
    ahead, totals = list(policies), dict.fromkeys((it.hash for it in policies), 0.0)
    for count, seconds, most in _ROUNDS:
        is_last = seconds == math.inf
        late = evaluator.budget.spent > until
        ahead = ahead[: most // 2 + 1 if late else most]
        if is_last:
            ahead = [holder, *ahead[:2]] if holder else ahead
        elif len(ahead) <= 2:
            continue
        seeds = rng.sample(TUNING, count // 2 if late and is_last else count)
        plan = replace(evaluator.plan, seconds=min(seconds, evaluator.plan.seconds))
        values = evaluator.spread(_value, [Job(plan.with_policy(it), seed) for it in ahead for seed in seeds])
        means = {it.hash: statistics.fmean(values[at * len(seeds) :][: len(seeds)]) for at, it in enumerate(ahead)}
        totals = means if is_last else {key: totals[key] + count * mean for key, mean in means.items()}
        ahead.sort(key=lambda it: -totals[it.hash])
    return [(it, totals[it.hash]) for it in ahead if totals[it.hash] > -math.inf]


def _value(pool: Pool, job: Job) -> float:
    try:
        timestep = pool.session(job).run()
    except PolicyError:
        return -math.inf
    return timestep.score + _POINTS_PER_SECOND * timestep.game_ms / 1000
