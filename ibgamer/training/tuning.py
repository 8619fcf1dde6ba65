"""Tunes a policy's params with CMA-ES. Scores are noisy, so the search ends with a race on fresh seeds."""

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from cmaes import CMA

from ibgamer.policy import Policy
from ibgamer.runtime import Lag
from ibgamer.runtime.seeds import TUNING
from ibgamer.training import paired_test
from ibgamer.training.evaluator import PRACTICE, Evaluator
from ibgamer.training.gate import Candidate
from ibgamer.training.screening import screen

# The search's first step size, as a fraction of each param's range.
WIDE, NARROW = 0.2, 0.06
MAX_GENERATIONS = 40

_PLANNED_GENERATIONS = 10
_SEEDS_EACH = range(2, 17)
_SEARCH_SHARE = 0.75
_FLAT_GENERATIONS = 3
_RACE_ROUNDS = 6
_LAGLESS_EVERY = 4
_DIGITS = 4
# Most verdicts come by then, and holding back enough for all 128 pairs would leave the tuner little.
_RESERVED_PAIRS = 2 * paired_test.ENOUGH_PAIRS + len(PRACTICE)


def tunable(policy: Policy) -> list[str]:
    """The names of the params that have a range."""
    return [name for name, param in policy.rules.params.items() if param.min < param.max]


def tune(
    evaluator: Evaluator, candidate: Candidate, rng: random.Random, allowance: float, step: float = WIDE
) -> Candidate:
    """The candidate with the best params found, which may be its own. Raises a PolicyError if it is broken.

    It spends at most `allowance` of the evaluator's budget, and leaves enough for the gate.
    """
    screen(evaluator, candidate.policy)
    tuner = _Tuner(evaluator, rng, allowance)
    finalists = tuner.search(candidate.policy, step) if tunable(candidate.policy) else []
    return replace(candidate, policy=tuner.race([*finalists, candidate.policy]))


class _Tuner:
    def __init__(self, evaluator: Evaluator, rng: random.Random, allowance: float) -> None:
        self._evaluator, self._rng, self._allowance = evaluator, rng, allowance
        self._began, self._most_reserved = evaluator.budget.spent, evaluator.budget.left * 2 / 3

    def search(self, policy: Policy, step: float) -> list[Policy]:
        """Run CMA-ES. Gives the means and the best members of its last generations."""
        names = tunable(policy)
        low, high, start = (
            np.array([getattr(policy.rules.params[n], key) for n in names]) for key in ("min", "max", "value")
        )

        def at(point: np.ndarray) -> Policy:
            values = (float(f"{value:.{_DIGITS}g}") for value in low + point * (high - low))
            return policy.with_params(dict(zip(names, values, strict=True)))

        bounds = np.array([[0.0, 1.0]] * len(names))
        search = CMA((start - low) / (high - low), step, bounds=bounds, seed=self._rng.getrandbits(32))
        flat, finalists, so_far = 0, list[Policy](), ""
        while search.generation < MAX_GENERATIONS and flat < _FLAT_GENERATIONS and not search.should_stop():
            affordable = self._affordable_seeds(search.population_size, _SEARCH_SHARE)
            if affordable < _SEEDS_EACH[0]:
                break
            each = max(affordable // max(1, _PLANNED_GENERATIONS - search.generation), _SEEDS_EACH[0])
            self._evaluator.progress(f"tuning, generation {search.generation + 1}{so_far}")
            points = [search.ask() for _ in range(search.population_size)]
            means = self._means([at(point) for point in points], min(each, _SEEDS_EACH[-1]))
            ranks = np.argsort(np.argsort([-mean for mean in means], kind="stable"))
            search.tell([(point, float(rank)) for point, rank in zip(points, ranks, strict=True)])
            so_far = f": the last one's best mean was {max(means):,.6g}"
            flat = flat + 1 if min(means) == max(means) else 0
            finalists = [at(search.mean), at(points[int(np.argmax(means))]), *finalists[:2]]
        return finalists

    def race(self, policies: Sequence[Policy]) -> Policy:
        """The best on fresh seeds. Each round drops the last while more than two run, and a tie goes to the earlier."""
        runners = list({each.hash: each for each in policies}.values())
        totals = {runner.hash: 0.0 for runner in runners}
        for round_number in range(_RACE_ROUNDS):
            each = min(self._affordable_seeds(len(runners)), _SEEDS_EACH[-1] // 2)
            if len(runners) == 1 or each < _SEEDS_EACH[0]:
                break
            self._evaluator.progress("tuning, final race")
            for runner, mean in zip(runners, self._means(runners, each), strict=True):
                totals[runner.hash] += mean * each
            runners = sorted(runners, key=lambda runner: -totals[runner.hash])
            runners = runners[: max(2, len(runners) - bool(round_number))]
        return runners[0]

    def _affordable_seeds(self, policies: int, share: float = 1) -> int:
        """How many seeds each may still play within `share` of the allowance. Longer lives cost more at the gate."""
        evaluator, spent = self._evaluator, self._evaluator.budget.spent - self._began
        reserve = (
            _RESERVED_PAIRS * (evaluator.parent_cost + evaluator.episode_cost) * (1.5 if evaluator.plan.lag else 1)
        )
        total = min(self._allowance, spent + evaluator.budget.left - min(reserve, self._most_reserved))
        return int((total * share - spent) / (max(evaluator.episode_cost, math.ulp(1)) * policies))

    def _means(self, policies: Sequence[Policy], each: int) -> list[float]:
        """Mean scores on the same fresh seeds. Some are played without lag, since a version must hold up there too."""
        seeds = self._rng.sample(TUNING, each)
        lags = {seed: Lag() if self._rng.randrange(_LAGLESS_EVERY) == 0 else None for seed in seeds}
        jobs = [self._evaluator.job(policy, seed, lag) for policy in policies for seed, lag in lags.items()]
        scores = self._evaluator.scores(jobs)
        return [statistics.fmean(scores[first : first + each]) for first in range(0, len(scores), each)]
