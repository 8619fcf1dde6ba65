"""Episodes for the student: lessons that give it states, and exams that give it a score.

Play is deterministic. Until the student first disagrees with the rules, its episode is theirs, so that part is played
in the fast page loop, and an episode with no disagreement is not played again at all.
"""

import itertools
import math
import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ibgamer.engines import Engine, Observation
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job, Lag, Plan, Pool, Trace
from ibgamer.runtime.seeds import TUNING

_EVERY_STEP = Trace(every=1)
_CHUNK = 300
_LAGS = (Lag(), Lag(45, 45), Lag(10, 100))
_SLIP_CHANCES = (0, 0.004, 0, 0.03)
_LESSON_STATES = 30_000
_LESSON_EPISODES = range(8, 49)


@dataclass(frozen=True)
class Result:
    """An engine's and the rules' scores, seed for seed. `slips` counts the rules' states where the two disagree."""

    scores: tuple[float, ...]
    ruled: tuple[float, ...]
    identical: int
    slips: int

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def rules_mean(self) -> float:
        return statistics.fmean(self.ruled)

    def share(self, random_mean: float) -> float | None:
        """How much of the way from random play to the rules it gets, if the rules are better."""
        way = self.rules_mean - random_mean
        return (self.mean - random_mean) / way if way > 0 else None


@dataclass(frozen=True)
class Player:
    """`plan` is the rules'. `on_episode` is called after each episode, and may raise to stop."""

    pool: Pool
    plan: Plan
    on_episode: Callable[[], None]

    def lessons(self, chance: random.Random, deadline: float, student: Engine | None = None) -> list[Any]:
        """States of the rules' play, some with lag or random moves. A `student` takes over where it disagrees."""
        states: list[Any] = []
        jobs, played = self._lesson_jobs(chance), 0
        while not played or (time.monotonic() < deadline and played < _LESSON_EPISODES[-1]):
            lesson = partial(_lesson, student, deadline - time.monotonic())
            batch = self.spread(lesson, itertools.islice(jobs, self.pool.options.workers))
            states += itertools.chain(*batch)
            played += len(batch)
            if played in _LESSON_EPISODES and len(states) >= _LESSON_STATES:
                break
        return states

    def exam(self, seeds: Sequence[int], lags: Sequence[Lag], deadline: float = math.inf) -> "Exam":
        """The rules' episodes on as many of `seeds` as there is time for, and on two at least."""
        plans = itertools.cycle([replace(self.plan, lag=lag) for lag in lags])
        jobs = [Job(plan, seed, _EVERY_STEP) for plan, seed in zip(plans, seeds, strict=False)]
        episodes: list[Episode] = []
        while len(episodes) < len(jobs) and (not episodes or time.monotonic() < deadline):
            batch = jobs[len(episodes) :][: max(2, self.pool.options.workers)]
            episodes += self.pool.episodes(batch, lambda _: self.on_episode())
        return Exam(self, tuple(zip(jobs, episodes, strict=False)))

    def _lesson_jobs(self, chance: random.Random) -> Iterator[Job]:
        lags = [self.plan.lag, *_LAGS[:2]] if self.plan.lag else _LAGS
        for number in itertools.count(chance.randrange(len(lags) * len(_SLIP_CHANCES))):
            forced: dict[int, Decision] = {}
            for index in range(self.plan.decisions):
                if chance.random() < _SLIP_CHANCES[number % len(_SLIP_CHANCES)]:
                    move = Decision(chance.randrange(len(self.plan.game.actions)))
                    forced |= dict.fromkeys(range(index, index + chance.choice((1, 1, 4))), move)
            plan = replace(self.plan, lag=lags[number % len(lags)], stagger=chance.random() < 0.5)
            yield Job(plan, chance.choice(TUNING), _EVERY_STEP, forced)

    def spread(self, work: Callable[[Pool, Any], Any], items: Iterable[Any]) -> list[Any]:
        return self.pool.spread(work, items, lambda _: self.on_episode())


@dataclass(frozen=True)
class Exam:
    """Seeds that no student learns from, with the rules' episodes on them."""

    player: Player
    papers: tuple[tuple[Job, Episode], ...]

    @property
    def states(self) -> list[Any]:
        return [step.timestep.state for _, episode in self.papers for step in episode.steps]

    def sit(self, student: Engine) -> Result:
        scores, slips = zip(*self.player.spread(partial(_answer, student), self.papers), strict=True)
        return Result(scores, tuple(episode.score for _, episode in self.papers), slips.count(0), sum(slips))

    def random_mean(self) -> float:
        return statistics.fmean(self.random_scores())

    def random_scores(self) -> tuple[float, ...]:
        jobs = [Job(job.plan.with_policy(None), job.seed) for job, _ in self.papers]
        episodes = self.player.pool.episodes(jobs, lambda _: self.player.on_episode())
        return tuple(episode.score for episode in episodes)


def _lesson(student: Engine | None, seconds: float, pool: Pool, job: Job) -> list[Any]:
    deadline, session = time.monotonic() + seconds, pool.session(job)
    while not session.run(session.timestep.index + _CHUNK).ended and time.monotonic() < deadline:
        pass
    episodes = [session.result()]
    if student and (slips := _slips(student, job, episodes[0])):
        episodes.append(_take_over(student, pool, job, slips[0], deadline))
    return [step.timestep.state for episode in episodes for step in episode.steps]


def _answer(student: Engine, pool: Pool, paper: tuple[Job, Episode]) -> tuple[float, int]:
    job, ruled = paper
    slips = _slips(student, job, ruled)
    episode = _take_over(student, pool, replace(job, trace=Trace()), slips[0]) if slips else ruled
    return episode.score, len(slips)


def _take_over(student: Engine, pool: Pool, job: Job, first: int, deadline: float = math.inf) -> Episode:
    session = pool.session(job)
    timestep = session.run(first)
    while not timestep.ended and time.monotonic() < deadline:
        forced = job.forced.get(timestep.index)
        timestep = session.step(forced or student.decide(session.observation()))
    episode = session.result()
    return replace(episode, steps=episode.steps[first:])


def _slips(student: Engine, job: Job, ruled: Episode) -> list[int]:
    """The decisions of the rules' episode that the student would make otherwise."""
    free = (step for step in ruled.steps if step.timestep.index not in job.forced)
    return [
        step.timestep.index
        for step in free
        if student.decide(Observation(state=step.timestep.state)).action != step.decision.action
    ]
