"""Looks at a page, and finds each entry of its game.yaml that was not given, within a time limit."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ibgamer.adding.draft import GameDraft, Guess
from ibgamer.adding.findings import with_earlier_findings
from ibgamer.adding.goal import guess_goal
from ibgamer.adding.location import Location, find_page, name_of
from ibgamer.adding.menus import Steps, Stop
from ibgamer.adding.pictures import with_later_screenshots, with_screenshot
from ibgamer.adding.starting import MenuSearch, settle_start
from ibgamer.adding.watching import Watched, watch_play
from ibgamer.adding.window import fit_window, with_perception, with_room
from ibgamer.errors import InputError, OutOfTimeError
from ibgamer.library.game import Game
from ibgamer.runtime import Pool
from ibgamer.survey.controls import ControlSearch, then_idle, usual_controls
from ibgamer.survey.experiments import idle
from ibgamer.survey.probe import TICK_MS, Probe, ProbeRollout

OnProgress = Callable[[str], None]

DEFAULT_MINUTES = 1.5
_QUICK_MINUTES = 0.5
_CLOSE_MERIT = 3
_COUNTDOWN_MS = 3500
_REACTION_TICKS = 10
_MORE_TIME = "Give more with --minutes."


@dataclass(frozen=True)
class Limit:
    """A time limit. Each stage of the work ends at a share of it, so that a slow one leaves time for the rest."""

    minutes: float = DEFAULT_MINUTES
    began: float = field(default_factory=time.monotonic)

    def at(self, share: float) -> float:
        return self.began + share * self.minutes * 60

    def seconds_until(self, share: float) -> float:
        return self.at(share) - time.monotonic()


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
            return draft.doubting("page", f"The page was too slow to be looked at in the time. {_MORE_TIME}")
        if shown:
            paused, self.shown = time.monotonic(), shown(draft)
            self.limit = replace(self.limit, began=self.limit.began + time.monotonic() - paused)
        draft, stops = self.screens(draft)
        best, watched = self.played(draft, stops[0], stops[1:])
        # Play is where a game can be scored or lost.
        if not watched.shows_a_game and stops[1:] and self.limit.seconds_until(0.55) > 0:
            second, seen = self.played(draft, stops[1], stops[:1])
            best, watched = (second, seen) if seen.shows_a_game else (best, watched)
        self.on_progress("Taking screenshots")
        with contextlib.suppress(OutOfTimeError), self._until(0.88):
            best = with_screenshot(self.pool, best)
            best = with_later_screenshots(self.pool, best, watched.play, watched.has_end)
        return best

    def opened(self, draft: GameDraft) -> GameDraft:
        self.on_progress("Opening the page")
        with self._until(0.8):
            return draft if draft.is_settled("name", "perception", "start") else fit_window(self.pool, draft)

    def screens(self, draft: GameDraft, may_resize: bool = True) -> tuple[GameDraft, list[Stop]]:
        """The screen that is likeliest to be play, and those that come close."""
        probe = Probe(self.pool, draft.game)
        if draft.is_settled("start"):
            return draft, [Stop(probe, draft.entries.get("start", []))]
        search = MenuSearch(probe, draft.entries["start"], self.on_progress, self.shown)
        with self._until(0.55):
            stops = search.run(lambda: self.limit.seconds_until(0.25) < 0)
        if may_resize and stops[0].is_seen and self.limit.seconds_until(0.2) > 0:
            first, play = search.stops[0].baseline, stops[0].baseline
            has_grown = play.layout["extent"] != first.layout["extent"] or play.layout.get("below")
            changed = with_perception(with_room(draft, play) if has_grown else draft, [play])
            if changed.definition.viewport != draft.definition.viewport or _needs_paint(changed) > _needs_paint(draft):
                return self.screens(changed, may_resize=False)
        return draft, [each for each in stops if search.merit(each) >= search.merit(stops[0]) - _CLOSE_MERIT]

    def played(self, draft: GameDraft, stop: Stop, others: Sequence[Stop]) -> tuple[GameDraft, Watched]:
        draft = self.with_controls(self.with_start(draft, stop, others), stop)
        if draft.cause or draft.is_settled("score", "over"):
            return draft, Watched(shows_a_game=not draft.cause)
        menus = [each.screen for each in stop.path[:-1] if each.screen.cues]
        probe, actions = Probe(self.pool, draft.game, watch_variables=True), list(draft.entries["actions"].values())
        with self._until(0.8):
            left = self.limit.seconds_until
            watched = watch_play(probe, actions, menus[0] if menus else None, lambda: left(0.76), self.on_progress)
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
        with self._for(0.12):
            return draft.guessing("start", settle_start(stop, others))

    def with_controls(self, draft: GameDraft, stop: Stop, may_retry: bool = True) -> GameDraft:
        if draft.is_settled("actions", "perception", "goal"):
            return draft
        self.on_progress("Trying keys and the mouse")
        probe = Probe(self.pool, draft.game)
        try:
            with self._until(0.75):
                baseline, again = probe.run(then_idle(), then_idle())
        except OutOfTimeError:
            return draft.guessing("actions", Guess({"wait": {}}, "", f"The time ran out before this. {_MORE_TIME}"))
        screens = [*(each.baseline for each in stop.path if each.is_seen), baseline]
        lines = list(dict.fromkeys(it.text for each in screens for view in each.views[::4] for it in view.texts))
        draft = replace(draft, texts=tuple(each.text for view in baseline.views[-1:] for each in view.texts))
        draft = replace(draft, has_bitmap_text=any(each.has_bitmap_text for each in screens))
        draft = draft.guessing("goal", guess_goal(baseline.layout["description"], lines))
        search = ControlSearch(probe, baseline, lines, self.shown)
        is_exact = not again.differs_from(baseline)
        with self._for(0.3):
            found = search.run() if is_exact and not draft.is_settled("actions") else {}
        draft = with_perception(draft, search.rollouts)
        if draft.is_settled("actions"):
            return draft
        if is_exact and search.finished and not found:
            draft = replace(draft, cause=_why_unplayable(baseline))
            for other in _other_ways_to_play(draft) if may_retry and not draft.cause else ():
                if "actions" not in (other := self.with_controls(other, stop, may_retry=False)).doubts:
                    return other
        return draft.guessing("actions", _actions(found, usual_controls(probe, baseline), is_exact, search.finished))

    def _for(self, share: float) -> AbstractContextManager[None]:
        """For that share of the limit from now, or half of what is left."""
        return self.pool.until(
            time.monotonic() + min(share * self.limit.minutes * 60, self.limit.seconds_until(0.8) / 2)
        )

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


def _other_ways_to_play(draft: GameDraft) -> Iterator[GameDraft]:
    """For a game that took no input: after a countdown, and with real events."""
    if not draft.is_settled("start"):
        steps, reason = [*draft.entries["start"], {"wait": _COUNTDOWN_MS}], draft.reasons.get("start", "")
        yield draft.guessing(
            "start", Guess(steps, f"{reason} It takes no input at first.", draft.doubts.get("start", ""))
        )
    if not draft.is_settled("input"):
        yield draft.guessing("input", Guess("trusted", "The page ignored scripted events."))


def _needs_paint(draft: GameDraft) -> bool:
    return draft.definition.perception == "pixels"


def _actions(found: Mapping[str, Any], usual: Mapping[str, Any], is_exact: bool, finished: bool) -> Guess:
    if not is_exact:
        why = "Two plays without input differed, so an input's effect cannot be told from chance."
        return Guess({"wait": {}, **usual}, "", f"{why} These are the usual ones. Give others with --action.")
    if not finished:
        doubt = f"The time ran out before every input was tried. {_MORE_TIME}"
        return Guess({"wait": {}, **usual, **found}, "", doubt)
    if not found:
        doubt = "No key or click changed the screen. Check `start`, or give the actions with --action."
        return Guess({"wait": {}, **usual}, "", doubt)
    return Guess({"wait": {}, **found}, "Each of these made the screen differ from a play without it.")


def _why_unplayable(baseline: ProbeRollout) -> str:
    """Why a page that reacts to nothing cannot be played, if it says."""
    if scripts := [each for each in baseline.failed_loads if each.kind == "script"]:
        return f"It reacts to no input, and a script did not load: {scripts[0]}"
    if baseline.errors:
        return f"It reacts to no input, and it threw: {baseline.errors[0]}"
    return "" if baseline.layout["devices"] else "It listens for no key, mouse or touch."
