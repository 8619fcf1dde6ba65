"""The routes for watching one or two episodes side by side, with pause, step, seek and speed."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ibgamer.engines.registry import engine_names
from ibgamer.runtime import Lag, Options, Plan, make_plan
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.seeds import check_seeds
from ibgamer.ui.app_state import AppState, library_game, one_of
from ibgamer.ui.seeking import Frame, SeekableEpisode
from ibgamer.ui.tasks import Task

MAX_OPEN = 3
ABANDONED_S = 600

_FPS = 60
_PICTURE_FRAMES = 2
# A busy machine skips pictures to keep the game's speed, but a slow engine's time is not made up.
_MOST_BEHIND_S = 0.2
_IDLE_S = 0.1

Speed = Annotated[float, Field(ge=0.05, le=16)]


class PlayerChoice(BaseModel):
    """One side. Its `lag` and `tick`, if it has them, take the place of those of the watch."""

    engine: str = "rules"
    version: int | None = None
    lag: str | None = None
    tick: float | None = None


@dataclass(frozen=True)
class Playback:
    """The playback controls. `position` counts frames of game time, and `orders` the changes made so far."""

    speed: float
    boxed: bool
    paused: bool
    position: int = 0
    orders: int = 0


class Watch:
    """The task that plays episodes under one playhead. Any thread may `steer` it."""

    def __init__(self, options: Options, plans: list[Plan], seed: int, controls: Playback) -> None:
        self._options, self._plans, self._seed, self._controls = options, plans, seed, controls
        self.stride = min(plan.tick_frames for plan in plans)
        self._length = max(plan.decisions * plan.tick_frames for plan in plans)
        self._steered = threading.Condition()

    def steer(self, step: int, **changes: Any) -> int:
        """Gives the number of this order. A view whose `orders` has reached it shows its effect."""
        with self._steered:
            controls = replace(self._controls, **changes)
            # Between decisions, the next one is the cheap one to reach.
            rounding = self.stride - 1 if step <= 0 and "position" not in changes else 0
            position = self._on_decision(self._on_decision(controls.position + rounding) + step * self.stride)
            is_restart = changes.get("paused") is False and position == self._length
            self._controls = replace(controls, position=0 if is_restart else position, orders=controls.orders + 1)
            self._steered.notify_all()
            return self._controls.orders

    def __call__(self, task: Task) -> None:
        with ExitStack() as stack:
            threads = [stack.enter_context(ThreadPoolExecutor(1, "ibgamer-episode")) for _ in self._plans]
            pool = stack.enter_context(task.browsers(replace(self._options, filmed=True)))
            load = partial(SeekableEpisode, pool, seed=self._seed)
            opening = {thread: thread.submit(load, plan) for thread, plan in zip(threads, self._plans, strict=True)}
            episodes = {opened.result(): thread for thread, opened in opening.items()}
            for episode in episodes:
                stack.callback(episode.close)
            due = 0.0
            while not task.stopping.is_set():
                controls = self._controls
                if frames := self._draw(task, episodes, controls):
                    self._length = max(episode.last * episode.plan.tick_frames for episode in episodes)
                    position = min(controls.position, self._length)
                    shown = replace(controls, position=position, paused=controls.paused or position == self._length)
                    task.show(**vars(shown), length=self._length, frames=frames)
                    if position == self._length:
                        pool.site(self._plans[0].game).finish()
                    due = self._wait(task, shown, due or time.monotonic())
            task.check()  # Raises, so that the pool does not take a visit cut short for a whole snapshot.

    def _draw(
        self, task: Task, episodes: dict[SeekableEpisode, ThreadPoolExecutor], controls: Playback
    ) -> list[Frame] | None:
        def is_stale() -> bool:
            return task.stopping.is_set() or self._controls.position != controls.position

        wanted = (controls.position, controls.boxed, not controls.paused, is_stale)
        drawing = [thread.submit(episode.show, *wanted) for episode, thread in episodes.items()]
        frames = [frame for each in drawing if (frame := each.result())]
        return frames if len(frames) == len(episodes) else None

    def _wait(self, task: Task, shown: Playback, due: float) -> float:
        """Until there is something new to show. Gives the time at which that was due, or 0 after an order."""
        stride = self.stride if shown.boxed else min(self.stride, _PICTURE_FRAMES)
        seconds = stride / _FPS / shown.speed
        due = max(due, time.monotonic() - _MOST_BEHIND_S)
        strides = max(1, int((time.monotonic() - due) / seconds))
        due += strides * seconds
        with self._steered:
            while self._controls.orders == shown.orders and not task.stopping.is_set():
                if not shown.paused and time.monotonic() >= due:
                    self._controls = replace(shown, position=min(shown.position + strides * stride, self._length))
                    return due
                if shown.paused and time.monotonic() > task.read_at + ABANDONED_S:
                    task.stop("It was closed, as nobody had looked at it for a while.")
                self._steered.wait(_IDLE_S if shown.paused else min(_IDLE_S, due - time.monotonic()))
        return 0

    def _on_decision(self, position: int) -> int:
        return self._length if position >= self._length else max(0, position - position % self.stride)


def start(
    app: AppState,
    game: str,
    players: Annotated[list[PlayerChoice], Field(min_length=1, max_length=2)],
    seed: int = 1,
    lag: str = "0",
    tick: float | None = None,
    speed: Speed = 1,
    boxed: bool = False,
    paused: bool = False,
    seconds: float | None = None,
    replaces: str | None = None,
) -> dict[str, Any]:
    """`replaces` is a watch to stop once this one is known to be possible."""
    found = library_game(game)
    require_score(found)
    check_seeds([seed])
    engines = [one_of(each.engine, engine_names(), "engine") for each in players]
    plans = [
        make_plan(found, engine, it.version, seconds=seconds, tick=it.tick or tick, lag=Lag.parse(it.lag or lag))
        for engine, it in zip(engines, players, strict=True)
    ]
    controls = Playback(speed, boxed, paused)
    watch = Watch(app.options, plans, seed, controls)
    lanes = [
        {"engine": plan.engine_name, "version": plan.version, "tick_frames": plan.tick_frames, "lag": str(plan.lag)}
        for plan in plans
    ]
    about = {"seed": seed, "lag": lag, "tick": tick, "seconds": seconds, "stride": watch.stride, "has_boxes": True}
    about |= {"players": players, "active": found.history.active(), "closed": _make_room(app, replaces)}
    return app.tasks.start("watch", found.id, watch, busy=None, lanes=lanes, **about, **vars(controls)).view


def _make_room(app: AppState, replaced: str | None) -> list[str | None]:
    """Each watch has a browser or more, so those that were looked at longest ago are stopped. Gives their games."""
    for task in app.tasks.all("watch"):
        if task.id == replaced:
            task.stop()
    running = [task for task in app.tasks.all("watch") if task.view["status"] == "running"]
    closed = sorted(running, key=lambda task: -task.read_at)[MAX_OPEN - 1 :]
    for task in closed:
        task.stop(f"It was closed to make room, as {MAX_OPEN} games can be open at once.")
    return [task.game for task in closed]


def steer(
    app: AppState,
    task: str,
    paused: bool | None = None,
    speed: Speed | None = None,
    boxed: bool | None = None,
    position: int | None = None,
    step: int = 0,
) -> int:
    changes = {"paused": paused, "speed": speed, "boxed": boxed, "position": position}
    given = {name: value for name, value in changes.items() if value is not None}
    return app.tasks.worker(task, Watch).steer(step, **given)
