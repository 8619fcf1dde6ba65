"""Plays episodes for the tuner, the gate and the distiller."""

import itertools
import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ibgamer.engines import BlindEngine
from ibgamer.errors import PolicyError
from ibgamer.library.audits import Audit
from ibgamer.library.game import MAX_SECONDS
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Job, Lag, Plan, Pool, Trace
from ibgamer.runtime.blind_play import QUICK, Search, blind_play_cost, find_blind_play
from ibgamer.runtime.measuring import seeds_are_alike
from ibgamer.runtime.plan import Player
from ibgamer.runtime.playing import OnEpisode, require_score
from ibgamer.runtime.seeds import TUNING
from ibgamer.survey.mechanics.exploring import Style, random_job
from ibgamer.training.budget import Budget
from ibgamer.training.standing import Standing

Item = TypeVar("Item")
Output = TypeVar("Output")
OnStage = Callable[[str], None]

# The seeds that a coder is shown.
PRACTICE = TUNING[:16]
_MAX_LENGTHENING = 4
_LEAST_EPISODES, _LEAST_SECONDS = 200, 15
# The search for blind play may take this share of a budget of time, or with none, so many seconds.
_BLIND_SHARE, _BLIND_SECONDS = 0.1, 60
# What one of its short episodes costs, against a whole one.
_SHORT_EPISODE = 0.5
_TIMED_SECONDS, _UNTIMED_DECISIONS = 8, 15
_FEW_SEEDS = 4
_NEARLY_ALL = 0.85
_LITTLE_SPREAD = 0.03


class EpisodeKey(NamedTuple):
    """All that a seed's episode depends on, within one pool and one game."""

    policy_hash: str | None
    seconds: float
    tick: float | None
    lag: Lag
    stagger: bool


class Screened(NamedTuple):
    """What screening found in a policy that passed: the fields that the guard stripped, and the audit."""

    stripped: tuple[str, ...]
    audit: Audit


