"""Where policies are played for the tuner and the gate: one game, one set of conditions, one time limit."""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ibgamer.errors import PolicyError
from ibgamer.library.game import MAX_SECONDS
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Job, Lag, Plan, Pool, Trace
from ibgamer.runtime.measuring import seeds_are_alike
from ibgamer.runtime.playing import require_score

Result = TypeVar("Result")

MAX_STRETCH = 4
_NEARLY_ALL = 0.85
_LITTLE_SPREAD = 0.03


class OutOfTimeError(Exception):
    """The evaluator's deadline passed."""


class Bout(NamedTuple):
    """No policy means random play."""

    policy: Policy | None
    seed: int
    lagless: bool = False


class Evaluator:
    """`on_progress` hears the stage after every episode, and may raise to stop. `deadline` is monotonic time."""

    def __init__(self, pool: Pool, plan: Plan, on_progress: Callable[[str], None] | None = None) -> None:
        require_score(plan.game)
        self.pool, self.game, self.plan = pool, plan.game, plan
        self.usual_seconds = plan.seconds
        self.deadline = math.inf
        self.episode_seconds = 0.0
        self._stage = ""
        self._on_progress = on_progress

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def progress(self, stage: str | None = None) -> None:
        self._stage = stage or self._stage
        if self._on_progress:
            self._on_progress(self._stage)
        if self.seconds_left < 0:
            raise OutOfTimeError

    def play(
        self, policy: Policy | None, seeds: Sequence[int], lagless: bool = False, trace: Trace | None = None
    ) -> list[Episode]:
        plan = self._plan(policy, lagless)
        jobs = [Job(plan, seed, trace or Trace()) for seed in seeds]
        return self._timed(len(jobs), lambda: self.pool.episodes(jobs, lambda _: self.progress()))

    def scores(self, bouts: Sequence[Bout]) -> list[float]:
        """An extractor that fails scores less than anything, since a tuner must be free to try bad numbers."""
        jobs = [Job(self._plan(bout.policy, bout.lagless), bout.seed) for bout in bouts]
        return self._timed(len(jobs), lambda: self.pool.spread(_score, jobs, lambda _: self.progress()))

    def suit(self, policy: Policy | None, seeds: Sequence[int]) -> list[Episode]:
        """Change the conditions until seeds can tell this policy from a better one. Gives its episodes under them."""
        while True:
            episodes = self.play(policy, seeds)
            longer = min(2 * self.plan.seconds, MAX_STRETCH * self.usual_seconds, MAX_SECONDS)
            if seeds_are_alike(episodes) and not self.plan.stagger:
                self.plan = replace(self.plan, stagger=True)
            elif policy and self.game.definition.over and longer > self.plan.seconds and _outlasts(episodes):
                self.plan = replace(self.plan, seconds=longer)
            else:
                return episodes

    def remarks(self) -> list[str]:
        """What `suit` changed."""
        remarks = []
        if self.plan.stagger:
            remarks.append("Seeds make no difference to this game, so episodes begin a few frames apart instead.")
        if self.plan.seconds > self.usual_seconds:
            remarks.append(f"It outlasts nearly every episode, so they are lengthened to {self.plan.seconds:g} s.")
        return remarks

    def _plan(self, policy: Policy | None, lagless: bool) -> Plan:
        return replace(self.plan.with_policy(policy), lag=Lag() if lagless else self.plan.lag)

    def _timed(self, count: int, work: Callable[[], list[Result]]) -> list[Result]:
        """Notes in `episode_seconds` the wall time that one more episode like these would take."""
        began = time.monotonic()
        results = work()
        self.episode_seconds = (time.monotonic() - began) / max(count, 1)
        return results


def _outlasts(episodes: Sequence[Episode]) -> bool:
    """Where survivors' scores differ, as in a race, there is still something to gain at this length."""
    alive = [episode.score for episode in episodes if episode.ended == "time"]
    if len(alive) < _NEARLY_ALL * len(episodes):
        return False
    return statistics.pstdev(alive) <= _LITTLE_SPREAD * abs(statistics.fmean(alive))


def _score(pool: Pool, job: Job) -> float:
    try:
        return pool.session(job).run().score
    except PolicyError:
        return -math.inf
