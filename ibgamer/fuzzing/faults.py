"""Finds the page errors, freezes and stalls that given inputs lead to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from ibgamer.errors import GameError, InputError
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool, Session

STALL_SECONDS = 10
_MIN_CHECKS = 16
_MOST_FRAMES_UNWATCHED = 30

Kind = Literal["error", "freeze", "stall"]


@dataclass(frozen=True)
class Fault:
    """A page error, freeze or stall that had happened after `decisions`. A `fatal` one ends the episode."""

    kind: Kind
    message: str
    decisions: int
    fatal: bool = False

    @property
    def key(self) -> tuple[str, str]:
        """Messages that differ only in their numbers are one fault."""
        return self.kind, re.sub(r"-?[0-9][0-9.]*", "0", self.message)


@dataclass(frozen=True)
class FaultFinder:
    pool: Pool
    plan: Plan
    seed: int
    freeze_timeout_s: float

    def faults(self, decisions: Sequence[Decision], exact: bool = False) -> Iterator[Fault]:
        """Each fault as it shows. Unless `exact`, the page is looked at only now and then, which is much faster."""
        tick_frames = self.plan.tick_frames
        stride = 1 if exact else max(1, min(len(decisions) // _MIN_CHECKS, _MOST_FRAMES_UNWATCHED // tick_frames))
        with self._session(decisions) as session:
            errors = at_start = [error.message for error in session.page_errors()]
            yield from (Fault("error", error, 0) for error in errors)
            changed = session.timestep
            while not session.timestep.ended and session.timestep.index < len(decisions):
                until = min(session.timestep.index + stride, len(decisions))
                try:
                    timestep = session.run(until)
                except (GameError, InputError) as error:
                    # An InputError in mid-play is an expression of the game.yaml that broke, such as a score of NaN.
                    message = str(error).partition("\n")[0].removeprefix(f"{self.plan.game.file}: ")
                    yield Fault("freeze" if isinstance(error, GameError) else "error", message, until, fatal=True)
                    return
                earlier, errors = errors, [error.message for error in session.page_errors()]
                yield from (Fault("error", error, timestep.index) for error in errors[len(earlier) :])
                if (timestep.raw, timestep.score) != (changed.raw, changed.score):
                    changed = timestep
                elif changed.index and timestep.game_ms - changed.game_ms >= STALL_SECONDS * 1000:
                    # An error often ends a game's loop, and is then the whole story.
                    if errors == at_start:
                        yield self._stall(changed.index)
                    return

    def reproduce(self, fault: Fault, decisions: Sequence[Decision], exact: bool = False) -> Fault | None:
        """The same fault, if these inputs lead to it."""
        if fault.kind == "stall":
            return self._stall(len(decisions)) if self._is_stuck_after(decisions) else None
        return next((found for found in self.faults(decisions, exact) if found.key == fault.key), None)

    def with_probe(self, decisions: Sequence[Decision]) -> "tuple[FaultFinder, list[Decision]]":
        """These inputs and then every action in turn, in an episode that has room for both."""
        count, actions = STALL_SECONDS * 60 // self.plan.tick_frames + 1, len(self.plan.game.actions)
        held = max(1, min(count // actions, _MOST_FRAMES_UNWATCHED // self.plan.tick_frames))
        probe = [Decision(index // held % actions) for index in range(max(count, actions))]
        seconds = (len(decisions) + len(probe) + 1) * self.plan.tick_frames / 60
        return replace(self, plan=replace(self.plan, seconds=seconds)), [*decisions, *probe]

    def _is_stuck_after(self, decisions: Sequence[Decision]) -> bool:
        """A game that only waits for input is still too, so the test is that no action moves it."""
        longer, probed = self.with_probe(decisions)
        with longer._session(probed) as session:
            try:
                first = timestep = session.run(len(decisions))
                while timestep.index < len(probed) and not timestep.ended:
                    timestep = session.run(timestep.index + 1)
                    if (timestep.raw, timestep.score) != (first.raw, first.score):
                        return False
            except (GameError, InputError):
                return False
            return not timestep.ended

    def _stall(self, decisions: int) -> Fault:
        hint = "" if self.plan.game.definition.over else " If that is the game's end, add `over` to its game.yaml."
        return Fault(
            "stall", f"Nothing changed for {STALL_SECONDS} s of game time, whatever the input.{hint}", decisions
        )

    @contextmanager
    def _session(self, decisions: Sequence[Decision]) -> Iterator[Session]:
        session = self.pool.session(Job(self.plan, self.seed, forced=dict(enumerate(decisions))), raws=True)
        with session.freeze_timeout(self.freeze_timeout_s):
            yield session
