"""Adding a game, in steps. Each is a task that takes the draft of the one before, so a reload loses nothing."""

import base64
from collections.abc import Callable
from typing import Any

from ibgamer.adding import GameDraft, guess_definition, locate, save
from ibgamer.adding.flags import parse_actions, parse_start
from ibgamer.adding.guessing import with_screenshot
from ibgamer.adding.scoring import text_score, text_shown
from ibgamer.errors import InputError
from ibgamer.runtime import Options, Pool
from ibgamer.ui.app_state import AppState
from ibgamer.ui.tasks import Task

Change = Callable[[Pool, GameDraft, Callable[[str], None]], GameDraft]


class Adding:
    """The task of one step of the dialog. If `change` fails or is stopped, the draft and the step stay as they were."""

    def __init__(self, options: Options, draft: GameDraft, change: Change, next_step: str) -> None:
        self.draft = draft
        self._options, self._change, self._next_step = options, change, next_step

    def __call__(self, task: Task) -> None:
        def on_stage(stage: str) -> None:
            task.check()
            task.show(stage=stage)

        with task.browsers(self._options) as pool:
            self.draft = self._change(pool, self.draft, on_stage)
        task.show(step=self._next_step, draft=_shown(self.draft))


def open_page(app: AppState, address: str) -> dict[str, Any]:
    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        return guess_definition(pool, draft.location, None, on_stage)

    return _start(app, GameDraft(locate(address)), change, "address", "start")


def try_start(app: AppState, task: str, steps: list[dict[str, Any]], more: str = "") -> dict[str, Any]:
    """Show the game after these steps. `more` is one more, written as for `ibgamer add --start`."""

    def change(pool: Pool, draft: GameDraft, _: object) -> GameDraft:
        return with_screenshot(pool, draft.giving({"start": [*steps, *parse_start([more] if more else [])]}))

    return _start(app, _draft(app, task), change, "start", "start")


def settle_start(app: AppState, task: str) -> dict[str, Any]:
    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        # The actions and the score were guessed from another start, which may have been a menu.
        if "start" not in draft.given:
            return draft
        return guess_definition(pool, draft.location, {"start": draft.entries["start"]}, on_stage)

    return _start(app, _draft(app, task), change, "start", "goal")


def finish(
    app: AppState,
    task: str,
    name: str,
    goal: str,
    score: str,
    over: str = "",
    score_is_text: bool = False,
    over_is_text: bool = False,
    actions: str = "",
) -> dict[str, Any]:
    entries = {
        "name": name,
        "goal": goal,
        "score": text_score(score) if score_is_text else score,
        "over": (text_shown(over) if over_is_text else over) if over else None,
        **({"actions": parse_actions(actions.split())} if actions.strip() else {}),
    }

    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        on_stage("Trying the definition")
        edited = {key: value for key, value in entries.items() if value != draft.entries.get(key)}
        return save(pool, draft.giving(edited)).draft

    return _start(app, _draft(app, task), change, "goal", "train")


def _start(app: AppState, draft: GameDraft, change: Change, step: str, next_step: str) -> dict[str, Any]:
    adding, busy = Adding(app.options, draft, change, next_step), "Another game is being added. Wait for it."
    task = app.tasks.start("add", None, adding, busy=busy, stage="Opening the page", step=step, draft=_shown(draft))
    return task.view


def _draft(app: AppState, task: str) -> GameDraft:
    draft = app.tasks.worker(task, Adding).draft
    if not draft.entries:
        raise InputError("The page has not been opened yet. Give its address first.")
    return draft


def _shown(draft: GameDraft) -> dict[str, Any]:
    location, picture = draft.location, base64.b64encode(draft.screenshot).decode()
    found = {name: getattr(draft, name) for name in ("entries", "reasons", "doubts", "texts")}
    return found | {"id": location.id, "url": location.url, "file": location.file, "picture": picture}
