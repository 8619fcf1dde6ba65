"""The game that the pytest fixture hands to a test."""

import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pydantic

from ibgamer import runtime
from ibgamer.api.choices import PlanKeywords, PlayKeywords, Seeds, checked, options_of, plan_of, seeds_of
from ibgamer.browser.failed_loads import FailedLoad, describe_failed
from ibgamer.browser.tab import PageFailure
from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.engines.function import Answer, Function, to_decision
from ibgamer.errors import FreezeError, GameError, InputError, PolicyError, printable
from ibgamer.formats import write_atomic
from ibgamer.fuzzing.failure_files import FailureFiles, save_failure
from ibgamer.library.game import Game
from ibgamer.policy import Decision
from ibgamer.runtime import Checked, Episode, Job, Plan, Played, Pool, Session, Trace
from ibgamer.runtime.page_errors import PageError, merge_errors
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.recording import make_recording, read_recording, save_recording
from ibgamer.runtime.replaying import Replayed, replay, replay_job

_FAULTS = (GameError, InputError, PolicyError)
# The stepped episode keeps its tab while a replay, or the picture of a failure, uses the first.
_STEPPED_SLOT = 2


class FixtureKeywords(PlanKeywords, total=False):
    fail_on_error: bool
    patience: pydantic.PositiveFloat | None


