"""Adding a game, in steps. Each is a task that takes the draft of the one before, so a reload loses nothing."""

import base64
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from ibgamer.adding import GameDraft, guess_definition, locate, save
from ibgamer.adding.flags import parse_actions, parse_start
from ibgamer.adding.location import find_page, name_of
from ibgamer.adding.menus import Steps
from ibgamer.adding.pictures import with_screenshot
from ibgamer.adding.scoring import text_score, text_shown
from ibgamer.errors import InputError
from ibgamer.library.registry import find_game, folded, game_files
from ibgamer.runtime import Options, Pool
from ibgamer.ui.adding_choices import choices
from ibgamer.ui.app_state import AppState
from ibgamer.ui.entry_checks import doubt_about, require_page, with_lasting_score
from ibgamer.ui.tasks import Task
from ibgamer.ui.wording import in_page_words

Change = Callable[[Pool, GameDraft, Callable[[str], None]], GameDraft]

_HOST = re.compile(r"([\w-]+\.)+(?!x?html?\b)[a-z]{2,}(:\d+)?([/?#]|$)", re.IGNORECASE)
_LABELS = {"score": "Score", "over": "Game over"}


class UnconfirmedError(InputError):
    """Random play did not bear out an entry, which the user may still know to be right."""


class Adding:
    """The task of one step of the dialog. If `change` fails or is stopped, the draft and the step stay as they were.

    `shown` is what the user pressed, if they have played the game.
    """

    def __init__(self, options: Options, draft: GameDraft, shown: Steps, change: Change, next_step: str) -> None:
        self.draft, self.shown = draft, shown
        self._options, self._change, self._next_step = options, change, next_step

    def __call__(self, task: Task) -> None:
        def on_stage(stage: str) -> None:
            task.check()
            task.show(stage=stage)

        with task.browsers(self._options) as pool:
            try:
                self.draft = self._change(pool, self.draft, on_stage)
            except UnconfirmedError:
                task.show(unconfirmed=True)
                raise
        task.show(step=self._next_step, draft=_described(self.draft))


def known(app: AppState, address: str) -> dict[str, Any] | None:
    """The library's game at this address, and whether adding the address again would replace its definition."""
    page = find_page(address := _with_scheme(address))
    url = page if isinstance(page, str) else page.as_posix()
    for game_id in game_files():
        with suppress(InputError):
            if (game := find_game(game_id)).definition.url == url:
                return {"id": game.id, "name": game.definition.name, "replaceable": _replaces(address, game.id)}
    return None


def open_page(app: AppState, address: str, as_new: bool = False) -> dict[str, Any]:
    """With `as_new`, it gets an id of its own even if the address is in the library."""

    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        require_page(pool, draft)
        return guess_definition(pool, draft.location, None, on_stage)

    address = _with_scheme(address)
    draft = GameDraft(locate(address, _new_id(address) if as_new else None))
    return _start(app, draft, (), change, "address", "start")


def try_start(app: AppState, task: str, steps: list[dict[str, Any]], more: str = "") -> dict[str, Any]:
    """Show the game after these steps. `more` is one more, written as for `ibgamer add --start`."""

    def change(pool: Pool, draft: GameDraft, _: object) -> GameDraft:
        return with_screenshot(pool, draft.giving({"start": [*steps, *parse_start([more] if more else [])]}))

    return _follow(app, task, change, "start", "start")


def guess_from(app: AppState, task: str, shown: Steps) -> dict[str, Any]:
    """Find the start and the actions again, with what the user pressed as they played."""

    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        kept = {key: value for key, value in draft.location.kept.items() if key not in ("start", "actions")}
        return _guess(pool, replace(draft, location=replace(draft.location, kept=kept)), {}, shown, on_stage)

    return _start(app, draft_of(app, task), shown, change, "start", "start")


