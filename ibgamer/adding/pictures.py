"""The screenshots by which a user checks a draft: decision 0, mid-play and the end."""

from dataclasses import replace

from ibgamer.adding.draft import GameDraft
from ibgamer.errors import GameError, InputError
from ibgamer.library.game import Game
from ibgamer.runtime import Job, Pool, make_plan
from ibgamer.survey.experiments import Experiment, idle, redefined
from ibgamer.survey.probe import TICK_MS

_MID_PLAY_TICKS = 40
_GRACE_TICKS = 10


def with_screenshot(pool: Pool, draft: GameDraft) -> GameDraft:
    """With the screen at decision 0."""

    def play(game: Game) -> GameDraft:
        session = pool.session(Job(make_plan(game, "random"), 1, paint=True))
        return replace(draft, screenshot=session.screenshot(), scripts=tuple(session.result().files))

    return pool.map(play, [redefined(draft.game, score=None, over=None, won=None, perception="dom")])[0]


def with_later_screenshots(pool: Pool, draft: GameDraft, play: Experiment | None, has_end: bool) -> GameDraft:
    """With the screen in the middle of that play and, if it `has_end`, where the draft's own `over` ends it."""

    def replay(play: Experiment) -> GameDraft:
        ticks, longer = len(play.inputs), replace(play, inputs=[*play.inputs, *idle(_GRACE_TICKS)], keep=0)
        plan = make_plan(draft.game, "random", seconds=len(longer.inputs) * TICK_MS / 1000, tick=TICK_MS)
        session = pool.session(replace(longer.job(plan), paint=True))
        session.run(min(_MID_PLAY_TICKS, ticks * 2 // 3))
        shown = replace(draft, later_screenshots={"play": session.screenshot()})
        if not has_end:
            return shown
        if session.run().ended == "time" and "over" not in draft.given:
            return shown.doubting("over", "It did not end a replay of the game in which it was found.")
        return replace(shown, later_screenshots={**shown.later_screenshots, "end": session.screenshot()})

    try:
        return pool.map(replay, [play])[0] if play else draft
    except (GameError, InputError):
        return draft  # Saving the draft tries it again, and names the entry at fault.
