"""Lets the user play a page for a few seconds, and keeps their keys and clicks as start steps."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from ibgamer.adding.draft import GameDraft
from ibgamer.browser.script import PAGE, bundle
from ibgamer.library.game import Action
from ibgamer.library.keys import find_key
from ibgamer.runtime import Job, Pool, Session, make_plan
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.survey.experiments import Input, redefined
from ibgamer.survey.probe import clamped

SECONDS = 15
_FRAMES = 2
_LONGEST_WAIT_MS = 4000

Take = Callable[[Session, float], Mapping[str, Any] | None]
"""Given the seconds that are left, it gives the user's input as page/input/recorder.js does, or None to end early."""


def watch_user(
    pool: Pool, draft: GameDraft, seconds: float = SECONDS, on_step: Callable[[Session], None] = lambda _: None
) -> list[Input]:
    """`record_user`, of one who plays in the browser's own window."""
    recorder = f"window.__ibgamerTake = (() => {{\n{bundle(PAGE / 'input' / 'recorder.js')}\n}})().recordInput();"

    def take(session: Session, _: float) -> Mapping[str, Any]:
        on_step(session)
        return dict(session.evaluate("__ibgamerTake()"))

    return record_user(pool, draft, take, seconds, recorder)


def record_user(pool: Pool, draft: GameDraft, take: Take, seconds: float = SECONDS, preload: str = "") -> list[Input]:
    """What the user presses within so many seconds of their first input. It is empty if none comes in as long."""
    game = redefined(draft.game, score=None, over=None, won=None, perception="dom", input="synthetic", start=[])

    def play(job: Job) -> list[Input]:
        session, steps = pool.session(job, preload=preload), list[Input]()
        began, ms, last_ms, end_ms = time.monotonic(), 0.0, 0.0, 1000 * seconds
        while ms < end_ms and (state := take(session, (end_ms - ms) / 1000)):
            for step in _presses(state):
                end_ms = end_ms if steps else ms + 1000 * seconds
                steps += [{"wait": min(round(ms - last_ms, -1), _LONGEST_WAIT_MS)}, step]
                last_ms = ms
            session.perform(_action(state), _FRAMES)
            ms += _FRAMES * FRAME_MS
            time.sleep(max(0, began + ms / 1000 - time.monotonic()))
        return steps

    return pool.map(play, [Job(make_plan(game, "random"), 1, paint=True)])[0]


def _known(names: list[str]) -> list[str]:
    def is_known(name: str) -> bool:
        try:
            return bool(find_key(name))
        except ValueError:
            return False

    return list(filter(is_known, names))


def _presses(state: Mapping[str, Any]) -> list[Input]:
    keys: list[Input] = [{"press": [key]} for key in _known(state["pressed"])]
    return [*keys, *([{"click": clamped(state["at"])}] if state["clicked"] else [])]


def _action(state: Mapping[str, Any]) -> Action:
    kind = "pointer" if state["down"] or state["clicked"] else "move"
    keys = _known(list(dict.fromkeys([*state["held"], *state["pressed"]])))
    return Action.model_validate({"hold": keys} | ({kind: clamped(state["at"])} if state["at"] else {}))
