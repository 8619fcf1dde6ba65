"""What may mark a game's end in some plays: words and sprites that come up, and variables that turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.adding.readings import Reading, quoted, seen_in
from ibgamer.survey import words
from ibgamer.survey.probe import PageView, ProbeRollout
from ibgamer.survey.screens import Change, Screen, plain

FLAG = re.compile(
    r"_?(?:is_?|has_?)?(?:game_?|player_?)?(?:is_?)?(over|dead|died|crashed|lost|lose|end|ended|finished"
    r"|(alive|playing|running|started|active|in_?game))",
    re.IGNORECASE,
)
# The merit of a sign whose name or words say that the game has ended.
NAMED = 3
# A game is often lost a while before its end screen is up.
EARLIER_TICKS = 30

_LIVES = re.compile(r"li[fv]es?|health|hp|hearts", re.IGNORECASE)
_STATE = re.compile(r"state|status|mode|phase|scene|screen", re.IGNORECASE)
_END_VALUE = re.compile(r"game.?over|^(over|dead|died|lost|lose|end|ended|ending|crashed|results?)$", re.IGNORECASE)
_END_SPRITE = re.compile(r"game.?over|replay|retry|restart", re.IGNORECASE)
_BETWEEN_LEVELS = re.compile(r"ready|next|continue|skip", re.IGNORECASE)
_HERO = re.compile(r"(player|hero|bird|ship|game)[^\n]*\n?\w+$", re.IGNORECASE)
_SHOWN = "checkVisibility({opacityProperty: true, visibilityProperty: true})"
_FIRST_TICKS = 2
_STILL_TICKS = 25
_MAX_VALUES = 8
_MAX_LIVES = 9

Ticks = tuple[int | None, ...]
"""A tick of each play, or None for one in which the thing did not happen."""


@dataclass(frozen=True)
class Sign:
    """An expression that is false as play begins, and the `ticks` at which it first became true.

    `merit` is what its name or its words say for it. It `lasts` for that share of the rest of a play, at best.
    """

    source: str
    ticks: Ticks
    merit: float
    reason: str
    lasts: float = 1
    counts_lives: bool = False
    depth: int = 0

    @property
    def count(self) -> int:
        return sum(tick is not None for tick in self.ticks)

    @property
    def variety(self) -> int:
        """At how many different ticks it came."""
        return len({*self.ticks} - {None})

    def foretells(self, ticks: Ticks, rollouts: Sequence[ProbeRollout]) -> bool:
        """Whether it comes at those ticks or a little before, and in no other play."""
        for own, tick, rollout in zip(self.ticks, ticks, rollouts, strict=True):
            if tick is None and own is not None and own < len(rollout.views) - EARLIER_TICKS:
                return False
            if tick is not None and (own is None or not -2 <= tick - own <= EARLIER_TICKS):
                return False
        return any(ticks)


def screen_signs(rollouts: Sequence[ProbeRollout], menu: Screen | None) -> Iterator[Sign]:
    """The texts, sprites and scenes that came up. The cues of the `menu` before play may come back."""
    cues = frozenset(cue for cue in (menu.cues if menu else ()) if not _BETWEEN_LEVELS.search(cue))
    for reading in seen_in(rollouts, lambda view: _on_show(view, cues)):
        merit = _merit(reading.name, cues) if "shows" in reading.path else NAMED
        yield from _sign(reading.path, reading.values, merit, "It came up in random play.")
    scenes = {tuple(rollout.views[0].scenes) for rollout in rollouts}
    for scene in scenes.pop() if len(scenes) == 1 else ():
        left = [[scene not in view.scenes for view in each.views] for each in rollouts]
        yield from _sign(f"!ibgamer.scenes().includes({quoted(scene)})", left, NAMED, "The game left this scene.")
    anew = [[view.restarted for view in each.views] for each in rollouts]
    yield from _sign("ibgamer.restarted()", anew, 2, "The scene was built anew, as it may be for a new level.")


def _merit(text: str, cues: frozenset[str]) -> float:
    if words.END.search(text):
        return NAMED + bool(re.search("game.?over", text, re.IGNORECASE))
    return 2.5 if text in cues or words.WON.search(text) else 0


def _on_show(view: PageView, cues: frozenset[str]) -> Iterator[tuple[str, str, bool]]:
    for text, *_ in view.texts:
        found = words.END.search(text) or words.WON.search(text)
        phrase = found[0] if found else max(re.split(r"\d", text), key=len).strip()[:40]
        if found or plain(text) in cues or len(phrase) >= 5:
            yield f"ibgamer.shows({quoted(phrase.lower())})", plain(text) if plain(text) in cues else phrase, True
    for name, _ in view.sprites:
        if (element := re.match(r"#(\S+)", name)) and _END_SPRITE.search(element[1]):
            yield f"!!document.getElementById({quoted(element[1])})?.{_SHOWN}", element[1], True
        elif not name.startswith(("#", ".")) and _END_SPRITE.search(name):
            yield f"ibgamer.sprites().includes({quoted(name)})", name, True


def variable_signs(variables: Sequence[Reading]) -> Iterator[Sign]:
    """Each way in which a variable left what it began as: by running out, or by taking a value."""
    for reading in (each for each in variables if not (each.is_in_array or each.is_private) or _is_telling(each)):
        values = {value for run in reading.values for value in set(run)} - {None}
        flag, is_lives = FLAG.fullmatch(reading.name), bool(_LIVES.search(reading.name))
        # Every sprite of an engine is `alive`, and so is every enemy `dead`.
        is_main = reading.depth <= 1 or bool(_HERO.search(reading.path)) or "over" in reading.name.lower()
        if reading.is_number and all((run[0] or 0) > 0 for run in reading.values) and len(values) > 2 - is_lives:
            run_out = [[value is not None and value <= 0 for value in run] for run in reading.values]
            counts = is_lives and "li" in reading.name.lower() and max(values) <= _MAX_LIVES
            merit = 3.5 if is_lives and (is_main or counts) else 1
            yield from _variable(reading, f"{reading.source('1')} <= 0", run_out, merit, counts)
        if flag and values <= {True, False}:
            source = f"!{reading.source('true')}" if flag[2] else reading.source("false")
            merit = (NAMED if flag[2] else 4 + (flag[1].lower() == "over")) if is_main else 1
            yield from _variable(reading, source, _equal(reading, not flag[2]), merit)
        elif len(values) <= _MAX_VALUES and float not in reading.kinds:
            for value in sorted(values, key=str):
                text = quoted(value) if isinstance(value, str) else str(value).lower()
                merit = 5 if _END_VALUE.search(str(value)) else 2 * bool(_STATE.search(reading.path[-20:]))
                yield from _variable(reading, f"{reading.source('null')} === {text}", _equal(reading, value), merit)


def _is_telling(reading: Reading) -> bool:
    return bool(_HERO.search(reading.path) and (FLAG.fullmatch(reading.name) or _LIVES.search(reading.name)))


def _equal(reading: Reading, wanted: object) -> list[list[bool]]:
    return [[value == wanted for value in run] for run in reading.values]


def _variable(
    reading: Reading, source: str, holds: Sequence[Sequence[bool]], merit: float, counts_lives: bool = False
) -> Iterator[Sign]:
    how = "turned in random play" if any(map(any, holds)) else "is named for the end"
    merit -= reading.depth / 10 if merit < NAMED else 0
    for sign in _sign(source, holds, merit, f"A variable of the page, which {how}."):
        yield replace(sign, counts_lives=counts_lives, depth=reading.depth)


def _sign(source: str, runs: Sequence[Sequence[Any]], merit: float, reason: str) -> Iterator[Sign]:
    """The sign, unless it holds from the beginning of a play."""
    if not any(any(run[:_FIRST_TICKS]) for run in runs):
        ticks = tuple(run.index(True) if True in run else None for run in runs)
        rests = [run[tick:] for run, tick in zip(runs, ticks, strict=True) if tick]
        after = [rest.count(True) / max(len(rest), EARLIER_TICKS) for rest in rests]
        yield Sign(source, ticks, merit, reason, max(after, default=0))


def still_from(rollout: ProbeRollout) -> int | None:
    """The tick from which a screen that had moved stayed the same to the end."""
    sums = rollout.checksums
    first = next((tick + 1 for tick in reversed(range(len(sums))) if sums[tick] != sums[-1]), 0)
    return first if first > _FIRST_TICKS + 3 and len(sums) - first >= _STILL_TICKS else None


def replaced_at(rollout: ProbeRollout) -> int | None:
    """The first tick by which most kinds of thing on the screen had gone at once."""
    screens = [Screen.of(rollout.views[tick : tick + 3], 0.5) for tick in range(0, len(rollout.views), 3)]
    changes = (Change.between(one, one, other) for one, other in zip(screens, screens[2:], strict=False))
    return next((3 * index + 6 for index, change in enumerate(changes) if change.kinds >= 0.5), None)