class Evaluator:
    """Plays policies under the conditions of `plan`, and charges the episodes to `budget`. No policy is random play.

    `on_stage` is called after every episode, and may raise to stop. `episode_cost` is what each episode of the last
    batch cost the budget, and `parent_cost` the same for the policy that was last calibrated. `standing` is the latest
    comparison's.
    """

    def __init__(self, pool: Pool, plan: Plan, on_stage: OnStage | None = None, budget: Budget | None = None) -> None:
        require_score(plan.game)
        self.pool, self.game, self.plan, self.budget = pool, plan.game, plan, budget or Budget()
        self.usual_seconds = plan.seconds
        self.episode_cost = self.parent_cost = 0.0
        self.stage, self._on_stage = "", on_stage
        self.standing: Standing | None = None
        self.screened: dict[EpisodeKey, Screened] = {}
        self._remembered: dict[EpisodeKey, dict[int, Episode]] = {}
        self._calibrated: set[str | None] = set()
        self._most_seconds = math.inf
        self._blind: BlindEngine | None = None
        self._blind_search = QUICK[0]

    def progress(self, stage: str | None = None) -> None:
        """Report a new stage, or the same one again. Raises OutOfBudgetError if nothing is left."""
        self.stage = stage or self.stage
        if self._on_stage:
            self._on_stage(self.stage)
        self.budget.spend()

    def job(self, policy: Player, seed: int, lag: Lag | None = None, trace: Trace | None = None) -> Job:
        """One episode, with the plan's input latency or else `lag`."""
        plan = self.plan.with_policy(policy)
        return Job(plan if lag is None else replace(plan, lag=lag), seed, trace or Trace())

    def key(self, policy: Player, lag: Lag | None = None) -> EpisodeKey:
        plan = self.job(policy, 0, lag).plan
        return EpisodeKey(policy.hash if policy else None, plan.seconds, plan.tick, plan.lag, plan.stagger)

    def spread(
        self,
        work: Callable[[Pool, Item], Output],
        items: Sequence[Item],
        on_done: Callable[[Output], None] | None = None,
    ) -> list[Output]:
        """Do one episode's `work` on each item. All are charged first, so the count does not depend on the workers."""
        before = self.budget.spent
        self.budget.spend(len(items))
        results = self.pool.spread(work, items, on_done or (lambda _: self.progress()))
        self.episode_cost = (self.budget.spent - before) / max(len(items), 1)
        return results

    def play(
        self,
        policy: Player,
        seeds: Sequence[int],
        lag: Lag | None = None,
        trace: Trace | None = None,
        on_done: OnEpisode | None = None,
    ) -> list[Episode]:
        """`on_done` takes the place of `progress` after each episode."""
        job = self.job(policy, 0, lag, trace)
        return self.spread(Pool.episode, [replace(job, seed=seed) for seed in seeds], on_done)

    def recall(
        self, policy: Player, seeds: Sequence[int], lag: Lag | None = None, on_done: OnEpisode | None = None
    ) -> list[Episode]:
        """Like `play`, but an episode is played and charged only the first time that it is asked for."""
        known = self._remembered.setdefault(self.key(policy, lag), {})
        if new := [seed for seed in seeds if seed not in known]:
            self.remember(policy, self.play(policy, new, lag, on_done=on_done), lag)
        return [known[seed] for seed in seeds]

    def remember(self, policy: Player, episodes: Sequence[Episode], lag: Lag | None = None) -> None:
        """Keep episodes for `recall`, without their traces."""
        known = self._remembered.setdefault(self.key(policy, lag), {})
        known |= {episode.seed: replace(episode, steps=(), micros=()) for episode in episodes}

    def scores(self, jobs: Sequence[Job]) -> list[float]:
        """Each job's score, or minus infinity if its extractor fails: a tuner must be free to try bad numbers."""
        return self.spread(_score, jobs)

    def practice_scores(self, policy: Policy) -> list[float]:
        """Its scores on the practice seeds, or minus infinity for each if its extractor fails on any."""
        self.progress("playing the practice seeds")
        try:
            return [episode.score for episode in self.recall(policy, PRACTICE)]
        except PolicyError:
            return [-math.inf] * len(PRACTICE)

    def blind_play(self) -> BlindEngine:
        """The best player that ignores the screen, which a first version must beat. It is looked for once."""
        if self._blind:
            return self._blind
        search = self._blind_search = self._affordable_search()
        count = self._counter("finding the best blind play", blind_play_cost(self.plan, search))

        def charge(episode: Episode) -> None:
            self.budget.spend(1)
            count(episode)

        self._blind = find_blind_play(self.pool, self.plan, charge, search)
        return self._blind

    def _counter(self, stage: str, total: int) -> OnEpisode:
        """Begin a stage of so many episodes. What it gives reports each of them."""
        self.progress(stage)
        played = itertools.count(1)
        return lambda _: self.progress(f"{stage}: {next(played)} of {total} episodes")

    def _affordable_search(self) -> Search:
        """The widest that fits its time, at the pace of the last episodes. A budget of episodes goes by no clock."""
        if self.budget.counts_episodes:
            return QUICK[0]
        allowed = _BLIND_SHARE * self.budget.total if self.budget.total < math.inf else _BLIND_SECONDS
        pace = _SHORT_EPISODE * self.episode_cost
        return next((it for it in QUICK if pace * blind_play_cost(self.plan, it) <= allowed), QUICK[-1])

    def fit_episodes_to_budget(self) -> None:
        """On a page so slow that a budget of time would allow too few episodes, shorten them and search less."""
        if self.budget.seconds_left == math.inf or self._most_seconds < math.inf:
            return
        self.progress("timing the page")
        plan, rng = replace(self.plan, seconds=min(self.plan.seconds, _TIMED_SECONDS)), random.Random(1)
        # As the learner records, since perception and tracking may take longer than the game does.
        style, seeds = Style.draw(len(self.game.actions), rng), PRACTICE[: max(2, self.pool.options.workers)]
        timings = self.spread(_time_play, [replace(random_job(plan, it, style, rng), trace=Trace()) for it in seeds])
        wall_seconds, game_seconds = map(sum, zip(*timings, strict=True))
        affordable = self.budget.total * self.pool.options.workers * game_seconds / wall_seconds / _LEAST_EPISODES
        self._most_seconds = max(_LEAST_SECONDS, 5 * math.floor(affordable / 5))
        self.plan = replace(self.plan, seconds=min(self.plan.seconds, self._most_seconds))

    def adjust_episodes(self, parent: Policy | None, seeds: Sequence[int] = PRACTICE) -> None:
        """Stagger or lengthen episodes until their scores can tell `parent` from a better policy."""
        key, seeds = (parent.hash, seeds) if parent else (None, seeds[:_FEW_SEEDS])
        while key not in self._calibrated:
            episodes = self.recall(parent, seeds, on_done=self._counter("measuring the parent", len(seeds)))
            if seeds_are_alike(episodes) and not self.plan.stagger:
                self.plan = replace(self.plan, stagger=True)
            elif not (parent and self._lengthen(episodes)):
                self._calibrated.add(key)
                self.parent_cost = self.episode_cost
        if not parent:
            blind = self.blind_play()  # Before the tuner, which spends what the gate's pairs leave.
            while self.plan.seconds < self.usual_seconds and self._lengthen(self.recall(blind, seeds)):
                self.progress()

    def _lengthen(self, episodes: Sequence[Episode]) -> bool:
        """Double the time limit if these outlast it and it may grow, and say whether it did."""
        # Episodes that were cut and are outlasted tell nothing, so they may grow back, whatever they cost.
        most = max(self._most_seconds, min(self.usual_seconds, _MAX_LENGTHENING * self._most_seconds))
        longer = min(2 * self.plan.seconds, _MAX_LENGTHENING * self.usual_seconds, most, MAX_SECONDS)
        if grows := bool(self.game.definition.over and longer > self.plan.seconds and _outlasts(episodes)):
            self.plan = replace(self.plan, seconds=longer)
        return grows

    def remarks(self) -> list[str]:
        """What was changed of the episodes, in words."""
        remarks = []
        if self.plan.stagger:
            remarks.append("Seeds make no difference to this game, so episodes begin a few frames apart instead.")
        if self.plan.seconds > self.usual_seconds:
            remarks.append(f"It outlasts nearly every episode, so they are lengthened to {self.plan.seconds:g} s.")
        if self.plan.seconds < self.usual_seconds:
            remarks.append(
                f"The page is slow, so training and the gate used episodes of {self.plan.seconds:g} s. More minutes "
                "allow longer ones."
            )
        if self._blind_search != QUICK[0]:
            remarks.append("To save time, blind play was chosen on fewer episodes. `measure` may find a better one.")
        return remarks


def _outlasts(episodes: Sequence[Episode]) -> bool:
    """Whether nearly all reach the time limit with equal scores. In a race they differ, so there is still a gain."""
    alive = [episode.score for episode in episodes if episode.ended == "time"]
    if len(alive) < _NEARLY_ALL * len(episodes):
        return False
    return statistics.pstdev(alive) <= _LITTLE_SPREAD * abs(statistics.fmean(alive))


def _time_play(pool: Pool, job: Job) -> tuple[float, float]:
    """The wall time and the game time of an episode, without the loading and the first decisions, which compile."""
    session = pool.session(job)
    first, began = session.run(_UNTIMED_DECISIONS), time.monotonic()
    last = session.run()
    return max(time.monotonic() - began, 1e-6), max(last.game_ms - first.game_ms, 1000) / 1000


def _score(pool: Pool, job: Job) -> float:
    try:
        return pool.session(job).run().score
    except PolicyError:
        return -math.inf
