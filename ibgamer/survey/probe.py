"""Runs experiments on a page whose perception is not known yet, through page/perception/probe.js."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.browser.tab import PageFailure
from ibgamer.errors import GameError
from ibgamer.library.game import Game
from ibgamer.runtime import Pool, make_plan
from ibgamer.survey.experiments import Experiment, redefined

TICK_MS = 100
Point = Sequence[float]


class Text(NamedTuple):
    """A line on the screen. `selector` finds its element. It is `spelled` if it was drawn glyph by glyph."""

    text: str
    at: Point
    selector: str | None
    spelled: bool


class Variable(NamedTuple):
    """A value in the page's program. `changes` are its new values by tick, or None if it goes up and down all the time.

    `path` is an expression and then the keys from there, on a line each. `name` is the last of those.
    """

    path: str
    name: str
    changes: Sequence[tuple[int, Any]] | None


@dataclass(frozen=True)
class PageView:
    """The page before one decision. `canvas` and `elements` are checksums, and `perception` suits the page best.

    `sprites` has each name on show, with the point of one of them. For `marks`, see page/perception/marks.js.
    """

    perception: str
    canvas: str
    elements: str
    frame: int
    page: str
    scenes: Sequence[str]
    restarted: bool
    texts: Sequence[Text]
    sprites: Sequence[tuple[str, Point]]
    marks: Mapping[int, int]

    @classmethod
    def from_page(cls, raw: Mapping[str, Any]) -> "PageView":
        texts, marks = [Text(*text) for text in raw["texts"]], dict(zip(*raw["marks"], strict=True))
        return cls(**{**raw, "texts": texts, "marks": marks})

    @property
    def checksum(self) -> str:
        return self.canvas + self.elements


@dataclass(frozen=True)
class ProbeRollout:
    """What the probe saw of an experiment. `layout` is that of page/perception/layout.js, at the end.

    `state_checksum` covers the variables and random numbers at the end. `errors` and `failed_loads` are an Episode's.
    """

    experiment: Experiment
    views: Sequence[PageView] = ()
    layout: Mapping[str, Any] = field(default_factory=dict)
    left_page: bool = True
    variables: Sequence[Variable] = ()
    state_checksum: str = ""
    errors: Sequence[str] = ()
    failed_loads: Sequence[FailedLoad] = ()

    @cached_property
    def checksums(self) -> list[str]:
        return [view.checksum for view in self.views]

    @property
    def has_bitmap_text(self) -> bool:
        return any(each.spelled for view in self.views for each in view.texts)

    def first_difference(self, baseline: "ProbeRollout") -> int | None:
        """The first tick at which the two screens differ, as far as both were played."""
        pairs = enumerate(zip(self.checksums, baseline.checksums, strict=False))
        return next((tick for tick, (one, other) in pairs if one != other), None)

    def differs_from(self, baseline: "ProbeRollout") -> bool:
        return self.first_difference(baseline) is not None or self.left_page != baseline.left_page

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
        except GameError as error:
            return ProbeRollout(experiment, errors=[str(error)])

    def _rollout(self, experiment: Experiment) -> ProbeRollout:
        game = redefined(self.game, perception="probe", score=None, over=None, won=None)
        job = experiment.job(make_plan(game, "random", seconds=len(experiment.inputs) * TICK_MS / 1000, tick=TICK_MS))
        trace = replace(job.trace, variables=self.watch_variables)
        session = self.pool.session(replace(job, trace=trace, paint=self.game.definition.perception == "pixels"))
        try:
            rollout = experiment.play(session)
            layout = session.evaluate("__ibgamerProbe.layout()")
            watched = session.evaluate("__ibgamerProbe.variables()") if self.watch_variables else '[[], ""]'
        except PageFailure as failure:
            raise GameError(f"{game.definition.url} cannot be played: {failure}.") from None
        logs, checksum = json.loads(watched)
        views, variables = [PageView.from_page(raw.value) for raw in rollout.raws], [Variable(*each) for each in logs]
        left_page = rollout.last.ended not in (None, "time")
        return ProbeRollout(
            experiment, views, layout, left_page, variables, checksum, rollout.errors, rollout.failed_loads
        )


def clamped(point: Point) -> list[float]:
    return [round(min(1, max(0, fraction or 0)), 2) for fraction in point]
