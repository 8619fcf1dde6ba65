"""The Add dialog's preview: random play at the game's speed, with what each candidate for score and end gives now."""

import base64
import time
from collections import deque
from itertools import count
from typing import Any

from ibgamer.adding import GameDraft
from ibgamer.adding.previewing import Moment, random_play
from ibgamer.adding.scoring import text_score, text_shown
from ibgamer.errors import GameError
from ibgamer.runtime import Options, Pool
from ibgamer.survey.probe import TICK_MS
from ibgamer.ui.adding import draft_of
from ibgamer.ui.adding_choices import candidates
from ibgamer.ui.app_state import AppState
from ibgamer.ui.tasks import Task

_AFTER_THE_END_S = 2
_STILL_TICKS = 40
# A page that is paused or hidden does not read the task.
_UNREAD_PAUSE_S = 0.4
_UNREAD_CLOSE_S = 120


class Preview:
    """Plays one seed after another. `entries` are the `score` and `over` in the dialog's fields.

    Its view has the value of each score, and for each end the seconds at which it first held, or false. Either is null
    if the expression fails.
    """

    def __init__(self, options: Options, draft: GameDraft) -> None:
        self.entries: dict[str, str] = {}
        self._options, self._draft = options, draft
        self._offered = {key: [each.value for each in candidates(draft, key)] for key in ("score", "over")}

    def __call__(self, task: Task) -> None:
        with task.browsers(self._options) as pool:
            for seed in count(1):
                self._play(task, pool, seed)

    def _play(self, task: Task, pool: Pool, seed: int) -> None:
        ended_at: dict[str, float] = {}
        screens, due = deque[str](maxlen=_STILL_TICKS), time.monotonic()
        for moment in random_play(pool, self._draft, seed):
            picture = base64.b64encode(moment.session.screenshot("jpeg")).decode()
            readings = self._read(moment, ended_at)
            task.show(picture=picture, seed=seed, seconds=moment.seconds, numbers=moment.numbers(), **readings)
            due = _wait(task, due + TICK_MS / 1000)
            screens.append(moment.view.checksum)
            last_end = max((ended_at.get(each, moment.seconds) for each in self._offered["over"]), default=None)
            is_over = last_end is not None and moment.seconds - last_end >= _AFTER_THE_END_S
            if is_over or screens.count(screens[0]) == _STILL_TICKS:
                return
        if not screens:
            raise GameError("The page leaves as play begins. Go back, and check how it starts.")

    def _read(self, moment: Moment, ended_at: dict[str, float]) -> dict[str, Any]:
        def score(expression: str) -> object:
            return moment.value_of(f"Number(({expression}\n) ?? NaN)")

        def over(expression: str) -> object:
            if holds := moment.value_of(f"Boolean({expression}\n)"):
                ended_at.setdefault(expression, moment.seconds)
            return ended_at.get(expression, holds)

        read = {"score": score, "over": over}
        return {
            "candidates": {key: [read[key](each) for each in self._offered[key]] for key in read},
            "entries": {key: read[key](expression) for key, expression in self.entries.items()},
        }


def _wait(task: Task, due: float) -> float:
    """Until then, and until the page has asked for more. Gives the time from which the next tick counts."""
    task.stopping.wait(max(0, due - time.monotonic()))
    while (unread_s := time.monotonic() - task.read_at) > _UNREAD_PAUSE_S and not task.stopping.wait(0.05):
        if unread_s > _UNREAD_CLOSE_S:
            task.stop()
    task.check()
    return max(due, time.monotonic() - TICK_MS / 1000)


def start(app: AppState, task: str) -> dict[str, Any]:
    """Of the draft of that `add` task. It stops any other preview."""
    preview = Preview(app.options, draft_of(app, task))
    for earlier in app.tasks.all("add_preview"):
        earlier.stop()
    return app.tasks.start("add_preview", None, preview).view


def steer(
    app: AppState, task: str, score: str = "", over: str = "", score_is_text: bool = False, over_is_text: bool = False
) -> None:
    """Have it read these entries too."""
    entries = {
        "score": text_score(score) if score and score_is_text else score,
        "over": text_shown(over) if over and over_is_text else over,
    }
    app.tasks.worker(task, Preview).entries = {key: value for key, value in entries.items() if value}
