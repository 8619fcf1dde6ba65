"""An episode in progress, in one tab."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ibgamer.browser.addresses import file_name
from ibgamer.browser.failed_loads import FailedLoad, describe_failed
from ibgamer.browser.profiler import FunctionRun
from ibgamer.browser.site import Site
from ibgamer.browser.tab import PageFailure, Tab
from ibgamer.engines import BlindEngine, Observation, RandomEngine
from ibgamer.engines.function import FunctionEngine
from ibgamer.errors import GameError, IbgamerError, InputError, PolicyError
from ibgamer.library.game import Action
from ibgamer.policy import Decision
from ibgamer.runtime.job import Job, from_choice, page_action, page_config, to_choice
from ibgamer.runtime.page_errors import PageError, messages_of
from ibgamer.runtime.results import Episode, Raw, Step, Timestep, Timing

MAX_PAGES = 5
_RANDOM_BATCH = 500
_ERRORS_SHOWN = 3


@dataclass
class GameCache:
    """What the episodes of one game share: its files, and the canvases and sound that it was not seen to read.

    `skip` names the canvases that are left unpainted: "all", those "shown" in the page, or "none".
    """

    site: Site
    skip: str = "all"
    skips_sound: bool = True


class Session:
    """One episode in progress. `timestep` is where it stands, and with `raws` that carries the raw input."""

    timestep: Timestep

    def __init__(self, tab: Tab, cache: GameCache, job: Job, raws: bool = False) -> None:
        self._tab, self.job = tab, job
        self._cache, self._raws = cache, raws or isinstance(job.plan.engine, FunctionEngine)
        self._memory: dict[Any, Any] = {}
        # Every decision that the page need not make: forced ones, random ones, and those made here so far.
        self._decided = {index: to_choice(decision) for index, decision in job.forced.items()}
        self._engine_micros: dict[int, int] = {}
        self._freeze_timeout_s = job.plan.freeze_timeout_s or math.inf
        self._replaying_if_skipped(self._start, replay=False)

    def observation(self) -> Observation:
        """This timestep, as an engine is given it."""
        now, actions = self.timestep, tuple(self.job.plan.game.actions)
        raw = now.raw and now.raw.whole
        return Observation(raw, now.state, actions, self._memory, self.job.seed, now.game_ms, now.index)

    def decide(self) -> Decision:
        """Ask the plan's engine about this timestep."""
        index = self.timestep.index
        if index in self.job.forced:
            return self.job.forced[index]
        began = time.perf_counter_ns()
        decision = self.job.plan.engine.decide(self.observation())
        self._engine_micros[index] = (time.perf_counter_ns() - began) // 1000
        return decision

    def step(self, decision: Decision) -> Timestep:
        """Send one decision's input, and let one tick pass."""
        if self.timestep.ended:
            raise IbgamerError("The episode has ended. Start another.")
        choice = self._decided[self.timestep.index] = to_choice(decision)
        self._replaying_if_skipped(lambda: self._advance("step", choice))
        return self.timestep

    def begin_step(self, decision: Decision, frames: int) -> None:
        """Play only the first `frames` of a step, at least one, for a picture. `step` must then finish it.

        `timestep` stays as it is. The job must ask for paint.
        """
        self._call("advance", to_choice(decision), frames)

    def perform(self, action: Action, frames: int) -> None:
        """Send an input that need not be among the game's actions, and let frames pass. It counts as no decision."""
        self._call("perform", page_action(action), frames)

    def run(self, until: int | None = None) -> Timestep:
        """Let the plan's engine play up to decision number `until`, or to the end."""
        plan = self.job.plan
        until = plan.decisions if until is None else min(until, plan.decisions)
        while not self.timestep.ended and self.timestep.index < until:
            if plan.in_page:
                self._replaying_if_skipped(lambda: self._run_in_page(until))
            else:
                self.step(self.decide())
        return self.timestep

    def result(self) -> Episode:
        """The episode so far. One that is cut short counts as having run out of time."""
        result = self._call("result")
        micros = result["micros"] or [0] * (max(self._engine_micros, default=-1) + 1)
        for index, spent in self._engine_micros.items():
            micros[index] += spent
        errors = self._located(result["errors"])
        return Episode(
            seed=self.job.seed,
            score=self.timestep.score,
            ended=self.timestep.ended or "time",
            game_seconds=round(self.timestep.game_ms / 1000, 3),
            decisions=self.timestep.index,
            digest=result["digest"],
            timing=Timing.of(micros),
            stripped=tuple(result["stripped"]),
            errors=messages_of(errors),
            error_details=errors,
            steps=tuple(Step(self._timestep(step), from_choice(step["choice"])) for step in result["steps"]),
            micros=tuple(micros) if self.job.trace.micros else (),
            files=self._tab.requests.files,
            failed_loads=self.failed_loads(),
            left_for=result["leftFor"],
            followed_link=result["followedLink"],
            score_never_changed=result["scoreNeverChanged"],
            never_changed=result["neverChanged"],
        )

    def screenshot(self, kind: str = "png") -> bytes:
        """The viewport as a "png" or a "jpeg". It shows the game only if the job asks for paint."""
        return self._tab.screenshot(kind)

    def evaluate(self, source: str) -> Any:
        """The value of a JavaScript expression in the page. Raises a PageFailure if that throws."""
        return self._tab.evaluate(source)

    def value_of(self, source: str) -> Any:
        """The value of an expression where game.yaml's run, cut to a size that can be shown."""
        try:
            return json.loads(self._tab.call("preview", source))
        except PageFailure as failure:
            raise (InputError(f"{failure}.") if failure.kind == "definition" else self._explain(failure)) from None

    def loaded_images(self, names: Sequence[str]) -> dict[str, bytes]:
        return self._tab.loaded_images(names)

    def page_errors(self) -> tuple[PageError, ...]:
        """The page's uncaught errors so far, in order."""
        return self._located(self._call("errors"))

    def failed_loads(self) -> tuple[FailedLoad, ...]:
        """The files that the page has asked for in vain."""
        return tuple(sorted(self._tab.requests.failed.values(), key=str))

    def take_coverage(self) -> list[FunctionRun]:
        """The game's code that has run since the last call. The job must ask for `coverage`."""
        return self._tab.profiler.take(file_name(self._cache.site.url))

    def button_points(self) -> list[tuple[float, float]]:
        """The middles of the page's visible HTML buttons, as fractions of the viewport."""
        return [(round(x, 3), round(y, 3)) for x, y in self._call("buttonPoints")]

    def frame_checksums(self) -> list[dict[str, Any]]:
        """Each frame since the last call, if the job traces `frames`: its number, score, ending and checksum."""
        return list(self._call("frames"))

    def raw_of_frame(self, frame: int) -> Raw:
        """The raw input of a frame that `frame_checksums` gave last."""
        return Raw.from_page(self._call("rawOfFrame", frame)) or Raw(None)

    def nondeterminism(self) -> list[str]:
        """The kinds of API that the page has used and that game time cannot govern."""
        return list(self._call("nondeterminism"))

    def visit(self, url: str) -> bool:
        """Go to another page of the game, and say whether it exists. `finish_loading` must follow."""
        self._tab.visit(url)
        return url.partition("?")[0] not in self._tab.requests.failed

    def finish_loading(self) -> str | None:
        """Go on playing on a visited page, with no `start` steps. Gives the address that it leaves for, if it does."""
        url: str | None = self._call("start", len(self.job.plan.game.definition.start), False).get("leavingFor")
        return url

    @contextmanager
    def freeze_timeout(self, seconds: float) -> Iterator[None]:
        """Meanwhile, a page that uses this much CPU time without answering counts as frozen."""
        before = self._freeze_timeout_s
        self._tab.watchdog.freeze_timeout_s = self._freeze_timeout_s = seconds
        try:
            yield
        finally:
            self._tab.watchdog.freeze_timeout_s = self._freeze_timeout_s = before

    def _located(self, errors: Sequence[dict[str, Any]]) -> tuple[PageError, ...]:
        return tuple(PageError.from_page(error, self._cache.site.sources) for error in errors)

    def _call(self, name: str, *args: object) -> Any:
        """Run a command of page/main.js that does not move the clock."""
        try:
            return self._tab.call(name, *args)
        except PageFailure as failure:
            raise self._explain(failure) from None

    def _start(self) -> None:
        self._skip = self._cache.skip
        self._skips_sound = self._cache.skips_sound
        config = page_config(self.job, self._skip) | ({} if self._skips_sound else {"sounds": None})
        self._tab.watchdog.freeze_timeout_s = math.inf  # Loading may well take longer.
        self._tab.debugger.turn(self.job.plan.debugging)
        self._tab.profiler.begin_episode(self.job.coverage)
        self._tab.open(self._cache.site, self.job.plan.game.definition.viewport, config)
        step = 0
        for _ in range(MAX_PAGES):
            answer = self._tab.call("start", step, self._raws)
            if "leavingFor" not in answer:
                self.timestep, self._tab.requests.starting = self._timestep(answer), False
                self._tab.watchdog.freeze_timeout_s = self._freeze_timeout_s
                return
            step = answer["nextStep"]
            self._tab.visit(answer["leavingFor"])
        raise PageFailure("game", f"it went through more than {MAX_PAGES} pages without starting")

    def _run_in_page(self, until: int) -> None:
        first, engine = self.timestep.index, self.job.plan.engine
        if isinstance(engine, RandomEngine | BlindEngine):
            until = min(until, first + _RANDOM_BATCH)
            for index in range(first, until):
                self._decided.setdefault(index, to_choice(engine.decide(Observation(seed=self.job.seed, index=index))))
        self._advance(
            "run", until, {index: self._decided[index] for index in range(first, until) if index in self._decided}
        )

    def _advance(self, command: str, *args: object) -> None:
        self.timestep = self._timestep(self._tab.call(command, *args, self._raws))

    def _replaying_if_skipped(self, work: Callable[[], None], replay: bool = True) -> None:
        """If the game reads pixels or sound that were skipped, play it again up to here with them, and go on."""
        reached, again = self.timestep.index if replay else 0, False
        while True:
            try:
                if again and replay:
                    self._start()
                    self._advance("run", reached, self._decided)
                return work()
            except PageFailure as failure:
                again, is_sound = True, str(failure) == "sound"
                if failure.kind != "repaint" or not (self._skips_sound if is_sound else self._skip != "none"):
                    raise self._explain(failure) from None
                if is_sound:
                    self._cache.skips_sound = False
                elif self._cache.skip != "none":
                    self._cache.skip = "shown" if (self._skip, str(failure)) == ("all", "shown") else "none"

    def _timestep(self, view: dict[str, Any]) -> Timestep:
        ruled = from_choice(view["ruled"]) if self.job.plan.policy and not view["ended"] else None
        raw = Raw.from_page(view["raw"])
        return Timestep(view["index"], view["nowMs"], view["score"], view["state"], ruled, raw, view["ended"])

    def _errors_before_failing(self) -> tuple[PageError, ...]:
        """A script that would not compile is often why an expression of the game.yaml fails."""
        try:
            return self._located(self._tab.call("errors"))
        except (PageFailure, IbgamerError):
            return ()

    def _explain(self, failure: PageFailure) -> IbgamerError:
        game = self.job.plan.game
        if failure.kind == "policy":
            return PolicyError(f"The extractor failed on seed {self.job.seed}: {failure}.")
        failed = self.failed_loads()
        lacked = f"\nThe page could not get {describe_failed(failed)}." if failed else ""
        lacked += "".join(f"\nThe page threw: {error}" for error in self._errors_before_failing()[:_ERRORS_SHOWN])
        if failure.kind == "definition":
            return InputError(f"{game.file}: {failure}.{lacked}")
        return GameError(f"{game.id} cannot be played: {failure}.{lacked}")
