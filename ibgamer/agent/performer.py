"""Makes moves on a screen, in lockstep or at the game's own speed."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from ibgamer.agent.moves import Move
from ibgamer.agent.screen import Held, Screen

GLIMPSE_MS = 50
# With a machine too slow for the game, more than this is not made up, or the game would rush.
MAX_CATCH_UP_S = 0.25

Result = TypeVar("Result")


class Performer:
    """A move takes at least `min_gap_ms`. With `realtime`, its last inputs stay in force until the next one."""

    def __init__(self, screen: Screen, min_gap_ms: float = 0, realtime: bool = False) -> None:
        self._screen, self._realtime = screen, realtime
        self._frame_s = screen.about.frame_ms / 1000
        self._least_frames = math.ceil(round(min_gap_ms / screen.about.frame_ms, 6))
        self._due = time.monotonic()

    def perform(self, move: Move, glimpse: bool = False) -> bytes | None:
        """With `glimpse`, return the screen as it was just before the move's end."""
        after = move.parts[-1][0] if self._realtime else Held()
        spare = self._least_frames - sum(frames for _, frames in move.parts)
        parts = [*move.parts, (after, max(0, spare))]
        left = sum(frames for _, frames in parts)
        glimpse_at = min(left, max(1, round(GLIMPSE_MS / 1000 / self._frame_s))) if glimpse else -1
        seen, in_force = None, None
        for held, frames in parts:
            if held != in_force and not self._screen.status.ended:
                self._screen.hold(in_force := held)
            if left >= glimpse_at > left - frames:
                self._run(left - glimpse_at)
                frames, left, seen = frames - (left - glimpse_at), glimpse_at, self._screen.look()
            self._run(frames)
            left -= frames
        return seen

    def while_thinking(self, think: Callable[[], Result]) -> Result:
        """The result of `think`. In real time the game runs on meanwhile, so `think` must not touch the screen."""
        if not self._realtime:
            return think()
        thought: Future[Result] = Future()

        def work() -> None:
            try:
                thought.set_result(think())
            except BaseException as error:
                thought.set_exception(error)

        Thread(target=work, daemon=True).start()  # An executor's thread would hold up Ctrl-C until the model replied.
        while not thought.done() and not self._screen.status.ended:
            self._run(1)
        return thought.result()

    def _run(self, frames: int) -> None:
        for chunk in [1] * frames if self._realtime else [frames]:
            if not chunk or self._screen.status.ended:
                return
            self._screen.advance(chunk)
            if self._realtime:
                self._due = max(self._due + self._frame_s, time.monotonic() - MAX_CATCH_UP_S)
                time.sleep(max(0, self._due - time.monotonic()))