class GameUnderTest:
    """A game to step by hand from its start. `play`, `check` and `replay` run episodes of their own beside it."""

    def __init__(self, game: Game, seed: int, choices: FixtureKeywords, locate: Callable[[str], Path]) -> None:
        self._choices, self._locate = checked(choices, FixtureKeywords), locate
        self._game, self._freeze_timeout_s = (
            game.at(self._choices.get("url")),
            self._choices.get("patience") or math.inf,
        )
        [self._seed] = seeds_of(checked({"seed": seed}, PlayKeywords), 1)
        self._plan = self._plan_of(None)
        self._pool = Pool(options_of(self._choices))
        self._decisions: list[Decision] = []
        self._step_failed = False
        self._worst: tuple[Job, list[Decision] | None] | None = None
        self._last_errors: Sequence[PageError] = ()

    @property
    def score(self) -> float:
        return self._session.timestep.score

    @property
    def ended(self) -> str | None:
        """None while it goes on, and then "over", "won" or "time"."""
        return self._session.timestep.ended

    @property
    def raw(self) -> Any:
        return self._session.timestep.raw and self._session.timestep.raw.whole

    @property
    def errors(self) -> list[str]:
        """The page's uncaught errors so far."""
        return list(self._session.result().errors)

    def step(self, action: Answer = None, ticks: int = 1) -> None:
        """Choose `action`, by default the idle one, for this many ticks or until the episode ends."""
        __tracebackhide__ = True
        decision, session = to_decision(action, self._game), self._session
        self._check_steps()
        for _ in range(ticks):
            if session.timestep.ended:
                return
            self._decisions.append(decision)
            self._step_failed = True
            try:
                session.step(decision)
            except FreezeError as frozen:
                raise frozen.with_traceback(None) from None  # The page's stack is the one that matters.
            self._step_failed = False
            self._check_steps()

    def evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression in the page."""
        try:
            return self._session.evaluate(expression)
        except PageFailure as failure:
            raise InputError(f"{expression!r:.80} failed in the page: {failure}") from None

    def play(self, engine: str | Function | None = None, seeds: Seeds = "1-10") -> Played:
        """One episode for each seed: by default with the game's policy, or at random if it has none."""
        __tracebackhide__ = True
        plan, began = self._plan_of(engine), time.monotonic()
        require_score(self._game)

        def episode(seed: int) -> Episode:
            with self._noting_failure(job := Job(plan, seed, Trace(every=1))):
                session = self._pool.session(job)
                session.run()
                return session.result()

        chosen = seeds_of(checked({"seeds": seeds}, PlayKeywords), 1)
        # A function may not be safe to call from several threads.
        episodes = tuple(map(episode, chosen) if callable(engine) else self._pool.map(episode, chosen))
        worst = min(episodes, key=lambda each: (not each.errors, each.score))
        self._worst = Job(plan, worst.seed), [step.decision for step in worst.steps]
        played = Played(self._game.id, plan.version, episodes, time.monotonic() - began)
        self._check_episodes(played)
        return played

    def check(self, engine: str | Function | None = None, seeds: Seeds = "1") -> Checked:
        """Play each seed twice, and compare every frame."""
        __tracebackhide__ = True
        plan, chosen = self._plan_of(engine), seeds_of(checked({"seeds": seeds}, PlayKeywords), 1)
        with self._noting_failure(Job(plan, chosen[0])):
            result = runtime.check(self._pool, plan, chosen)
        self._worst = Job(plan, result.first_difference.seed if result.first_difference else chosen[0]), None
        self._check_episodes(result)
        return result

    def replay(self, file: str | os.PathLike[str]) -> Replayed:
        """Play a replay file's inputs on this game."""
        __tracebackhide__ = True
        recording = read_recording(self._locate(os.fspath(file)))
        job = replay_job(recording, self._game)
        with self._noting_failure(job):
            replayed = replay(
                self._pool, recording, self._game, inputs_only=True, freeze_timeout_s=self._freeze_timeout_s
            )
        self._worst = job, list(job.forced.values())[: replayed.episode.decisions]
        self._check_episodes(replayed.episode)
        return replayed

    def record(self, file: str | os.PathLike[str]) -> None:
        """Write the steps so far as a replay file."""
        save_recording(make_recording(self._session.job, self._decisions, self._session.result()), Path(file))

    def _plan_of(self, engine: str | Function | None) -> Plan:
        return replace(plan_of(self._game, engine, self._choices), freeze_timeout_s=self._freeze_timeout_s)

    def _check_steps(self) -> None:
        __tracebackhide__ = True
        if self._choices.get("fail_on_error") and "_session" in vars(self) and not self._step_failed:
            _fail_on(self._session.page_errors(), self._session.failed_loads())

    def _check_episodes(self, result: Played | Checked | Episode) -> None:
        __tracebackhide__ = True
        self._last_errors = result.error_details
        if self._choices.get("fail_on_error"):
            _fail_on(result.error_details, result.failed_loads)

    def _remarks(self) -> Iterator[str]:
        """What a failed test's report says of the page."""
        stepped = self._session.page_errors() if "_session" in vars(self) and not self._step_failed else ()
        yield from (f"The page threw: {error}" for error in merge_errors([*stepped, *self._last_errors]))
        if failed := list(self._pool.site(self._game).failed.values()):
            yield f"The page could not get {describe_failed(failed)}."
        if "_session" in vars(self) and not self._step_failed and (url := self._session.result().left_for):
            yield f"The page left for {url:.200}."

    def _save_failures(self, folder: Path, name: str) -> Iterator[tuple[str, FailureFiles]]:
        """Of the stepped episode, and of the worst episode of the last `play`, `check` or `replay`."""
        if "_session" in vars(self):
            files = FailureFiles.named(folder, f"{name}-steps")
            if self._step_failed:
                save_failure(self._pool, self._session.job, self._decisions, True, files)
            else:
                write_atomic(files.screenshot, self._session.screenshot())
                self.record(files.replay)
            yield f"The steps on seed {self._seed}", files
        if self._worst:
            job, decisions = self._worst
            decisions, fatal = self._decide_again(job) if decisions is None else (decisions, False)
            files = FailureFiles.named(folder, f"{name}-seed-{job.seed}")
            save_failure(self._pool, job, decisions, fatal, files)
            yield f"The episode of seed {job.seed}", files

    def _close(self) -> None:
        self._pool.__exit__(None)

    @cached_property
    def _session(self) -> Session:
        return self._pool.session(Job(self._plan, self._seed, paint=True), raws=True, slot=_STEPPED_SLOT)

    @contextmanager
    def _noting_failure(self, job: Job) -> Iterator[None]:
        try:
            yield
        except _FAULTS:
            self._worst = job, None
            raise

    def _decide_again(self, job: Job) -> tuple[list[Decision], bool]:
        """A frozen page takes its decisions with it, so they are made again one by one. The last may be fatal."""
        decisions: list[Decision] = []
        session = self._pool.session(job)
        with suppress(*_FAULTS), session.freeze_timeout(FREEZE_TIMEOUT_S):
            while not session.timestep.ended:
                decisions.append(session.decide())
                session.step(decisions[-1])
        return decisions, len(decisions) > session.timestep.index


def _fail_on(errors: Sequence[PageError], failed_loads: Sequence[FailedLoad]) -> None:
    __tracebackhide__ = True
    lines = [f"The page could not get {load}." for load in failed_loads if load.is_own_script]
    if lines := lines + [f"The page threw: {error}" for error in errors]:
        raise AssertionError(printable("\n".join(lines)))
