"""Looks at a page, and finds each entry of its game.yaml that was not given, within a time limit."""

import contextlib
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ibgamer.adding.draft import GameDraft
from ibgamer.adding.findings import with_earlier_findings
from ibgamer.adding.first_play import with_actions
from ibgamer.adding.limit import ANY_START, EXPERIMENTS, LIKELY_START, MORE_TIME, RESIZING, SCREENSHOTS, Limit
from ibgamer.adding.location import Location, find_page, name_of
from ibgamer.adding.menus import Steps, Stop
from ibgamer.adding.pictures import with_later_screenshots, with_screenshot
from ibgamer.adding.starting import MenuSearch, settle_start
from ibgamer.adding.watching import Watched, watch_play
from ibgamer.adding.window import fit_window, needs_paint, with_perception, with_room
from ibgamer.errors import InputError, OutOfTimeError
from ibgamer.library.game import Game
from ibgamer.runtime import Pool
from ibgamer.survey.experiments import idle
from ibgamer.survey.probe import TICK_MS, Probe

OnProgress = Callable[[str], None]

_QUICK_MINUTES = 0.5
_CLOSE_MERIT = 3
_REACTION_TICKS = 10
_PROOF_SHARE = 0.12


def guess_definition(
    pool: Pool,
    location: Location,
    given: Mapping[str, Any] | None = None,
    on_progress: OnProgress = lambda _: None,
    limit: Limit | None = None,
    shown: Callable[[GameDraft], Steps] | None = None,
) -> GameDraft:
    """A draft with the `given` entries of game.yaml, and a guess at each other. Nothing is written.

    `shown` gives the inputs with which the user played a draft. The limit does not run meanwhile.
    """
    draft = GameDraft(location).giving({**location.kept, **(given or {})})
    draft = draft if shown else with_earlier_findings(draft, list(given or {}))
    try:
        return _Survey(pool, limit or Limit(), on_progress).whole(draft, shown)
    except InputError as error:
        raise without_file_name(draft, error) from None


def quick_game(pool: Pool, target: str, on_progress: OnProgress = lambda _: None) -> Game:
    """A page that has no game.yaml, with enough of one to be played at random."""
    page = find_page(target)
    location = Location(name_of(page), page if isinstance(page, str) else page.as_posix(), Path(page))
    survey = _Survey(pool, Limit(_QUICK_MINUTES), on_progress)
    draft, [stop, *others] = survey.screens(survey.opened(GameDraft(location)))
    draft = survey.with_controls(survey.with_start(draft, stop, others), stop)
    for doubt in draft.doubts.values():
        pool.options.notify(f"{doubt.partition('. ')[0]}. `ibgamer add` writes a definition that you can correct.")
    return draft.game


def without_file_name(draft: GameDraft, error: Exception) -> InputError:
    """The error without the name of game.yaml, which has not been written yet."""
    return InputError(str(error).removeprefix(f"{draft.location.file}: "))


