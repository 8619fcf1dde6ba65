"""The UI's shared world: start a run, pause or step it, and inspect an inhabitant."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from ibgamer.engines.server_file import kind_of
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.engine_files import engine_files
from ibgamer.library.runs import new_world_log
from ibgamer.ui.app_state import AppState, ModelName, one_of
from ibgamer.ui.tasks import Task
from ibgamer.world.engine import WorldEngine
from ibgamer.world.engine_files import assign_engines, load_engine
from ibgamer.world.reports import WorldTurn
from ibgamer.world.run import Limits, run_world
from ibgamer.world.settings import WorldSettings

_BUILT_IN = ("rules", "random", "anthropic", "openai")
_TEMPLATES = ("world-rules", "world-llm")
_NEWS = 40
_IDLE_S = 0.05

Interval = Annotated[float, Field(ge=0, le=60)]


class LiveWorld:
    """A world run as a UI task. `last_turns` has each inhabitant's last turn, so the dead can be inspected too."""

    def __init__(self, settings: WorldSettings, engines: Sequence[WorldEngine], limits: Limits) -> None:
        self._run = (settings, engines, limits)
        self.last_turns: dict[int, WorldTurn] = {}
        self.steps = threading.Semaphore(0)

    def __call__(self, task: Task) -> None:
        news: deque[dict[str, Any]] = deque(maxlen=_NEWS)

        def on_turn(turn: WorldTurn) -> None:
            self.last_turns.update(dict.fromkeys(turn.views, turn))
            for event in turn.scene.events:
                news.appendleft(event._asdict() | {"turn": turn.number, "text": turn.scene.headline(event)})
            task.show(picture=turn.picture(), news=list(news), stage=f"turn {turn.number}")
            self._wait_for_next_turn(task)

        summary = run_world(*self._run, log=new_world_log(), on_turn=on_turn, stop=task.stopping)
        task.show(ended=summary.ended, digest=summary.digest, log=summary.log)
        if summary.failed:
            raise IbgamerError(summary.error)

    def _wait_for_next_turn(self, task: Task) -> None:
        began = time.monotonic()
        while not task.stopping.is_set():
            left = _IDLE_S if task.view["paused"] else began + task.view["interval"] - time.monotonic()
            if left <= 0 or self.steps.acquire(timeout=min(left, _IDLE_S)):
                return


def choices(app: AppState) -> dict[str, Any]:
    return {
        "engines": _engine_names(),
        "settings": WorldSettings.checked(),
        "turns": Limits.turns,
        "tokens": Limits.tokens,
    }


def start(
    app: AppState,
    settings: dict[str, int | float],
    engine: str = "rules",
    model: ModelName | None = None,
    count: int | None = None,
    turns: int = Limits.turns,
    tokens: int = Limits.tokens,
    interval: Interval = 0.1,
) -> dict[str, Any]:
    checked, limits = WorldSettings.checked(**settings), Limits(turns=turns, tokens=tokens)
    engines = assign_engines([load_engine(one_of(engine, _engine_names(), "engine"), model)], checked.population, count)
    for earlier in app.tasks.all("world"):
        earlier.stop()
    world = LiveWorld(checked, engines, limits)
    view: dict[str, Any] = {
        "paused": False,
        "interval": interval,
        "turns": turns,
        "settings": checked,
        "engine": engine,
        "model": model,
        "count": count,
        "tokens": tokens,
    }
    return app.tasks.start("world", None, world, stage="starting", **view).view


def steer(
    app: AppState, task: str, paused: bool | None = None, interval: Interval | None = None, step: bool = False
) -> None:
    world = app.tasks.worker(task, LiveWorld)
    changes = {"paused": paused, "interval": interval}
    app.tasks.find(task).show(**{name: value for name, value in changes.items() if value is not None})
    if step:
        world.steps.release()


def inspect(app: AppState, task: str, who: int) -> dict[str, Any] | None:
    turn = app.tasks.worker(task, LiveWorld).last_turns.get(who)
    return turn.inspect(who) if turn else None


def _engine_names() -> list[str]:
    names = list(_BUILT_IN)
    for name, path in sorted(engine_files().items()):
        with suppress(InputError):
            names += [name] if name not in (*_BUILT_IN, *_TEMPLATES) and kind_of(path) in _TEMPLATES else []
    return names
