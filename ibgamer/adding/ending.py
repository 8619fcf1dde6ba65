"""Finds a game's end: an end screen, the last life, inputs that no longer matter, or a restart by itself."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ibgamer.adding.draft import Candidate, Guess
from ibgamer.adding.end_signs import (
    EARLIER_TICKS,
    NAMED,
    Sign,
    Ticks,
    replaced_at,
    screen_signs,
    still_from,
    variable_signs,
)
from ibgamer.adding.readings import Reading
from ibgamer.errors import OutOfTimeError
from ibgamer.survey.experiments import Input, idle, random_inputs
from ibgamer.survey.probe import TICK_MS, Probe, ProbeRollout
from ibgamer.survey.screens import Screen

_MAX_TRIED = 3
_SAYS_GAME_OVER = 5
_TRIAL_TICKS = 10
_REMEDY = "Give --over EXPRESSION, or --over-text WORDS."
_STILL_PLAYS = "Inputs still did something after it."

Ranked = Iterator[tuple[Sign, str]]
"""Each guess with its doubt, the likeliest first."""


@dataclass(frozen=True)
class End:
    """The guess at `over`, and the tick at which each play ended by it."""

    guess: Guess
    ticks: Ticks


class EndSearch:
    """Weighs the signs of an end. `steering` are actions that do, and `menu` is the screen before play."""

    def __init__(self, probe: Probe, steering: Sequence[Input], menu: Screen | None) -> None:
        self._probe, self._steering, self._menu = replace(probe, watch_variables=False), steering, menu
        self._ignores: dict[tuple[int, int], bool] = {}

    def find(self, rollouts: Sequence[ProbeRollout], variables: Sequence[Reading], falls: Ticks) -> End:
        """`falls` are the ticks at which the score first fell back to where it began."""
        shown = [each for each in screen_signs(rollouts, self._menu) if each.count]
        shown.sort(key=lambda it: (-it.merit - 3 * _share_ended(it, rollouts), _total(it)))
        turning = sorted(variable_signs(variables), key=lambda it: -it.merit)
        turning = [each for each in turning if not _comes_with_lives_left(each, turning)]
        screens = [each for each in shown if each.merit >= 2]
        ranked = list(self._by_screen(rollouts, screens, turning)) if screens else []
        if not ranked or ranked[0][1]:
            others = self._without_screen(rollouts, [*turning, *(it for it in shown if it.merit < 2)], falls)
            ranked = sorted([*ranked, *others], key=lambda it: bool(it[1]))
        left = tuple(len(each.views) if each.left_page else None for each in rollouts)
        signs = {each.source: each for each in [*(it for it, _ in ranked), *screens]}
        candidates = tuple(map(_candidate, list(signs.values())[:4]))
        if ranked and not (ranked[0][1] and any(left)):
            best, doubt = ranked[0]
            ticks = tuple(tick or gone for tick, gone in zip(best.ticks, left, strict=True))
            return End(Guess(best.source, best.reason, doubt and f"{doubt} {_REMEDY}", candidates), ticks)
        if any(left):
            return End(Guess(None, "The page reloads or leaves at the end, which ends an episode."), left)
        return End(Guess(None, "", f"No end was seen, so every episode runs its full time. {_REMEDY}"), left)

    def _by_screen(self, rollouts: Sequence[ProbeRollout], screens: Sequence[Sign], turning: Sequence[Sign]) -> Ranked:
        """A held key can skip an end screen, so a variable that comes with it is better, unless that may be chance."""
        screen = screens[0]
        alike = [each.ticks for each in screens if each.merit >= min(NAMED, screen.merit)]
        earliest = tuple(min(filter(None, ticks), default=None) for ticks in zip(*alike, strict=True))
        agreeing = [
            each
            for each in turning
            if each.foretells(screen.ticks, rollouts) or each.foretells(earliest, rollouts) or _outruns(each, screen)
            if each.merit >= NAMED or _keeps_step(each, screen)
        ]
        # A click may open a menu in mid-play, so one that came back without any is the end.
        is_unclicked = any(tick and not _has_clicks(each) for tick, each in zip(screen.ticks, rollouts, strict=True))
        is_named = any(each.merit >= NAMED for each in (screen, *agreeing)) or (screen.merit > 2 and is_unclicked)
        doubt = "" if is_named or (is_unclicked and self._is_final(screen, rollouts)) else _STILL_PLAYS
        for each in sorted(agreeing, key=lambda it: (-it.merit, -it.lasts, -_total(it)))[:2]:
            yield replace(each, reason=f"{each.reason} It came with the end screen."), doubt
        yield screen, doubt

    def _without_screen(self, rollouts: Sequence[ProbeRollout], signs: Sequence[Sign], falls: Ticks) -> Ranked:
        """By what else came with a sign, and by experiment."""
        moments = {
            "the score fell back": falls,
            "the screen stood still": tuple(map(still_from, rollouts)),
            "the screen was replaced": tuple(map(replaced_at, rollouts)),
        }
        backed = []
        for sign in (each for each in signs if each.count):
            events = [what for what, ticks in moments.items() if sign.foretells(ticks, rollouts)]
            # What passes by itself is a pause in play, unless the game began again.
            is_lasting = sign.merit >= NAMED or sign.lasts > 0.5 or "the score fell back" in events
            if is_lasting and (sign.merit >= 1.5 or events or (sign.variety > 1 and sign.lasts > 0.8)):
                merit = sign.merit + 2 * len(events) + sign.lasts + sign.count / len(rollouts)
                reason = f"{sign.reason} Then {events[0]}." if events else sign.reason
                is_shown = bool(events) or (sign.merit >= _SAYS_GAME_OVER and sign.variety > 1)
                backed.append((replace(sign, merit=merit, reason=reason), sign.merit >= NAMED, is_shown))
        backed.sort(key=lambda it: -it[0].merit)
        tried = [
            each
            for index, each in enumerate(backed[:200])
            if each[0].ticks not in (it[0].ticks for it in backed[:index])
        ]
        for sign, is_named, has_event in tried[:_MAX_TRIED]:
            if is_named and (has_event or (sign.lasts == 1 and _stops_something(sign, rollouts))):
                yield sign, ""
            elif (is_named or has_event or (sign.variety > 2 and sign.lasts == 1)) and self._is_final(sign, rollouts):
                is_sure = is_named or (has_event and sign.variety > 1)
                reason = f"{sign.reason} After that, inputs no longer mattered."
                yield replace(sign, reason=reason), "" if is_sure else "Nothing on the screen said that it was the end."
            else:
                continue
            break
        yield from (
            (sign, _STILL_PLAYS)
            for sign, is_named, has_event in tried[:_MAX_TRIED]
            if is_named or (has_event and sign.variety > 1)
        )
        never = "No game ended in random play, so check that this is its end."
        yield from ((each, never) for each in signs if not each.count and each.merit > NAMED)

    def _is_final(self, sign: Sign, rollouts: Sequence[ProbeRollout]) -> bool:
        """Whether steering changes the screen before it, and not after."""
        tick, index = min((tick, index) for index, tick in enumerate(sign.ticks) if tick)
        with contextlib.suppress(OutOfTimeError):
            if self._steering and self._ignores_input(rollouts[index], tick + 1):
                return not self._ignores_input(rollouts[index], max(0, tick - 2 * _TRIAL_TICKS))
        return False

    def _ignores_input(self, rollout: ProbeRollout, tick: int) -> bool:
        if (id(rollout), tick) not in self._ignores:
            played = rollout.experiment
            tails = (idle(_TRIAL_TICKS), random_inputs(self._steering, _TRIAL_TICKS, tick, hold=2))
            plays = ([*played.inputs[:tick], *idle(2), *tail] for tail in tails)
            still, steered = self._probe.attempt(*(replace(played, inputs=it, keep=_TRIAL_TICKS) for it in plays))
            self._ignores[id(rollout), tick] = bool(still.views) and not steered.differs_from(still)
        return self._ignores[id(rollout), tick]


def _share_ended(sign: Sign, rollouts: Sequence[ProbeRollout]) -> float:
    """The share of the plays that a screen ended. Unless it says so, it may be a menu that a click opened."""
    plays = zip(sign.ticks, rollouts, strict=True)
    return sum(bool(tick) and (sign.merit >= NAMED or not _has_clicks(each)) for tick, each in plays) / len(rollouts)


def _has_clicks(rollout: ProbeRollout) -> bool:
    return any({"click", "pointer", "drag"} & dict(each or {}).keys() for each in rollout.experiment.inputs)


def _total(sign: Sign) -> int:
    return sum(filter(None, sign.ticks))


def _leads(sign: Sign, other: Sign) -> list[int | None]:
    """By how many ticks it came first, in each play that had the other."""
    return [own and tick - own for own, tick in zip(sign.ticks, other.ticks, strict=True) if tick]


def _stops_something(sign: Sign, rollouts: Sequence[ProbeRollout]) -> bool:
    """Whether the screen came to stand still after it, in a play that was not started again."""
    stills = zip(sign.ticks, map(still_from, rollouts), strict=True)
    return any(tick and still and -2 <= still - tick <= 2 * EARLIER_TICKS for tick, still in stills)


def _keeps_step(sign: Sign, screen: Sign) -> bool:
    """Whether a variable with no telling name came with the screen too often for chance. Deep ones only animate it."""
    leads = [lead for lead in _leads(sign, screen) if lead is not None]
    is_enough = sign.variety >= 2 if sign.merit > 1.5 else sign.variety >= 3 and sign.depth <= 1
    return is_enough and bool(leads) and max(leads) - min(leads) <= 2 and sign.lasts > 0.5


def _outruns(sign: Sign, screen: Sign) -> bool:
    """Whether it is named for the end and never comes after the screen, which random play may have skipped."""
    leads = _leads(sign, screen)
    is_never_later = all(lead is not None and lead >= -2 for lead in leads)
    return sign.merit > NAMED and is_never_later and any((lead or 0) <= EARLIER_TICKS for lead in leads)


def _comes_with_lives_left(sign: Sign, signs: Sequence[Sign]) -> bool:
    """Whether it is a death that only costs a life."""
    if sign.merit < NAMED or sign.counts_lives or "over" in sign.source.lower():
        return False
    lives = next((each for each in signs if each.counts_lives), None)
    return lives is not None and any(lead is None or lead < -EARLIER_TICKS for lead in _leads(lives, sign))


def _candidate(sign: Sign) -> Candidate:
    return Candidate(sign.source, sign.reason, tuple(tick and tick * TICK_MS / 1000 for tick in sign.ticks))
