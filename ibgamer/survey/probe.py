"""Runs experiments on a page whose perception is not known yet, through page/perception/probe.js."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.browser.tab import PageFailure
from ibgamer.errors import GameError
from ibgamer.library.game import Game
from ibgamer.runtime import Pool, make_plan
from ibgamer.survey.experiments import Experiment, redefined

TICK_MS = 100
Point = Sequence[float]


@dataclass(frozen=True)
class PageView:
    """The page before one decision, as the `perception` that suits it best sees it. `checksum` covers all of that.

    A text has its point and its element's selector. `sprites` has each name on show, with the point of one of them.
    """

    perception: str
    checksum: str
    frame: int
    page: str
    scenes: Sequence[str]
    restarted: bool
    texts: Sequence[tuple[str, Point, str | None]]
    sprites: Sequence[tuple[str, Point]]
    variables: Mapping[str, Any]

    @property
    def is_blank(self) -> bool:
        return not (self.sprites or self.texts or self.perception == "pixels")


@dataclass(frozen=True)
class ProbeRollout:
    """What the probe saw of an experiment. `state_checksum` covers the variables and random numbers at its end."""

    views: Sequence[PageView]
    layout: Mapping[str, Any]
    left_page: bool
    state_checksum: str = ""

    @property
    def checksums(self) -> list[str]:
        return [view.checksum for view in self.views]

    def differs_from(self, baseline: "ProbeRollout") -> bool:
        return self.checksums != baseline.checksums

    def distinct_screens(self, start: int = 0, stop: int | None = None) -> int:
        """How many different screens those decisions had: 1 means that nothing moved."""
        return len(set(self.checksums[start:stop]))


@dataclass(frozen=True)
class Probe:
    """Plays a game without its score and end, with a decision every TICK_MS."""

    pool: Pool
    game: Game
    watch_variables: bool = False

    def run(self, *experiments: Experiment) -> list[ProbeRollout]:
        return self.pool.map(self._rollout, experiments)

    def attempt(self, *experiments: Experiment) -> Iterator[ProbeRollout]:
        """Like `run`, for a caller who may stop early. An experiment that breaks the page counts as leaving it."""
        for first in range(0, len(experiments), self.pool.options.workers):
            yield from self.pool.map(self._attempt, experiments[first : first + self.pool.options.workers])

    def canvas_point(self, rollout: ProbeRollout, across: float, down: float = 0.5) -> list[float]:
        """A point of the game's canvas, as far as that is in view, in fractions of the viewport."""
        (x, y, w, h), (width, height) = rollout.layout["box"], self.game.definition.viewport
        return clamped([(x + min(w, width - x) * across) / width, (y + min(h, height - y) * down) / height])

    def _attempt(self, experiment: Experiment) -> ProbeRollout:
        try:
            return self._rollout(experiment)
        except GameError:
            return ProbeRollout([], {}, left_page=True)

    def _rollout(self, experiment: Experiment) -> ProbeRollout:
        game = redefined(self.game, perception="probe", score=None, over=None, won=None)
        job = experiment.job(make_plan(game, "random", seconds=len(experiment.inputs) * TICK_MS / 1000, tick=TICK_MS))
        session = self.pool.session(replace(job, paint=self.game.definition.perception == "pixels"))
        try:
            if self.watch_variables:
                session.evaluate(f"__ibgamerProbe.watch({json.dumps(session.global_names())})")
            layout = session.evaluate("__ibgamerProbe.layout()")
            rollout = experiment.play(session)
            left_page = rollout.last.ended not in (None, "time")
            layout = layout if left_page else session.evaluate("__ibgamerProbe.layout()")
            checksum = session.evaluate("__ibgamerProbe.checksum() + Math.random()") if self.watch_variables else ""
        except PageFailure as failure:
            raise GameError(f"{game.definition.url} cannot be played: {failure}.") from None
        return ProbeRollout([PageView(**raw.value) for raw in rollout.raws], layout, left_page, checksum)


def clamped(point: Point) -> list[float]:
    return [round(min(1, max(0, fraction or 0)), 2) for fraction in point]
