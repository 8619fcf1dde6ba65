"""Looks at a page, and guesses each entry of its game.yaml that was not given."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ibgamer.adding.draft import Draft, Guess
from ibgamer.adding.inputs import find_actions
from ibgamer.adding.places import Place, find_page, name_of
from ibgamer.adding.scoring import find_measures, watch_play
from ibgamer.adding.starting import find_start, loading_wait
from ibgamer.adding.trials import Lab, Take, Trial, idle
from ibgamer.errors import GameError, InputError
from ibgamer.library.game import Game
from ibgamer.runtime import Job, Pool, make_plan

OnProgress = Callable[[str], None]

_LOADING_TICKS = 30
_COUNTDOWN_MS = 4000
_LARGEST = (1600, 1200)
_DRAWN_BY = {
    "canvas2d": "It draws on a 2D canvas.",
    "dom": "It has no canvas, so its elements are read.",
    "pixels": "Its canvas has no draw calls or known engine to read, so its pixels are.",
}


def probe(
    pool: Pool, place: Place, given: Mapping[str, Any] | None = None, on_progress: OnProgress = lambda _: None
) -> Draft:
    """`given` has entries of game.yaml. Nothing is written."""
    draft = Draft(place).giving({**place.kept, **(given or {})})
    try:
        return _photographed(pool, _measured(pool, _controls(pool, draft, on_progress), on_progress))
    except InputError as error:
        raise unwritten(draft, error) from None


def _measured(pool: Pool, draft: Draft, on_progress: OnProgress) -> Draft:
    on_progress("Watching random play for a score and an end")
    takes = watch_play(Lab(pool, draft)) if {"score", "over"} - set(draft.given) else []
    for key, guess in zip(("score", "over"), find_measures(takes), strict=True):
        draft = draft.guessing(key, guess)
    if "score" in draft.reasons and "score" not in draft.doubts:
        draft = draft.doubting("start", None)  # Nobody scores in a menu.
    return draft.guessing("goal", Guess(None, "", "Say with --goal what the player should do. A coder reads it."))


def quick_game(pool: Pool, target: str, on_progress: OnProgress = lambda _: None) -> Game:
    """A page that has no game.yaml, with enough of one to be played at random."""
    page = find_page(target)
    place = Place(name_of(page), page if isinstance(page, str) else page.as_posix(), Path(page))
    draft = _controls(pool, Draft(place), on_progress)
    for doubt in draft.doubts.values():
        pool.options.notify(f"{doubt.partition('. ')[0]}. `ibgamer add` writes a definition that you can correct.")
    return place.game(draft.definition)


def _controls(pool: Pool, draft: Draft, on_progress: OnProgress) -> Draft:
    on_progress("Opening the page")
    draft, first = _framed(pool, draft)
    title = " ".join(first.layout["title"].split())[:200]
    draft = draft.guessing("name", Guess(title or draft.place.id))
    draft = _perceived(draft, first).guessing("start", Guess(loading_wait(first.sights)))
    usual = _playable(pool, draft, on_progress)
    if "actions" in usual.doubts and "input" not in draft.given and first.layout["hears"]:
        trusted = draft.guessing("input", Guess("trusted", "The page ignored scripted events."))
        if "actions" not in (trusted := _playable(pool, trusted, on_progress)).doubts:
            return trusted
    return usual


def _playable(pool: Pool, draft: Draft, on_progress: OnProgress) -> Draft:
    """With its start and its actions."""
    if "start" not in draft.given:
        on_progress("Looking for how it starts")
        draft = draft.guessing("start", find_start(Lab(pool, draft)))
    if draft.entries["start"][1:] or "start" in draft.given:
        [started] = Lab(pool, draft).run([Trial(idle(5))])
        draft = _perceived(draft, started)
    if "actions" not in draft.given:
        on_progress("Trying keys and clicks")
        actions = find_actions(Lab(pool, draft))
        if actions.doubt and "start" not in draft.given:
            steps = [*draft.entries["start"], {"wait": _COUNTDOWN_MS}]
            later = draft.guessing("start", Guess(steps, f"{draft.reasons['start']} It takes no input at first."))
            if not (second := find_actions(Lab(pool, later))).doubt:
                draft, actions = later, second
        draft = draft.guessing("actions", actions)
    return draft


def _framed(pool: Pool, draft: Draft) -> tuple[Draft, Take]:
    """With the iframe that holds the game, and a viewport that shows all of it."""

    def look() -> Take:
        [take] = Lab(pool, draft).run([Trial(idle(_LOADING_TICKS), {"start": start})])
        if not take.sights:
            raise GameError(f"{draft.place.url} goes to another page at once. Give that page's address.")
        return take

    start: list[dict[str, Any]] = []
    take = look()
    if take.left:
        # During `start`, a page is followed to where it goes.
        start = [{"wait": 100 * len(take.sights) + 100}]
        take = look()
    if frame := take.layout["iframe"]:
        if frame["reachable"] and frame["selector"]:
            draft = draft.guessing("frame", Guess(frame["selector"], "The game is in this iframe."))
            take = look()
        else:
            address = f"{frame['address']:.200}"
            draft = draft.doubting("frame", f"An iframe could not be read. If the game is in it, add {address}")
    now = draft.definition.viewport
    fits = [
        min(top, max(size, math.ceil(need)))
        for size, need, top in zip(now, take.layout["extent"], _LARGEST, strict=True)
    ]
    # A canvas that fills the window overflows any viewport by the page's margins.
    if any(need > size + 20 for need, size in zip(fits, now, strict=True)) and "viewport" not in draft.given:
        draft = draft.guessing("viewport", Guess(fits, "Large enough to show the game."))
        take = look()
    return draft, take


def _perceived(draft: Draft, take: Take) -> Draft:
    if not take.sights:
        return draft
    sight = take.sights[-1]
    is_empty = not (sight.cast or sight.texts or sight.drawn_by == "pixels")
    doubt = "Nothing was seen on the page. Check that it is the game's, and that its files loaded." if is_empty else ""
    reason = _DRAWN_BY.get(sight.drawn_by, "This engine is running in the page.")
    draft = replace(draft, texts=tuple(text for text, *_ in sight.texts))
    return draft.guessing("perception", Guess(sight.drawn_by, reason, doubt))


def _photographed(pool: Pool, draft: Draft) -> Draft:
    def shoot(_: None) -> Draft:
        bare = draft.place.define({**draft.entries, "score": None, "over": None, "won": None, "perception": "dom"})
        session = pool.session(Job(make_plan(draft.place.game(bare), "random", seconds=0.1), 1, paint=True))
        session.run()
        return replace(draft, screenshot=session.screenshot(), scripts=tuple(session.result().files))

    return pool.map(shoot, [None])[0]


def unwritten(draft: Draft, error: Exception) -> InputError:
    """The runtime names the file that holds a bad entry, but there is none yet."""
    return InputError(str(error).removeprefix(f"{draft.place.file}: "))
