"""A browser game as a Screen: an ordinary session whose tick is one frame."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ibgamer.agent.milestones import FILE_NAME
from ibgamer.agent.screen import GameInfo, GameStatus, HeldInputs
from ibgamer.browser.tab import PageFailure
from ibgamer.engines import RandomEngine
from ibgamer.errors import GameError, InputError
from ibgamer.library.game import Action, Game
from ibgamer.policy import Decision, Policy
from ibgamer.runtime import Job, Plan, Pool
from ibgamer.runtime.job import page_action
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.runtime.session import MAX_PAGES

_PAGE_HOOKS = Path(__file__).with_name("page_hooks.js")
# Keys and clicks of the model's own choice: the action of their first frame, and that of the rest.
_SPARES = ("(first frame)", "(later frames)")
_SLOT = -1  # A tab apart from those that policies play in.


class PageScreen:
    """An episode in a browser tab. With a `policy`, the status has its guarded state. With `follows`, the game may go
    to other pages of its origin; without, that is a game over, as it is in `play`."""

    def __init__(
        self, pool: Pool, game: Game, seed: int, policy: Policy | None, milestones: Mapping[str, str], follows: bool
    ) -> None:
        definition = self._definition = game.definition
        self._game, self._milestones, self._follows = game, milestones, follows
        self._actions = _with_holding_forms(definition.actions) | dict.fromkeys(_SPARES, Action())
        played = replace(game, definition=definition.model_copy(update={"actions": self._actions}))
        plan = Plan(played, RandomEngine(self._actions.values()), policy, definition.seconds, tick=FRAME_MS)
        # The hooks go in before the session's own script, so that they are the first to hear of a navigation.
        self._session = pool.session(Job(plan, seed, paint=True), slot=_SLOT, preload=_PAGE_HOOKS.read_text("utf-8"))
        self._origin = self._lock_origin()
        self._next = self._then = Decision(0)
        self._earlier_ms = 0.0
        described = {name: action.describe() or "does nothing" for name, action in definition.actions.items()}
        keyboard, detects_end = self._evaluate("__ibgamerAgent.reachesGame()"), bool(definition.over or definition.won)
        self.about = GameInfo(
            game.id, definition.goal, described, FRAME_MS, keyboard, detects_end, tuple(milestones), seed
        )
        self.status = GameStatus()
        self._measure()

    def look(self) -> bytes:
        return self._session.screenshot()

    def hold(self, held: HeldInputs) -> None:
        name = held.action or self._game.actions[0]
        action, names = self._actions[name], list(self._actions)
        aims = held.action and action.point
        at, pointer = (held.point, None) if aims else (None, held.point)
        # Chosen in every frame, an action that presses would press in every frame.
        first, then = names.index(name), list(self._actions.values()).index(action.held_part())
        if held.keys or pointer or held.mouse:
            added = {"hold": action.hold + held.keys, "pointer": pointer or action.pointer}
            action = action.model_copy(
                update=added | (held.mouse.model_dump(exclude_defaults=True) if held.mouse else {})
            )
            forms = [{"name": name, **page_action(form)} for form in (action, action.held_part())]
            self._evaluate(f"__ibgamerAgent.replaceLastActions({json.dumps(forms)})")
            first, then = map(names.index, _SPARES)
        self._next, self._then = Decision(first, at=at), Decision(then, at=at)

    def advance(self, frames: int) -> None:
        for _ in range(frames):
            if self._session.timestep.ended:
                break
            self._session.step(self._next)
            self._next = self._then
        self._measure()
        wanted = self._evaluate("__ibgamerAgent.takeNavigations()")
        if not self.status.ended and ("leave" in wanted or ("follow" in wanted and not self._follow(wanted["follow"]))):
            self.status = replace(self.status, notice="The page tried to leave the game, and was stopped.")

    def _measure(self) -> None:
        timestep, reached = self._session.timestep, dict(self.status.milestones)
        game_ms = round(self._earlier_ms + timestep.game_ms, 1)
        reached |= {name: game_ms for name in self._milestones if name not in reached and self._reached(name)}
        score = timestep.score if self._definition.score else None
        ended = timestep.ended or ("time" if game_ms >= self._definition.seconds * 1000 else None)
        self.status = GameStatus(game_ms, score, ended, timestep.state, reached)

    def _reached(self, name: str) -> bool:
        frame = self._definition.frame
        window = f"document.querySelector({json.dumps(frame)}).contentWindow" if frame else "window"
        where = f"{self._game.file.with_name(FILE_NAME)}: {name}"
        try:
            value = self._session.evaluate(f"{window}.eval({json.dumps(self._milestones[name])})")
        except PageFailure as failure:
            raise InputError(f"{where}: the expression failed in the page with {failure!s:.120}") from None
        if not isinstance(value, bool):
            raise InputError(f"{where}: the expression gave {value!r:.40}, not true or false. Check its names.")
        return value

    def _follow(self, url: str) -> bool:
        """Go to another page of the game. If it is dead, or leads to another origin, load this one again instead."""
        here, self._earlier_ms = self._evaluate("location.href"), self.status.game_ms
        if self._visit(url):
            return True
        if not self._visit(here):
            raise GameError(f"{self._game.id} cannot be played: {here!r:.100} would not load again.")
        return False

    def _visit(self, url: str) -> bool:
        with contextlib.suppress(GameError):
            for _ in range(MAX_PAGES):
                if not self._session.visit(url) or self._evaluate("location.origin") != self._origin:
                    break
                if not (url := self._session.finish_loading() or ""):
                    return bool(self._lock_origin())
                if not url.startswith(f"{self._origin}/"):
                    break
        return False

    def _lock_origin(self) -> str:
        return str(self._evaluate(f"__ibgamerAgent.lockOrigin({json.dumps(self._follows)})"))

    def _evaluate(self, source: str) -> Any:
        try:
            return self._session.evaluate(source)
        except PageFailure as failure:
            raise GameError(f"{self._game.id} cannot be played: {failure}.") from None


def _with_holding_forms(actions: Mapping[str, Action]) -> dict[str, Action]:
    forms = {f"{name} (held)": action.held_part() for name, action in actions.items()}
    return dict(actions) | {name: form for name, form in forms.items() if form not in actions.values()}
