"""An episode in progress, in one tab."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ibgamer.browser.site import Site
from ibgamer.browser.tab import PageFailure, Tab
from ibgamer.engines import RandomEngine, View
from ibgamer.errors import GameError, IbgamerError, InputError, PolicyError
from ibgamer.policy import Decision
from ibgamer.runtime.job import Job, from_choice, page_config, to_choice
from ibgamer.runtime.results import Episode, Moment, Raw, Step, Timing

MAX_PAGES = 5
_RANDOM_BATCH = 500


@dataclass
class Venue:
    """What the episodes of one game share: its files, and the canvases that it has not been seen to read."""

    site: Site
    skip: str = "all"


class Session:
    """`moment` is where the game stands. With `raws`, each moment carries its raw input."""

    moment: Moment

    def __init__(self, tab: Tab, venue: Venue, job: Job, raws: bool = False) -> None:
        self.tab, self.job = tab, job
        self._venue, self._raws = venue, raws
        self._forced = {index: to_choice(decision) for index, decision in job.forced.items()}
        self._engine_micros: dict[int, int] = {}
        self._repainting(self._start, replay=False)

    def decide(self) -> Decision:
        """Ask the plan's engine about this moment."""
        index = self.moment.index
        if index in self.job.forced:
            return self.job.forced[index]
        began = time.perf_counter_ns()
        decision = self.job.plan.engine.decide(View(self.job.seed, index, self.moment.state))
        self._engine_micros[index] = (time.perf_counter_ns() - began) // 1000
        return decision

    def step(self, decision: Decision) -> Moment:
        """Send one decision's input, and let one tick pass."""
        if self.moment.ended:
            raise IbgamerError("The episode has ended. Start another.")
        choice = self._forced[self.moment.index] = to_choice(decision)
        self._repainting(lambda: self._look("step", choice))
        return self.moment

    def begin_step(self, decision: Decision, frames: int) -> None:
        """Play only the first `frames` of a step, at least one, for a picture. `step` must then finish it.

        `moment` stays as it is. The job must ask for paint.
        """
        self.call("advance", to_choice(decision), frames)

    def run(self, until: int | None = None) -> Moment:
        """Let the plan's engine play up to decision number `until`, or to the end."""
        plan = self.job.plan
        until = plan.decisions if until is None else min(until, plan.decisions)
        while not self.moment.ended and self.moment.index < until:
            if plan.in_page:
                self._repainting(lambda: self._run_in_page(until))
            else:
                self.step(self.decide())
        return self.moment

    def result(self) -> Episode:
        """The episode so far. One that is cut short counts as having run out of time."""
        result = self.call("result")
        micros = result["micros"] or [0] * (max(self._engine_micros, default=-1) + 1)
        for index, spent in self._engine_micros.items():
            micros[index] += spent
        return Episode(
            seed=self.job.seed,
            score=self.moment.score,
            ended=self.moment.ended or "time",
            game_seconds=round(self.moment.game_ms / 1000, 3),
            decisions=self.moment.index,
            digest=result["digest"],
            timing=Timing.of(micros),
            stripped=tuple(result["stripped"]),
            errors=tuple(result["errors"]),
            steps=tuple(Step(self._moment(step), from_choice(step["choice"])) for step in result["steps"]),
            micros=tuple(micros) if self.job.trace.micros else (),
            files=self.tab.requests.files,
            missing=tuple(self.tab.requests.missing),
        )

    def call(self, name: str, *args: object) -> Any:
        """Run a command of page/main.js that does not move the clock."""
        try:
            return self.tab.call(name, *args)
        except PageFailure as failure:
            raise self._explain(failure) from None

    def _start(self) -> None:
        self._skip = self._venue.skip
        self.tab.open(self._venue.site, self.job.plan.game.definition.viewport, page_config(self.job, self._skip))
        step = 0
        for _ in range(MAX_PAGES):
            answer = self.tab.call("start", step, self._raws)
            if "leavingFor" not in answer:
                self.moment = self._moment(answer)
                return
            step = answer["nextStep"]
            self.tab.visit(answer["leavingFor"])
        raise PageFailure("game", f"it went through more than {MAX_PAGES} pages without starting")

    def _run_in_page(self, until: int) -> None:
        first, engine = self.moment.index, self.job.plan.engine
        if isinstance(engine, RandomEngine):
            until = min(until, first + _RANDOM_BATCH)
            for index in range(first, until):
                self._forced.setdefault(index, to_choice(engine.decide(View(self.job.seed, index, None))))
        self._look("run", until, {index: self._forced[index] for index in range(first, until) if index in self._forced})

    def _look(self, command: str, *args: object) -> None:
        self.moment = self._moment(self.tab.call(command, *args, self._raws))

    def _repainting(self, work: Callable[[], None], replay: bool = True) -> None:
        """If the game reads pixels that were not painted, play it again up to here with paint, and go on."""
        reached, again = self.moment.index if replay else 0, False
        while True:
            try:
                if again and replay:
                    self._start()
                    self._look("run", reached, self._forced)
                return work()
            except PageFailure as failure:
                if failure.kind != "repaint" or self._skip == "none":
                    raise self._explain(failure) from None
                again = True
                if self._venue.skip != "none":
                    self._venue.skip = "shown" if (self._skip, str(failure)) == ("all", "shown") else "none"

    def _moment(self, view: dict[str, Any]) -> Moment:
        ruled = from_choice(view["ruled"]) if self.job.plan.policy and not view["ended"] else None
        raw = Raw.from_page(view["raw"])
        return Moment(view["index"], view["nowMs"], view["score"], view["state"], ruled, raw, view["ended"])

    def _explain(self, failure: PageFailure) -> IbgamerError:
        game = self.job.plan.game
        if failure.kind == "policy":
            return PolicyError(f"The extractor failed on seed {self.job.seed}: {failure}.")
        lacked = (
            f"\nThe page could not get {', '.join(self.tab.requests.missing[:3])}." if self.tab.requests.missing else ""
        )
        if failure.kind == "definition":
            return InputError(f"{game.file}: {failure}.{lacked}")
        return GameError(f"{game.id} cannot be played: {failure}.{lacked}")
