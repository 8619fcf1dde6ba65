"""Adding a game, in steps. Each is a task that takes the draft of the one before, so a reload loses nothing."""

import base64
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ibgamer.adding import Draft, locate, probe, save
from ibgamer.adding.flags import parse_actions, parse_start
from ibgamer.adding.scoring import text_score, text_shown
from ibgamer.errors import InputError
from ibgamer.runtime import Job, Options, Pool, make_plan
from ibgamer.ui.app_state import AppState
from ibgamer.ui.tasks import Task

Change = Callable[[Pool, Draft, Callable[[str], None]], Draft]


class Adding:
    """If `change` fails or is stopped, the draft and the dialog's step stay as they were."""

    def __init__(self, options: Options, draft: Draft, change: Change, next_step: str) -> None:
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
    def change(pool: Pool, draft: Draft, on_stage: Callable[[str], None]) -> Draft:
        return probe(pool, draft.place, None, on_stage)

    return _start(app, Draft(locate(address)), change, "address", "start")


def try_start(app: AppState, task: str, steps: list[dict[str, Any]], more: str = "") -> dict[str, Any]:
    """Show the game after these steps. `more` is one more, written as for `ibgamer add --start`."""

    def change(pool: Pool, draft: Draft, _: object) -> Draft:
        draft = draft.giving({"start": [*steps, *parse_start([more] if more else [])]})
        unmeasured = draft.place.define({**draft.entries, "score": None, "over": None, "won": None})
        session = pool.session(Job(make_plan(draft.place.game(unmeasured), "random"), 1, paint=True))
        return replace(draft, screenshot=session.screenshot())

    return _start(app, _draft(app, task), change, "start", "start")


def settle_start(app: AppState, task: str) -> dict[str, Any]:
    def change(pool: Pool, draft: Draft, on_stage: Callable[[str], None]) -> Draft:
        # The actions and the score were guessed from another start, which may have been a menu.
        is_corrected = "start" in draft.given
        return probe(pool, draft.place, {"start": draft.entries["start"]}, on_stage) if is_corrected else draft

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

    def change(pool: Pool, draft: Draft, on_stage: Callable[[str], None]) -> Draft:
        on_stage("Trying the definition")
        edited = {key: value for key, value in entries.items() if value != draft.entries.get(key)}
        return save(pool, draft.giving(edited)).draft

    return _start(app, _draft(app, task), change, "goal", "train")


def _start(app: AppState, draft: Draft, change: Change, step: str, next_step: str) -> dict[str, Any]:
    adding, busy = Adding(app.options, draft, change, next_step), "Another game is being added. Wait for it."
    return app.tasks.start(
        "add", None, adding, busy=busy, stage="Opening the page", step=step, draft=_shown(draft)
    ).view


def _draft(app: AppState, task: str) -> Draft:
    draft = app.tasks.worker(task, Adding).draft
    if not draft.entries:
        raise InputError("The page has not been opened yet. Give its address first.")
    return draft


def _shown(draft: Draft) -> dict[str, Any]:
    place, picture = draft.place, base64.b64encode(draft.screenshot).decode()
    found = {name: getattr(draft, name) for name in ("entries", "reasons", "doubts", "texts")}
    return found | {"id": place.id, "url": place.url, "file": place.file, "picture": picture}
