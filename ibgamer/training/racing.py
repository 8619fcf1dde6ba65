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
_BATCH = 8
# Of policies that score alike, the one that lasts is the likelier to do better.
_POINTS_PER_SECOND = 1e-6


def race(
    evaluator: Evaluator, policies: Sequence[Policy], rng: random.Random, until: float, holder: Policy | None = None
) -> list[tuple[Policy, float]]:
    """The policies of the last round and their means there, the best first. A tie goes to the earlier.

    The `holder` goes straight to the last round. To end near `until`, it leaves later policies out."""
    budget, ahead, totals = evaluator.budget, list(policies), dict.fromkeys((it.hash for it in policies), 0.0)
    for number, (count, seconds, most) in enumerate(_ROUNDS):
        is_last = number == len(_ROUNDS) - 1
        if is_last:
            ahead, totals = [holder, *ahead[: most - 1]] if holder else ahead, {}
        elif len(ahead) <= 2:
            continue
        deadline = budget.spent + (until - budget.spent) / (len(_ROUNDS) - number)
        seeds = rng.sample(TUNING, count // 2 if is_last and budget.spent > until else count)
        plan = replace(evaluator.plan, seconds=min(seconds, evaluator.plan.seconds))
        played: list[Policy] = []
        for batch in _batches(ahead[:most], max(2, _BATCH // count)):
            values = evaluator.spread(_value, [Job(plan.with_policy(it), seed) for it in batch for seed in seeds])
            for at, it in enumerate(batch):
                totals[it.hash] = totals.get(it.hash, 0) + statistics.fmean(values[at * len(seeds) :][: len(seeds)])
            played += batch
            if budget.spent > deadline:
                break
        ahead = sorted(played, key=lambda it: -totals[it.hash])
    return [(it, totals[it.hash]) for it in ahead if totals[it.hash] > -math.inf]


def _batches(policies: list[Policy], size: int) -> list[list[Policy]]:
    return [policies[first : first + size] for first in range(0, len(policies), size)]


def _value(pool: Pool, job: Job) -> float:
    try:
        timestep = pool.session(job).run()
    except PolicyError:
        return -math.inf
    return timestep.score + _POINTS_PER_SECOND * timestep.game_ms / 1000
