"""Episodes for the student: rollouts that give it states to learn from, and a validation set that scores it.

Both play in the page loop. Play is deterministic, so an episode of the rules in which the student would make every move
alike is not played again.
"""

import itertools
import math
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ibgamer.engines import Engine, Observation
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job, Lag, Plan, Pool, Trace
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.budget import Budget
from ibgamer.training.evaluator import Evaluator

_EVERY_STEP = Trace(every=1)
_CHUNK = 300
_LAGS = (Lag(), Lag(45, 45), Lag(10, 100))
_RANDOM_MOVE_RATES = (0, 0.004, 0, 0.03)
_ENOUGH_STATES = 30_000
_ROLLOUTS = range(8, 49)
# In fractions of the viewport: far less than a pixel, but more than the model's rounding.
_SAME_POINT = 1e-5


@dataclass(frozen=True)
class StudentScores:
    """A student's and the rules' scores, seed for seed, and at how many of the rules' states the two disagree."""

    scores: Sequence[float]
    rules_scores: Sequence[float]
    identical: int
    disagreements: int

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def rules_mean(self) -> float:
        return statistics.fmean(self.rules_scores)

    def share(self, random_mean: float) -> float | None:
        """How much of the way from random play to the rules it gets, if the rules are better."""
        way = self.rules_mean - random_mean
        return (self.mean - random_mean) / way if way > 0 else None


class ValidationSet:
    """The episodes of the evaluator's rules on `seeds`, with `lags` by turns: two, and more while `budget` lasts."""

    def __init__(
        self, evaluator: Evaluator, seeds: Sequence[int], lags: Sequence[Lag], budget: Budget | None = None
    ) -> None:
        plans = itertools.cycle([replace(evaluator.plan, lag=lag) for lag in lags])
        jobs = [Job(plan, seed, _EVERY_STEP) for plan, seed in zip(plans, seeds, strict=False)]
        self.episodes: list[Episode] = []
        while len(self.episodes) < len(jobs) and (not self.episodes or not budget or budget.left > 0):
            batch = jobs[len(self.episodes) :][: max(2, evaluator.pool.options.workers)]
            self.episodes += evaluator.spread(Pool.episode, batch)
        self.scores = [episode.score for episode in self.episodes]
        self._evaluator, self._played = evaluator, list(zip(jobs, self.episodes, strict=False))

    def evaluate(self, student: Engine) -> StudentScores:
        scores, counts = zip(*self._evaluator.spread(partial(_evaluate, student), self._played), strict=True)
        return StudentScores(scores, self.scores, counts.count(0), sum(counts))

    def random_scores(self) -> list[float]:
        jobs = [Job(job.plan.with_policy(None), job.seed) for job, _ in self._played]
        return [episode.score for episode in self._evaluator.spread(Pool.episode, jobs)]

    def random_mean(self) -> float:
        return statistics.fmean(self.random_scores())


def collect_states(evaluator: Evaluator, rng: random.Random, budget: Budget, student: Engine | None) -> list[Any]:
    """States of the rules' play, some with lag or random moves. A `student` takes over where it disagrees (DAgger)."""
    states: list[Any] = []
    jobs, played = _rollout_jobs(evaluator.plan, rng), 0
    while not played or (budget.left > 0 and played < _ROLLOUTS[-1]):
        batch = list(itertools.islice(jobs, evaluator.pool.options.workers))
        states += itertools.chain(*evaluator.spread(partial(_rollout, student, budget.left), batch))
        played += len(batch)
        if played in _ROLLOUTS and len(states) >= _ENOUGH_STATES:
            break
    return states


def _rollout_jobs(plan: Plan, rng: random.Random) -> Iterator[Job]:
    lags = [plan.lag, *_LAGS[:2]] if plan.lag else _LAGS
    for number in itertools.count(rng.randrange(len(lags) * len(_RANDOM_MOVE_RATES))):
        forced: dict[int, Decision] = {}
        for index in range(plan.decisions):
            if rng.random() < _RANDOM_MOVE_RATES[number % len(_RANDOM_MOVE_RATES)]:
                move = Decision(rng.randrange(len(plan.game.actions)))
                forced |= dict.fromkeys(range(index, index + rng.choice((1, 1, 4))), move)
        varied = replace(plan, lag=lags[number % len(lags)], stagger=rng.random() < 0.5)
        yield Job(varied, rng.choice(TUNING), _EVERY_STEP, forced)


def _rollout(student: Engine | None, seconds: float, pool: Pool, job: Job) -> list[Any]:
    budget = Budget(seconds / 60)  # A cluster's machines share no clock.
    episode = _play_within(budget, pool, job)
    steps = episode.steps
    if student and (indices := _disagreements(student, job, episode)):
        steps += _play_within(budget, pool, _played_by(student, job), indices[0]).steps[indices[0] :]
    return [step.timestep.state for step in steps]


def _play_within(budget: Budget, pool: Pool, job: Job, first: int = 0) -> Episode:
    """As much of the episode as there is time for, and at least some decisions beyond number `first`."""
    session = pool.session(job)
    while not session.run(max(session.timestep.index, first) + _CHUNK).ended and budget.left > 0:
        pass
    return session.result()


def _evaluate(student: Engine, pool: Pool, played: tuple[Job, Episode]) -> tuple[float, int]:
    job, episode = played
    indices = _disagreements(student, job, episode)
    # Two points that count as the same may still fall on different pixels.
    if indices or any(step.decision.at for step in episode.steps):
        episode = pool.episode(_played_by(student, replace(job, trace=Trace())))
    return episode.score, len(indices)


def _played_by(student: Engine, job: Job) -> Job:
    return replace(job, plan=replace(job.plan, engine=student, engine_name="laya"))


def _disagreements(student: Engine, job: Job, episode: Episode) -> list[int]:
    """The decisions of the rules' episode that the student would make otherwise."""
    free = (step for step in episode.steps if step.timestep.index not in job.forced)
    return [
        step.timestep.index
        for step in free
        if not _same_move(student.decide(Observation(state=step.timestep.state)), step.decision)
    ]


def _same_move(one: Decision, other: Decision) -> bool:
    same_point = math.dist(one.at, other.at) <= _SAME_POINT if one.at and other.at else one.at == other.at
    return one.action == other.action and same_point
