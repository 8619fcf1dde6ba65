"""Tunes a policy's params with CMA-ES. Scores are noisy, so the search ends with a race on fresh seeds."""

import math
import random
import statistics
import time
from collections.abc import Callable, Sequence

import numpy as np
from cmaes import CMA

from ibgamer.policy import Policy
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.evaluator import Bout, Evaluator

WIDE, NARROW = 0.2, 0.06
MAX_GENERATIONS = 40

_PLANNED_GENERATIONS = 10
_SEEDS_EACH = range(2, 17)
_SEARCH_SHARE = 0.75
_FLAT_GENERATIONS = 3
_RACE_ROUNDS = 6
_LAGLESS_EVERY = 4
_DIGITS = 4


def tunable(policy: Policy) -> list[str]:
    return [name for name, param in policy.rules.params.items() if param.min < param.max]


def tune(
    evaluator: Evaluator, policy: Policy, seconds_left: Callable[[], float], chance: random.Random, step: float
) -> Policy:
    """The best policy found, which may be `policy` itself. `step` is a fraction of each param's range.

    `seconds_left` is asked anew each generation, since a policy that lives longer needs more time at the gate.
    """
    names = tunable(policy)
    if not names:
        return policy
    low, high, start = (
        np.array([getattr(policy.rules.params[n], key) for n in names]) for key in ("min", "max", "value")
    )

    def at(point: np.ndarray) -> Policy:
        values = low + point * (high - low)
        return policy.with_params(
            {name: float(f"{value:.{_DIGITS}g}") for name, value in zip(names, values, strict=True)}
        )

    bounds = np.array([[0.0, 1.0]] * len(names))
    search = CMA((start - low) / (high - low), step, bounds=bounds, seed=chance.getrandbits(32))
    began, flat, finalists = time.monotonic(), 0, list[Policy]()
    while search.generation < MAX_GENERATIONS and flat < _FLAT_GENERATIONS and not search.should_stop():
        spent = time.monotonic() - began
        affordable = ((spent + seconds_left()) * _SEARCH_SHARE - spent) / _cost(evaluator, search.population_size)
        if affordable < _SEEDS_EACH[0]:
            break
        each = int(affordable / max(1, _PLANNED_GENERATIONS - search.generation))
        evaluator.progress(f"tuning, generation {search.generation + 1}")
        points = [search.ask() for _ in range(search.population_size)]
        means = _means(
            evaluator, [at(point) for point in points], min(max(each, _SEEDS_EACH[0]), _SEEDS_EACH[-1]), chance
        )
        ranks = np.argsort(np.argsort([-mean for mean in means], kind="stable"))
        search.tell([(point, float(rank)) for point, rank in zip(points, ranks, strict=True)])
        flat = flat + 1 if min(means) == max(means) else 0
        finalists = [at(search.mean), at(points[int(np.argmax(means))]), *finalists[:2]]
    evaluator.progress("tuning, final race")
    return _race(evaluator, list({each.hash: each for each in [*finalists, policy]}.values()), seconds_left, chance)


def _race(
    evaluator: Evaluator, runners: list[Policy], seconds_left: Callable[[], float], chance: random.Random
) -> Policy:
    """Each round drops the last while more than two run. A tie goes to the earlier: the search's mean is first."""
    totals = {runner.hash: 0.0 for runner in runners}
    for round_number in range(_RACE_ROUNDS):
        each = min(int(seconds_left() / _cost(evaluator, len(runners))), _SEEDS_EACH[-1] // 2)
        if len(runners) == 1 or each < _SEEDS_EACH[0]:
            break
        for runner, mean in zip(runners, _means(evaluator, runners, each, chance), strict=True):
            totals[runner.hash] += mean * each
        runners = sorted(runners, key=lambda runner: -totals[runner.hash])
        runners = runners[: max(2, len(runners) - bool(round_number))]
    return runners[0]


def _cost(evaluator: Evaluator, policies: int) -> float:
    return max(evaluator.episode_seconds, math.ulp(1)) * policies


def _means(evaluator: Evaluator, policies: Sequence[Policy], each: int, chance: random.Random) -> list[float]:
    """All play the same fresh seeds. Some are played without lag, since a version must hold up there too."""
    seeds = chance.sample(TUNING, each)
    lagless = [chance.randrange(_LAGLESS_EVERY) == 0 for _ in seeds]
    scores = evaluator.scores([Bout(policy, *bout) for policy in policies for bout in zip(seeds, lagless, strict=True)])
    return [statistics.fmean(scores[first : first + each]) for first in range(0, len(scores), each)]
