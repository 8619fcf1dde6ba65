"""The user plays a game in the Add dialog to show its start and controls. Pictures go out, and their input comes in."""

import base64
import threading
import time
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from ibgamer.adding import GameDraft
from ibgamer.adding.menus import Steps
from ibgamer.adding.showing import record_user
from ibgamer.errors import InputError
from ibgamer.runtime import Options, Session
from ibgamer.ui.adding import draft_of, guess_from
from ibgamer.ui.app_state import AppState
from ibgamer.ui.tasks import Task

Keys = Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=40)]

_PICTURE_GAP_S = 0.03


class Showing:
    """The task in which they play. Once it is done, `steps` are what they pressed."""

    def __init__(self, options: Options, draft: GameDraft) -> None:
        self.steps: Steps = ()
        self._options, self._draft = options, draft
        self._input: dict[str, Any] = {"held": [], "pressed": [], "at": None, "down": False, "clicked": False}
        self._is_done = False
        self._pictured_at = 0.0
        self._lock = threading.Lock()

    def __call__(self, task: Task) -> None:
        with task.browsers(self._options) as pool:
            self.steps = record_user(pool, self._draft, partial(self._take, task))

    def give(self, latest: Mapping[str, Any], is_done: bool) -> None:
        """A press or a click waits until the game has had it, however soon it was let go."""
        with self._lock:
            waiting = self._input
            self._input = {**latest, "pressed": [*waiting["pressed"], *latest["pressed"]]}
            if waiting["clicked"]:
                self._input |= {"clicked": True, "at": waiting["at"]}
            self._is_done |= is_done

    def _take(self, task: Task, session: Session, seconds_left: float) -> Mapping[str, Any] | None:
        task.check()
        if time.monotonic() - self._pictured_at >= _PICTURE_GAP_S:
            task.show(picture=base64.b64encode(session.screenshot("jpeg")).decode(), seconds_left=seconds_left)
            self._pictured_at = time.monotonic()
        with self._lock:
            taken, self._input = self._input, self._input | {"pressed": [], "clicked": False}
            return None if self._is_done and not (taken["pressed"] or taken["clicked"]) else taken


def start(app: AppState, task: str) -> dict[str, Any]:
    """The draft of that `add` task, from its page as it loads. It stops any other."""
    showing = Showing(app.options, draft_of(app, task))
    for earlier in app.tasks.all("add_showing"):
        earlier.stop()
    return app.tasks.start("add_showing", None, showing).view


def send_input(
    app: AppState,
    task: str,
    held: Keys = (),
    pressed: Keys = (),
    at: tuple[float, float] | None = None,
    down: bool = False,
    clicked: bool = False,
    done: bool = False,
) -> None:
    """The keys and the mouse now, and what was `pressed` or `clicked` since the last call. `done` ends the play."""
    latest = {"held": held, "pressed": pressed, "at": at, "down": down, "clicked": clicked and at is not None}
    app.tasks.worker(task, Showing).give(latest, done)


def use(app: AppState, task: str, showing: str) -> dict[str, Any]:
    """The next `add` task, which looks at the game again with what was pressed in that `showing`."""
    if not (steps := app.tasks.worker(showing, Showing).steps):
        raise InputError("No key was pressed and nothing was clicked, so nothing has changed.")
    return guess_from(app, task, steps)
