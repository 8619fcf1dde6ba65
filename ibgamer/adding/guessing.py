"""Looks at a page, and guesses each entry of its game.yaml that was not given."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ibgamer.adding.draft import GameDraft, Guess
from ibgamer.adding.location import Location, find_page, name_of
from ibgamer.adding.scoring import find_score_and_end, watch_play
from ibgamer.adding.starting import find_start, loading_wait
from ibgamer.errors import GameError, InputError
from ibgamer.library.game import Game
from ibgamer.runtime import Job, Pool, make_plan
from ibgamer.survey.controls import find_controls, then_idle, usual_controls
from ibgamer.survey.experiments import Experiment, idle, redefined
from ibgamer.survey.probe import Probe, ProbeRollout

OnProgress = Callable[[str], None]

_LOADING_TICKS = 30
_COUNTDOWN_MS = 4000
_LARGEST = (1600, 1200)
_DRAWN_BY = {
    "canvas2d": "It draws on a 2D canvas.",
    "dom": "It has no canvas, so its elements are read.",
    "pixels": "Its canvas has no draw calls or known engine to read, so its pixels are.",
}


def guess_definition(
    pool: Pool, location: Location, given: Mapping[str, Any] | None = None, on_progress: OnProgress = lambda _: None
) -> GameDraft:
    """A draft with the `given` entries of game.yaml, and a guess at each other. Nothing is written."""
    draft = GameDraft(location).giving({**location.kept, **(given or {})})
    try:
        return with_screenshot(pool, _with_score_and_end(pool, _playable(pool, draft, on_progress), on_progress))
    except InputError as error:
        raise without_file_name(draft, error) from None


def _with_score_and_end(pool: Pool, draft: GameDraft, on_progress: OnProgress) -> GameDraft:
    on_progress("Watching random play for a score and an end")
    probe, actions = Probe(pool, draft.game, watch_variables=True), list(draft.entries["actions"].values())
    rollouts = watch_play(probe, actions) if {"score", "over"} - set(draft.given) else []
    for key, guess in zip(("score", "over"), find_score_and_end(rollouts), strict=True):
        draft = draft.guessing(key, guess)
    if "score" in draft.reasons and "score" not in draft.doubts:
        draft = draft.doubting("start", None)  # Nobody scores in a menu.
    return draft.guessing("goal", Guess(None, "", "Say with --goal what the player should do. A coder reads it."))


def quick_game(pool: Pool, target: str, on_progress: OnProgress = lambda _: None) -> Game:
    """A page that has no game.yaml, with enough of one to be played at random."""
    page = find_page(target)
    location = Location(name_of(page), page if isinstance(page, str) else page.as_posix(), Path(page))
    draft = _playable(pool, GameDraft(location), on_progress)
    for doubt in draft.doubts.values():
        pool.options.notify(f"{doubt.partition('. ')[0]}. `ibgamer add` writes a definition that you can correct.")
    return draft.game


def _playable(pool: Pool, draft: GameDraft, on_progress: OnProgress) -> GameDraft:
    on_progress("Opening the page")
    draft, first = _with_frame_and_viewport(pool, draft)
    title = " ".join(first.layout["title"].split())[:200]
    draft = draft.guessing("name", Guess(title or draft.location.id))
    draft = _with_perception(draft, first).guessing("start", Guess(loading_wait(first.views)))
    usual = _with_start_and_actions(pool, draft, on_progress)
    if "actions" in usual.doubts and "input" not in draft.given and first.layout["devices"]:
        trusted = draft.guessing("input", Guess("trusted", "The page ignored scripted events."))
        if "actions" not in (trusted := _with_start_and_actions(pool, trusted, on_progress)).doubts:
            return trusted
    return usual


def _with_start_and_actions(pool: Pool, draft: GameDraft, on_progress: OnProgress) -> GameDraft:
    if "start" not in draft.given:
        on_progress("Looking for how it starts")
        probe = Probe(pool, draft.game, watch_variables=True)
        draft = draft.guessing("start", find_start(probe, draft.entries["start"]))
    if draft.entries["start"][1:] or "start" in draft.given:
        [started] = Probe(pool, draft.game).run(Experiment(idle(5)))
        draft = _with_perception(draft, started)
    if "actions" not in draft.given:
        on_progress("Trying keys and clicks")
        actions = _guess_actions(Probe(pool, draft.game))
        if actions.doubt and "start" not in draft.given:
            steps = [*draft.entries["start"], {"wait": _COUNTDOWN_MS}]
            later = draft.guessing("start", Guess(steps, f"{draft.reasons['start']} It takes no input at first."))
            if not (second := _guess_actions(Probe(pool, later.game))).doubt:
                draft, actions = later, second
        draft = draft.guessing("actions", actions)
    return draft


def _guess_actions(probe: Probe) -> Guess:
    baseline, again = probe.run(then_idle(), then_idle())
    usual = {"wait": {}, **usual_controls(probe, baseline)}
    if again.differs_from(baseline):
        why = "Two plays without input differed, so an input's effect cannot be told from chance."
        return Guess(usual, "", f"{why} These are the usual ones. Give others with --action.")
    if found := find_controls(probe, baseline):
        why = "Each of these made the screen differ from a play without it. Add any key that matters only later."
        return Guess({"wait": {}, **found}, why)
    is_touch = baseline.layout["devices"] == ["touch"]
    why = "It listens only for touches" if is_touch else "No key or click changed the screen"
    return Guess(usual, "", f"{why}. Check `start`, or give the actions with --action.")


def _with_frame_and_viewport(pool: Pool, draft: GameDraft) -> tuple[GameDraft, ProbeRollout]:
    """With the iframe that holds the game, and a viewport that shows all of it."""

    def look() -> ProbeRollout:
        [rollout] = Probe(pool, draft.game).run(Experiment(idle(_LOADING_TICKS), entries={"start": start}))
        if not rollout.views:
            raise GameError(f"{draft.location.url} goes to another page at once. Give that page's address.")
        return rollout

    start: list[dict[str, Any]] = []
    rollout = look()
    if rollout.left_page:
        # During `start`, a page is followed to where it goes.
        start = [{"wait": 100 * len(rollout.views) + 100}]
        rollout = look()
    if frame := rollout.layout["iframe"]:
        if frame["reachable"] and frame["selector"]:
            draft = draft.guessing("frame", Guess(frame["selector"], "The game is in this iframe."))
            rollout = look()
        else:
            address = f"{frame['address']:.200}"
            draft = draft.doubting("frame", f"An iframe could not be read. If the game is in it, add {address}")
    now, extent = draft.definition.viewport, rollout.layout["extent"]
    fits = [min(top, max(size, math.ceil(need))) for size, need, top in zip(now, extent, _LARGEST, strict=True)]
    # A canvas that fills the window overflows any viewport by the page's margins.
    if any(need > size + 20 for need, size in zip(fits, now, strict=True)) and "viewport" not in draft.given:
        draft = draft.guessing("viewport", Guess(fits, "Large enough to show the game."))
        rollout = look()
    return draft, rollout


def _with_perception(draft: GameDraft, rollout: ProbeRollout) -> GameDraft:
    if not rollout.views:
        return draft
    view = rollout.views[-1]
    doubt = "Nothing was seen on the page. Check that it is the game's, and that its files loaded."
    reason = _DRAWN_BY.get(view.perception, "This engine is running in the page.")
    draft = replace(draft, texts=tuple(text for text, *_ in view.texts))
    return draft.guessing("perception", Guess(view.perception, reason, doubt if view.is_blank else ""))


def with_screenshot(pool: Pool, draft: GameDraft) -> GameDraft:
    def play(game: Game) -> GameDraft:
        session = pool.session(Job(make_plan(game, "random", seconds=0.1), 1, paint=True))
        session.run()
        return replace(draft, screenshot=session.screenshot(), scripts=tuple(session.result().files))

    return pool.map(play, [redefined(draft.game, score=None, over=None, won=None, perception="dom")])[0]


def without_file_name(draft: GameDraft, error: Exception) -> InputError:
    """The error without the name of game.yaml, which has not been written yet."""
    return InputError(str(error).removeprefix(f"{draft.location.file}: "))
