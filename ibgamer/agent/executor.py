"""Executes moves on a screen, in lockstep or at the game's own speed."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from ibgamer.agent.moves import Move
from ibgamer.agent.screen import HeldInputs, Screen

EARLIER_FRAME_MS = 50
# With a machine too slow for the game, more than this is not made up, or the game would rush.
MAX_CATCH_UP_S = 0.25

Result = TypeVar("Result")


class MoveExecutor:
    """Sends a move's inputs, for at least `min_gap_ms`. With `realtime`, the last stay in force until the next move."""

    def __init__(self, screen: Screen, min_gap_ms: float = 0, realtime: bool = False) -> None:
        self._screen, self._realtime = screen, realtime
        self._frame_s = screen.about.frame_ms / 1000
        self._least_frames = math.ceil(round(min_gap_ms / screen.about.frame_ms, 6))
        self._due = time.monotonic()

    def execute(self, move: Move, earlier_frame: bool = False) -> bytes | None:
        """Make the move. With `earlier_frame`, return a screenshot from just before its end."""
        after = move.parts[-1][0] if self._realtime else HeldInputs()
        spare = self._least_frames - sum(frames for _, frames in move.parts)
        parts = [*move.parts, (after, max(0, spare))]
        left = sum(frames for _, frames in parts)
        look_at = min(left, max(1, round(EARLIER_FRAME_MS / 1000 / self._frame_s))) if earlier_frame else -1
        seen, in_force = None, None
        for held, frames in parts:
            if held != in_force and not self._screen.status.ended:
                self._screen.hold(in_force := held)
            if left >= look_at > left - frames:
                self._run(left - look_at)
                frames, left, seen = frames - (left - look_at), look_at, self._screen.look()
            self._run(frames)
            left -= frames
        return seen

    def while_asking(self, ask: Callable[[], Result]) -> Result:
        """The result of `ask`. In real time the game runs on meanwhile, so `ask` must not touch the screen."""
        if not self._realtime:
            return ask()
        exchange: Future[Result] = Future()

        def work() -> None:
            try:
                exchange.set_result(ask())
            except BaseException as error:
                exchange.set_exception(error)

        Thread(target=work, daemon=True).start()  # An executor's thread would hold up Ctrl-C until the model replied.
        while not exchange.done() and not self._screen.status.ended:
            self._run(1)
        return exchange.result()

    def _run(self, frames: int) -> None:
        for chunk in [1] * frames if self._realtime else [frames]:
            if not chunk or self._screen.status.ended:
                return
            self._screen.advance(chunk)
            if self._realtime:
                self._due = max(self._due + self._frame_s, time.monotonic() - MAX_CATCH_UP_S)
                time.sleep(max(0, self._due - time.monotonic()))
