"""The search for faults: episodes of random inputs, most of which go on from somewhere that few have reached."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from ibgamer.browser.profiler import FunctionRun
from ibgamer.fuzzing.archive import Archive, Route
from ibgamer.fuzzing.coverage import CoverageMap
from ibgamer.fuzzing.faults import STILL_PAGE, Fault, FaultFinder, watch
from ibgamer.fuzzing.inputs import InputGenerator, Inputs, job_of
from ibgamer.fuzzing.states import Feature, state_features
from ibgamer.library.game import Point
from ibgamer.runtime import Plan, Pool

_FRESH_EVERY = 4
_SECONDS_FROM_A_ROUTE = 15
_MEAN_SECONDS_BACK = 1
_SHARE_FROM_BEST = 0.33
_SHARE_SPLICED = 0.5
# As a share of the time limit, so that some of an episode is always new.
_LATEST_BRANCH = 0.9
# Reading coverage takes as long as seconds of play. The gap between readings grows with the time played.
_LEAST_FRAMES_UNREAD = 60
_SHARE_UNREAD = 0.15


class Case(NamedTuple):
    """A fault, with the seed and the inputs that led to it."""

    fault: Fault
    seed: int
    inputs: Inputs


class _Look(NamedTuple):
    ticks: int
    score: float
    features: list[Feature]
    runs: list[FunctionRun]


@dataclass
class _Rollout:
    route: Route
    ticks: int = 0
    never_changed: bool = False
    cases: list[Case] = field(default_factory=list)
    looks: list[_Look] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)


class Explorer:
    """Plays episodes, and keeps the `cases` of each fault, the `coverage`, and counts of `episodes` and `decisions`.

    The same seeds and number of workers give the same search. Unless it is `steered`, each episode starts afresh.
    """

    def __init__(self, pool: Pool, plan: Plan, steered: bool = True) -> None:
        self._pool, self._plan, self._steered = pool, plan, steered
        self._generator, self._archive = InputGenerator(plan), Archive()
        self._ticks_a_second = 60 / plan.tick_frames
        self._never_changed = True
        self._best, self._best_score = Route(0, (), 0), -math.inf
        self.cases: dict[tuple[str, ...], list[Case]] = {}
        self.coverage = CoverageMap()
        self.episodes = self.decisions = 0

    def run(self, seeds: list[int], seconds: float = math.inf, on_episode: Callable[[], None] = lambda: None) -> None:
        """One episode for each seed, or as many as begin within `seconds` of real time."""
        waiting, deadline = iter(enumerate(seeds)), time.monotonic() + seconds
        while batch := [self._next_route(*each) for each in islice(waiting, self._pool.options.workers)]:
            for rollout in self._pool.map(self._play, batch, lambda _: on_episode()):
                self._learn_from(rollout)
            if time.monotonic() > deadline:
                break
        if self._never_changed and FaultFinder(self._pool, self._plan, seeds[0]).confirm(STILL_PAGE, ()) is not None:
            self.cases[STILL_PAGE.key] = [Case(STILL_PAGE, seeds[0], ())]

    def _next_route(self, number: int, seed: int) -> Route:
        """A whole episode's inputs, of which the first `ticks` have been played before."""
        rng, most = random.Random(seed), self._plan.decisions
        if not (self._steered and self._archive and number % _FRESH_EVERY):
            return Route(seed, self._generator.draw(rng, most), 0)
        known = self._best if self._best.ticks and rng.random() < _SHARE_FROM_BEST else self._archive.choose(rng)
        # By the end of a route, the game may be as good as lost.
        back = rng.choice((0, rng.expovariate(1 / _MEAN_SECONDS_BACK))) * self._ticks_a_second
        ticks = max(0, min(known.ticks - round(back), math.floor(most * _LATEST_BRANCH)))
        played, length = (
            known.inputs[:ticks],
            min(most - ticks, math.ceil(_SECONDS_FROM_A_ROUTE * self._ticks_a_second)),
        )
        is_spliced = ticks and rng.random() < _SHARE_SPLICED
        more = self._generator.splice(rng, played, length) if is_spliced else self._generator.draw(rng, length)
        return Route(known.seed if ticks else seed, played + more, ticks)

    def _play(self, route: Route) -> _Rollout:
        job, rollout = replace(job_of(self._plan, route.seed, route.inputs), coverage=True), _Rollout(route)
        session = self._pool.session(job, raws=True)
        rollout.looks.append(
            _Look(0, session.timestep.score, state_features(session.timestep), session.take_coverage())
        )
        read_at = 0

        def on_look(is_last: bool) -> None:
            nonlocal read_at
            ticks, runs = session.timestep.index, []
            gap = max(_LEAST_FRAMES_UNREAD / self._plan.tick_frames, _SHARE_UNREAD * (ticks - route.ticks))
            if is_last or ticks - read_at >= gap:
                read_at, runs = ticks, session.take_coverage()
                rollout.points += session.button_points()
            # Nothing can follow the end, so what was seen there is filed under the look before.
            reached = rollout.looks[-1].ticks if session.timestep.ended else ticks
            rollout.looks.append(_Look(reached, session.timestep.score, state_features(session.timestep), runs))
            rollout.never_changed = is_last and session.result().never_changed

        faults = list(watch(session, first=route.ticks, on_look=on_look))
        rollout.ticks = session.timestep.index
        finder = FaultFinder(self._pool, self._plan, route.seed)
        for fault in faults:
            if (inputs := finder.confirm(fault, route.inputs)) is not None:
                rollout.cases.append(Case(fault, route.seed, inputs))
        return rollout

    def _learn_from(self, rollout: _Rollout) -> None:
        self.episodes, self.decisions = self.episodes + 1, self.decisions + rollout.ticks
        self._never_changed &= rollout.never_changed
        for case in rollout.cases:
            self.cases.setdefault(case.fault.key, []).append(case)
        known_scripts = len(self.coverage.scripts)
        for look in rollout.looks:
            route = replace(rollout.route, ticks=look.ticks)
            self._archive.add(self.episodes, route, self.coverage.add(look.runs), look.features)
            if look.score > self._best_score:
                self._best, self._best_score = route, look.score
        for script in list(self.coverage.scripts)[known_scripts:]:
            self._generator.learn_keys(script.source)
        self._generator.learn_points(dict.fromkeys(rollout.points))
