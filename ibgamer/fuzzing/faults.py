"""Finds the faults that given inputs lead to: page errors, freezes, stalls, scripts that do not load, and leaving."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ibgamer.browser.stacks import StackFrame, describe_stack
from ibgamer.errors import FreezeError, GameError, InputError
from ibgamer.fuzzing.inputs import IDLE, Input, Inputs, job_of, own_parts
from ibgamer.runtime import Plan, Pool, Session
from ibgamer.runtime.page_errors import PageError, stack_to_json, without_numbers
from ibgamer.runtime.results import NEVER_CHANGED

STALL_SECONDS = 10
_MIN_CHECKS = 16
_MOST_FRAMES_UNWATCHED = 30
_WAKING = (Input(("key:Enter",)), Input(("key:Space",)), Input(("mouse:click",)), IDLE)

Kind = Literal["error", "freeze", "stall", "load", "leave"]
LABELS: dict[Kind, str] = {
    "error": "Page error",
    "freeze": "Freeze",
    "stall": "Stall",
    "load": "Failed load",
    "leave": "Left the page",
}


@dataclass(frozen=True)
class Fault:
    """Something wrong that had happened after `decisions`. A `fatal` one ends the episode."""

    kind: Kind
    message: str
    decisions: int
    fatal: bool = False
    stack: tuple[StackFrame, ...] = ()

    @property
    def key(self) -> tuple[str, ...]:
        """What makes two faults one. A frozen page is stopped at any line of its loop, so its place does not count."""
        if self.kind == "error":
            return self.kind, *PageError(self.message, self.stack).key
        return self.kind, self.message if self.kind == "load" else without_numbers(self.message)

    def is_among(self, ignored: Sequence[str]) -> bool:
        """Whether one of these is its kind, or is in its message."""
        return any(text == self.kind if text in LABELS else text in self.message for text in ignored)

    def __str__(self) -> str:
        return f"{LABELS[self.kind]}: {self.message}{describe_stack(self.stack)}"

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "message": self.message, **stack_to_json(self.stack)}


STILL_PAGE = Fault("stall", NEVER_CHANGED, 0)


@dataclass(frozen=True)
class FaultFinder:
    """Plays inputs on one seed. The plan has the freeze timeout."""

    pool: Pool
    plan: Plan
    seed: int

    def faults(self, inputs: Sequence[Input], exact: bool = False) -> Iterator[Fault]:
        """Each fault as it shows. Unless `exact`, the page is looked at only now and then, which is much faster."""
        session = self.pool.session(job_of(self.plan, self.seed, inputs), raws=True)
        return watch(session, stride=1 if exact else None)

    def confirm(self, fault: Fault, inputs: Inputs) -> Inputs | None:
        """The inputs up to a fault that `faults` gave, or None for a stall that is none.

        A stall must come of the game's own controls. After any other input, a pause screen may be waiting for a click.
        """
        inputs = inputs[: fault.decisions]
        if fault.kind != "stall":
            return inputs
        own = own_parts(self.plan.game)
        inputs = tuple(each.only(own) for each in inputs)
        return inputs if self.reproduce(fault, inputs) else None

    def reproduce(self, fault: Fault, inputs: Sequence[Input], exact: bool = False) -> Fault | None:
        """The same fault, if these inputs lead to it."""
        if fault.kind == "stall":
            return replace(fault, decisions=len(inputs)) if self._is_stuck_after(inputs) else None
        return next((found for found in self.faults(inputs, exact) if found.key == fault.key), None)

    def with_probe(self, inputs: Sequence[Input]) -> "tuple[FaultFinder, Inputs]":
        """These inputs and then every action, Enter, Space and a click in turn, in an episode that has room for all."""
        tried = [IDLE, *(Input((name,)) for name in self.plan.game.actions[1:]), *_WAKING]
        count = (STALL_SECONDS + 1) * 60 // self.plan.tick_frames + 2
        held = max(1, min(count // len(tried), _MOST_FRAMES_UNWATCHED // self.plan.tick_frames))
        probe = [tried[index // held % len(tried)] for index in range(max(count, len(tried)))]
        seconds = (len(inputs) + len(probe) + 1) * self.plan.tick_frames / 60
        return replace(self, plan=replace(self.plan, seconds=seconds)), (*inputs, *probe)

    def _is_stuck_after(self, inputs: Sequence[Input]) -> bool:
        """A game that only waits for input is still too, so the test is that nothing moves it."""
        longer, probed = self.with_probe(inputs)
        session = self.pool.session(job_of(longer.plan, self.seed, probed), raws=True)
        try:
            first = timestep = session.run(len(inputs))
            while timestep.index < len(probed) and not timestep.ended:
                timestep = session.run(timestep.index + 1)
                if (timestep.raw, timestep.score) != (first.raw, first.score):
                    return False
        except (GameError, InputError):
            return False
        return not timestep.ended


def watch(
    session: Session, stride: int | None = None, first: int = 0, on_look: Callable[[bool], None] = lambda _: None
) -> Iterator[Fault]:
    """Play a job's forced decisions, look at the page after the `first` and then after each `stride`, and give faults.

    `on_look` is told whether that was the last look. A stall is only a suspicion, for `FaultFinder.confirm`.
    """
    plan, length = session.job.plan, len(session.job.forced)
    stride = stride or max(1, min((length - first) // _MIN_CHECKS, _MOST_FRAMES_UNWATCHED // plan.tick_frames))
    seen = {fault.key: fault for fault in _faults_so_far(session)}
    yield from seen.values()
    changed, at_start, is_last = session.timestep, len(seen), bool(session.timestep.ended or not length)
    while not is_last:
        until = min(max(session.timestep.index + stride, first), length)
        try:
            timestep = session.run(until)
            found = _faults_so_far(session)
        except (GameError, InputError) as error:
            # An InputError in mid-play is an expression of the game.yaml that broke, such as a score of NaN.
            message = str(error).partition("\n")[0].removeprefix(f"{plan.game.file}: ")
            stack = error.stack if isinstance(error, FreezeError) else ()
            yield Fault("freeze" if isinstance(error, GameError) else "error", message, until, True, stack)
            return
        yield from (seen.setdefault(fault.key, fault) for fault in found if fault.key not in seen)
        if (timestep.raw, timestep.score) != (changed.raw, changed.score):
            changed = timestep
        is_stalled = changed.index > 0 and timestep.game_ms - changed.game_ms >= STALL_SECONDS * 1000
        on_look(is_last := bool(is_stalled or timestep.ended or timestep.index >= length))
        # An error often ends a game's loop, and is then the whole story.
        if is_stalled and len(seen) == at_start:
            hint = "" if plan.game.definition.over else " If that is the game's end, add `over` to its game.yaml."
            message = f"Nothing changed for {STALL_SECONDS} s of game time, whatever the input.{hint}"
            yield Fault("stall", message, changed.index)


def _faults_so_far(session: Session) -> list[Fault]:
    index = session.timestep.index
    faults = [Fault("error", error.message, index, stack=error.stack) for error in session.page_errors()]
    loads = [Fault("load", f"The page could not get {it}.", index) for it in session.failed_loads() if it.is_own_script]
    if session.timestep.ended and (episode := session.result()).left_for and not episode.followed_link:
        faults.append(Fault("leave", f"The page left for {episode.left_for:.200} before the game was over.", index))
    return loads + faults
