"""Short plays of one seed. Replay is exact, so whatever differs between two of them is an effect of their inputs."""

import json
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.adding.draft import Draft
from ibgamer.browser.tab import PageFailure
from ibgamer.engines.random import draw
from ibgamer.errors import GameError
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Pool, Session, Trace, make_plan

TICK_MS = 100
_STRETCH_TICKS = 10
Input = Mapping[str, Any]
"""An action, as game.yaml has it."""
Point = Sequence[float]


@dataclass(frozen=True)
class Sight:
    """One look, from page/perception/probe.js. `sum` covers all that is perceived. `cast` names the sprites."""

    drawn_by: str
    sum: str
    frame: int
    page: str
    scenes: Sequence[str]
    restarted: bool
    texts: Sequence[tuple[str, Point, str | None]]
    cast: Sequence[tuple[str, Point]]
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Trial:
    """`inputs` has one action for each tick. `entries` take the place of the draft's. `deep` also watches variables.

    It is cut short after `wall_seconds`, so give none to a trial that is compared with another.
    """

    inputs: Sequence[Input]
    entries: Mapping[str, Any] | None = None
    seed: int = 1
    deep: bool = False
    wall_seconds: float = math.inf


@dataclass(frozen=True)
class Take:
    """`left` says that the page went elsewhere. `depths` sums up its variables and its random numbers at the end."""

    sights: Sequence[Sight]
    layout: Mapping[str, Any]
    left: bool
    depths: str = ""

    @property
    def sums(self) -> list[str]:
        return [sight.sum for sight in self.sights]


def idle(ticks: int) -> list[Input]:
    return [{}] * ticks


def shuffled(actions: Sequence[Input], ticks: int, seed: int, hold: int = 3) -> list[Input]:
    """Random play that keeps each action for `hold` ticks, since a key that flickers gets nowhere."""

    def pick(turn: int) -> Input:
        which, x, y = draw("add", seed, turn)
        action = dict(actions[int(which * len(actions))])
        aimed = {kind: [round(x, 1), round(y, 1)] for kind in ("click", "pointer", "move") if kind in action}
        return action | aimed if action.get("aim") else action

    return [pick(tick // hold) for tick in range(ticks)]


@dataclass(frozen=True)
class Lab:
    pool: Pool
    draft: Draft

    def run(self, trials: Sequence[Trial]) -> list[Take]:
        return self.pool.map(self._take, trials)

    def each(self, trials: Sequence[Trial]) -> Iterator[Take]:
        """For a caller who may stop early. A trial that breaks the page counts as one that left it."""
        for first in range(0, len(trials), self.pool.options.workers):
            yield from self.pool.map(self._take_or_leave, trials[first : first + self.pool.options.workers])

    def _take_or_leave(self, trial: Trial) -> Take:
        try:
            return self._take(trial)
        except GameError:
            return Take([], {}, left=True)

    def _take(self, trial: Trial) -> Take:
        session = self.pool.session(self._job(trial))
        try:
            if trial.deep:
                names = session.global_names()
                session.evaluate(f"__ibgamerProbe.watch({json.dumps(names)})")
            layout = session.evaluate("__ibgamerProbe.layout()")
            deadline = time.monotonic() + trial.wall_seconds
            while not session.run(session.timestep.index + _STRETCH_TICKS).ended and time.monotonic() < deadline:
                pass
            left = session.timestep.ended not in (None, "time")
            layout = layout if left else session.evaluate("__ibgamerProbe.layout()")
            depths = session.evaluate("__ibgamerProbe.checksum() + Math.random()") if trial.deep else ""
        except PageFailure as failure:
            raise GameError(f"{self.draft.place.url} cannot be played: {failure}.") from None
        return Take(_sights(session), layout, left, depths)

    def _job(self, trial: Trial) -> Job:
        keys = [json.dumps(action) for action in trial.inputs]
        kinds = list(dict.fromkeys(["{}", *keys]))
        actions = {f"a{index}": json.loads(kind) for index, kind in enumerate(kinds)}
        entries = {**self.draft.entries, "score": None, "over": None, "won": None, **(trial.entries or {})}
        definition = self.draft.place.define(entries | {"actions": actions})
        game = self.draft.place.game(definition.model_copy(update={"perception": "probe"}))
        plan = replace(make_plan(game, "random", seconds=len(keys) * TICK_MS / 1000), tick=TICK_MS)
        forced = {index: Decision(kinds.index(key)) for index, key in enumerate(keys)}
        return Job(plan, trial.seed, Trace(every=1, raws=True), forced, paint=definition.perception == "pixels")


def _sights(session: Session) -> list[Sight]:
    raws = [step.timestep.raw.value for step in session.result().steps if step.timestep.raw]
    return [Sight(raw.pop("drawnBy"), **raw) for raw in raws]


def point_in(take: Take, viewport: Sequence[int], across: float, down: float) -> list[float]:
    """A point of the game's canvas, as far as that is in view, in fractions of the viewport."""
    x, y, w, h = take.layout["box"]
    sides = ((x, w, viewport[0], across), (y, h, viewport[1], down))
    return clamped([(at + min(size, whole - at) * part) / whole for at, size, whole, part in sides])


def clamped(point: Point) -> list[float]:
    return [round(min(1, max(0, fraction or 0)), 2) for fraction in point]