def settle_start(app: AppState, task: str) -> dict[str, Any]:
    shown = app.tasks.worker(task, Adding).shown

    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        # The actions and the score were guessed from another start, which may have been a menu.
        if "start" not in draft.given:
            return draft
        return _guess(pool, draft, {"start": draft.entries["start"]}, shown, on_stage)

    return _follow(app, task, change, "start", "goal")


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
    strict: bool = False,
    chosen: tuple[Literal["score", "over"], ...] = (),
) -> dict[str, Any]:
    """Save the game. A score or end that random play does not bear out keeps a doubt. `strict` refuses it.

    Entries that the user has `chosen` count as given, even if they are the guess.
    """
    words = {"score": score if score_is_text else None, "over": over if over_is_text else None}
    entries = {
        "name": name,
        "goal": goal,
        "score": text_score(score) if score_is_text else score,
        "over": (text_shown(over) if over_is_text else over) if over else None,
        **({"actions": parse_actions(actions.split())} if actions.strip() else {}),
    }

    def change(pool: Pool, draft: GameDraft, on_stage: Callable[[str], None]) -> GameDraft:
        on_stage("Trying the definition")
        edited = {key: value for key, value in entries.items() if value != draft.entries.get(key) or key in chosen}
        draft = draft.giving(edited)
        draft = with_lasting_score(pool, draft) if edited.get("score") else draft
        doubts = {key: doubt_about(pool, draft, key, words[key]) for key in words if edited.get(key)}
        if strict and any(doubts.values()):
            raise UnconfirmedError("\n".join(f"{_LABELS[key]}: {doubt}" for key, doubt in doubts.items() if doubt))
        for key, doubt in doubts.items():
            draft = draft.doubting(key, doubt)
        on_stage("Saving")
        return save(pool, draft).draft

    return _follow(app, task, change, "goal", "train")


def draft_of(app: AppState, task: str) -> GameDraft:
    draft = app.tasks.worker(task, Adding).draft
    if not draft.entries:
        raise InputError("The page has not been opened yet. Give its address first.")
    return draft


def _guess(
    pool: Pool, draft: GameDraft, given: dict[str, Any], shown: Steps, on_stage: Callable[[str], None]
) -> GameDraft:
    if not shown:
        return guess_definition(pool, draft.location, given, on_stage)
    # The user's clicks are fractions of the window that they played in.
    window = {key: value for key, value in draft.entries.items() if key == "viewport"}
    return guess_definition(pool, draft.location, window | given, on_stage, shown=lambda _: shown)


def _with_scheme(address: str) -> str:
    """As a browser's address bar takes example.org/game."""
    address = address.strip()
    return f"https://{address}" if _HOST.match(address) and not os.path.exists(address) else address  # noqa: PTH110


def _replaces(address: str, game_id: str) -> bool:
    with suppress(InputError):
        return locate(address).id == game_id
    return False


def _new_id(address: str) -> str:
    name, taken = name_of(find_page(address)), set(map(folded, game_files()))
    return next(each for each in (name if n == 1 else f"{name[:55]}-{n}" for n in count(1)) if each not in taken)


def _follow(app: AppState, task: str, change: Change, step: str, next_step: str) -> dict[str, Any]:
    return _start(app, draft_of(app, task), app.tasks.worker(task, Adding).shown, change, step, next_step)


def _start(app: AppState, draft: GameDraft, shown: Steps, change: Change, step: str, next_step: str) -> dict[str, Any]:
    adding, busy = Adding(app.options, draft, shown, change, next_step), "Another game is being added. Wait for it."
    task = app.tasks.start("add", None, adding, busy=busy, stage="Opening the page", step=step, draft=_described(draft))
    return task.view


def _described(draft: GameDraft) -> dict[str, Any]:
    location, picture = draft.location, base64.b64encode(draft.screenshot).decode()
    found = {name: getattr(draft, name) for name in ("entries", "reasons", "texts", "verdict", "cause")}
    found["candidates"] = choices(draft)
    found["doubts"] = {key: in_page_words(doubt) for key, doubt in draft.doubts.items()}
    return found | {"id": location.id, "url": location.url, "file": location.file, "picture": picture}
