"""What the first seconds of play tell: the actions, the perception and the goal, or why the page is unplayable."""

from collections.abc import Iterator
from dataclasses import replace

from ibgamer.adding.draft import GameDraft, Guess
from ibgamer.adding.goal import guess_goal
from ibgamer.adding.limit import EXPERIMENTS, MORE_TIME, Limit
from ibgamer.adding.menus import Steps, Stop
from ibgamer.adding.window import needs_paint, with_perception
from ibgamer.errors import OutOfTimeError
from ibgamer.runtime import Pool
from ibgamer.survey.controls import Actions, ControlSearch, then_idle, usual_controls
from ibgamer.survey.probe import Probe, ProbeRollout

_SHARE = 0.3
_COUNTDOWN_MS = 3500


def with_actions(pool: Pool, draft: GameDraft, stop: Stop, limit: Limit, shown: Steps) -> GameDraft:
    """`stop` is the screen that the draft's `start` reaches, and `shown` what the user pressed."""
    tried, took_no_input = _tried(pool, draft, stop, limit, shown)
    for other in _other_ways_to_play(draft) if took_no_input and not tried.cause else ():
        if "actions" not in (other := _tried(pool, other, stop, limit, shown)[0]).doubts:
            return other
    return tried


def _tried(pool: Pool, draft: GameDraft, stop: Stop, limit: Limit, shown: Steps) -> tuple[GameDraft, bool]:
    """The fuller draft, and whether every input was tried in vain."""
    probe = Probe(pool, draft.game)
    try:
        with pool.until(limit.at(EXPERIMENTS)):
            baseline, again = probe.run(then_idle(), then_idle())
    except OutOfTimeError:
        return draft.guessing("actions", Guess({"wait": {}}, "", f"The time ran out before this. {MORE_TIME}")), False
    if not baseline.views:
        return draft.guessing(
            "actions", Guess({"wait": {}}, "", "The page leaves as play begins. Check `start`.")
        ), False
    if needs_paint(seeing := with_perception(draft, [baseline])) > needs_paint(draft):
        return _tried(pool, seeing, stop, limit, shown)
    screens = [*(each.baseline for each in stop.path if each.is_seen), baseline]
    lines = list(dict.fromkeys(it.text for each in screens for view in each.views[::4] for it in view.texts))
    texts = tuple(each.text for each in baseline.views[-1].texts)
    draft = replace(draft, texts=texts, has_bitmap_text=any(each.has_bitmap_text for each in screens))
    draft = draft.guessing("goal", guess_goal(baseline.layout["description"], lines))
    search, is_exact = ControlSearch(probe, baseline, lines, shown), not again.differs_from(baseline)
    with pool.until(limit.after(_SHARE)):
        found = search.run() if is_exact and not draft.is_settled("actions") else {}
    took_no_input = search.finished and not found
    draft = replace(with_perception(draft, search.rollouts), cause=_why_unplayable(baseline) if took_no_input else "")
    guess = _guess(found, usual_controls(probe, baseline), is_exact, search.finished)
    return draft.guessing("actions", guess), took_no_input


def _other_ways_to_play(draft: GameDraft) -> Iterator[GameDraft]:
    """For a game that took no input: after a countdown, and with real events."""
    if not draft.is_settled("start"):
        steps = [*draft.entries["start"], {"wait": _COUNTDOWN_MS}]
        reason = f"{draft.reasons.get('start', '')} It takes no input at first."
        yield draft.guessing("start", Guess(steps, reason, draft.doubts.get("start", "")))
    if not draft.is_settled("input"):
        yield draft.guessing("input", Guess("trusted", "The page ignored scripted events."))


def _guess(found: Actions, usual: Actions, is_exact: bool, finished: bool) -> Guess:
    if not is_exact:
        why = "Two plays without input differed, so an input's effect cannot be told from chance."
        return Guess({"wait": {}, **usual}, "", f"{why} These are the usual ones. Give others with --action.")
    if not finished:
        return Guess({"wait": {}, **usual, **found}, "", f"The time ran out before every input was tried. {MORE_TIME}")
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