@dataclass
class _Survey:
    """The stages, each of which takes a draft and gives a fuller one."""

    pool: Pool
    limit: Limit
    on_progress: OnProgress
    shown: Steps = ()

    def whole(self, draft: GameDraft, shown: Callable[[GameDraft], Steps] | None) -> GameDraft:
        try:
            draft = self.opened(draft)
        except OutOfTimeError:
            blank = {"name": draft.location.id, "perception": "pixels", "actions": {"wait": {}}}
            draft = replace(draft, entries=blank | dict(draft.entries))
            return draft.doubting("time", f"The page was too slow to be looked at in the time. {MORE_TIME}")
        if shown:
            paused, self.shown = time.monotonic(), shown(draft)
            self.limit = replace(self.limit, began=self.limit.began + time.monotonic() - paused)
        draft, stops = self.screens(draft)
        best, watched = self.played(draft, stops[0], stops[1:])
        # Play is where a game can be scored or lost.
        if not watched.shows_a_game and stops[1:] and self.limit.seconds_until(ANY_START) > 0:
            second, seen = self.played(draft, stops[1], stops[:1])
            best, watched = (second, seen) if seen.shows_a_game else (best, watched)
        self.on_progress("Taking screenshots")
        with contextlib.suppress(OutOfTimeError), self._until(SCREENSHOTS):
            best = with_screenshot(self.pool, best)
            best = with_later_screenshots(self.pool, best, watched.play, watched.has_end)
        return best

    def opened(self, draft: GameDraft) -> GameDraft:
        self.on_progress("Opening the page")
        with self._until(EXPERIMENTS):
            return draft if draft.is_settled("name", "perception", "start") else fit_window(self.pool, draft)

    def screens(self, draft: GameDraft, may_resize: bool = True) -> tuple[GameDraft, list[Stop]]:
        """The screen that is likeliest to be play, and those that come close."""
        probe = Probe(self.pool, draft.game)
        if draft.is_settled("start"):
            return draft, [Stop(probe, draft.entries.get("start", []))]
        search = MenuSearch(probe, draft.entries["start"], self.on_progress, self.shown)
        with self._until(ANY_START):
            stops = search.run(lambda: self.limit.seconds_until(LIKELY_START) < 0)
        if may_resize and stops[0].is_seen and self.limit.seconds_until(RESIZING) > 0:
            first, play = search.stops[0].baseline, stops[0].baseline
            has_grown = play.layout["extent"] != first.layout["extent"] or play.layout.get("below")
            changed = with_perception(with_room(draft, play) if has_grown else draft, [play])
            if changed.definition.viewport != draft.definition.viewport or needs_paint(changed) > needs_paint(draft):
                return self.screens(changed, may_resize=False)
        return draft, [each for each in stops if search.merit(each) >= search.merit(stops[0]) - _CLOSE_MERIT]

    def played(self, draft: GameDraft, stop: Stop, others: Sequence[Stop]) -> tuple[GameDraft, Watched]:
        draft = self.with_controls(self.with_start(draft, stop, others), stop)
        if draft.cause or draft.is_settled("score", "over"):
            return draft, Watched(shows_a_game=not draft.cause)
        menus = [each.screen for each in stop.path[:-1] if each.screen.cues]
        probe, actions = Probe(self.pool, draft.game, watch_variables=True), list(draft.entries["actions"].values())
        with self._until(EXPERIMENTS):
            watched = watch_play(probe, actions, menus[0] if menus else None, self.limit, self.on_progress)
        draft = draft.guessing("score", watched.score).guessing("over", watched.over)
        draft = replace(draft, has_bitmap_text=draft.has_bitmap_text or watched.has_bitmap_text)
        if not watched.shows_a_game and not draft.is_settled("start") and "start" not in draft.doubts:
            doubt = "Nothing was scored or lost after these steps, so this may not be play. Check the screenshot."
            draft = draft.doubting("start", doubt)
        return _with_time_to_react(draft, watched)

    def with_start(self, draft: GameDraft, stop: Stop, others: Sequence[Stop]) -> GameDraft:
        if draft.is_settled("start"):
            return draft
        self.on_progress("Trying the start on other seeds")
        with self.pool.until(self.limit.after(_PROOF_SHARE)):
            return draft.guessing("start", settle_start(stop, others))

    def with_controls(self, draft: GameDraft, stop: Stop) -> GameDraft:
        if draft.is_settled("actions", "perception", "goal"):
            return draft
        self.on_progress("Trying keys and the mouse")
        return with_actions(self.pool, draft, stop, self.limit, self.shown)

    def _until(self, share: float) -> AbstractContextManager[None]:
        return self.pool.until(self.limit.at(share))


def _with_time_to_react(draft: GameDraft, watched: Watched) -> tuple[GameDraft, Watched]:
    """With less of a last wait, such as for a menu to fade, if the game was running meanwhile and is all but lost."""
    *steps, last = draft.entries.get("start") or [{}]
    ticks = min(_REACTION_TICKS - (watched.idle_ticks or _REACTION_TICKS), int(last.get("wait", 0) // TICK_MS))
    if ticks <= 0 or not steps or draft.is_settled("start") or not watched.play:
        return draft, watched
    steps += [{"wait": wait}] if (wait := last["wait"] - ticks * TICK_MS) else []
    play = replace(watched.play, inputs=[*idle(ticks), *watched.play.inputs])
    return replace(draft, entries={**draft.entries, "start": steps}), replace(watched, play=play)
