"""Finds the score: a number that starts afresh, rises with good play, and that the screen and the program both show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ibgamer.adding.draft import Candidate, Guess
from ibgamer.adding.end_signs import Ticks
from ibgamer.adding.readings import Reading, numbers_in, quoted, seen_in
from ibgamer.adding.series import Series, mark_changes, scale_between
from ibgamer.survey import words
from ibgamer.survey.probe import ProbeRollout

SECONDS_SURVIVED = "performance.now() / 1000"
_REMEDY = "Give --score EXPRESSION, or --score-text LABEL if it is on the screen."
_CLOCK = re.compile(r"time|frame|tick|clock|sec|elapsed|now|delta|^d?t$", re.IGNORECASE)
_LEVEL = re.compile(r"level|stage|round|day|floor", re.IGNORECASE)
_MAX_UNREAD = 40
_LEAST_MERIT = 3
_SURE_MERIT = 8
_SURE_LEAD = 1.5


def text_score(label: str) -> str:
    return f"ibgamer.number({quoted(label)})"


def text_shown(text: str) -> str:
    return f"ibgamer.shows({quoted(text)})"


@dataclass(frozen=True)
class Score:
    """A candidate: the `series` that is read, and its `twin` on the screen if it has one.

    The twin is `scale` times as much. It `is_drawn` if a part of the screen that cannot be read follows it.
    """

    series: Series
    twin: Series | None = None
    scale: float = 1
    is_drawn: bool = False

    @property
    def names(self) -> str:
        return " ".join(each.reading.name for each in (self.series, self.twin) if each)

    @property
    def is_shown(self) -> bool:
        return bool(self.twin) or self.series.reading.on_screen

    @cached_property
    def merit(self) -> float:
        series, both = self.series, [each.reading.name for each in (self.series, self.twin) if each]
        is_other = [bool(words.NO_SCORE.search(name)) for name in both]
        is_named = any(words.SCORE.search(name) and not words.NO_SCORE.search(name) for name in both)
        is_plain = any(re.fullmatch(r"\W*(score|points)\W*", name.strip("_"), re.IGNORECASE) for name in both)
        seen = np.mean([(~np.isnan(run)).mean() for run in (self.twin or series).reading.numbers])
        signs = (
            (4, is_named),
            (1, is_plain),
            (1.5, not is_named and bool(words.GAIN.search(self.names))),
            (-6, is_other[-1] or (not is_named and any(is_other))),
            (-2, any(is_other)),
            (-1.5, not is_named and bool(_CLOCK.search(self.names) or _LEVEL.search(self.names))),
            (3, self.is_shown),
            (1.5, bool(self.twin)),
            (2, self.is_drawn),
            (2, series.rises),
            (1, series.only_rises),
            (-3, bool(len(series.steps)) and not series.rises and not (is_plain and self.is_shown)),
            (-2, not series.starts_afresh),
            (-6, not len(series.steps) and any(series.peaks)),
            (-4, not is_named and len(series.steps) <= len(series.runs) and len(set(series.peaks)) == 1),
            (-2, series.reading.is_private and not is_named),
            (-2, series.is_clock and not is_named),
            (-1, not self.is_shown and float in series.reading.kinds),
            (-2, series.reading.is_in_array and not is_named),
            (-3 if series.reading.on_screen else -1.5, self.is_shown and seen < 0.3),
            (-2, not series.reading.on_screen and np.isnan([run[1] for run in series.reading.numbers]).all()),
        )
        return sum(weight for weight, holds in signs if holds) - series.reading.depth / 10

    @property
    def source(self) -> str:
        source = self.series.reading.source("0")
        scaled = source if self.scale == 1 else f"{source} * {self.scale:g}"
        whole = self.twin and all((run == run.round()).all() for run in self.twin.runs)
        return f"Math.floor({scaled})" if whole and (float in self.series.reading.kinds or self.scale < 1) else scaled

    @property
    def reason(self) -> str:
        what = "A number on the screen." if self.series.reading.on_screen else "A variable of the page."
        shown = " The screen shows it." if self.twin else " A part of the screen follows it." if self.is_drawn else ""
        return what + shown + (" It rose in random play." if self.series.rises else "")


def rank_scores(rollouts: Sequence[ProbeRollout], variables: Sequence[Reading], ends: Ticks) -> list[Score]:
    """The candidates, the likeliest first."""
    numbers = [Series(each, ends) for each in variables if each.is_number and each.kinds]
    numbers = [each for each in numbers if each.rises or words.SCORE.search(each.reading.name)]
    scores = []
    for shown in (Series(each, ends) for each in seen_in(rollouts, numbers_in)):
        twins = [Score(each, shown, scale) for each in numbers if (scale := scale_between(each.reading, shown.reading))]
        # A best score equals the score for as long as the first game lasts.
        best = max(twins, key=lambda it: (round(it.merit), any(it.series.falls), it.scale == 1, it.merit), default=None)
        scores.append(best or Score(shown))
    taken = {each.series for each in scores}
    unread = sorted((Score(each) for each in numbers if each not in taken), key=lambda it: -it.merit)[:_MAX_UNREAD]
    changes = mark_changes(rollouts) if any(each.series.rises for each in unread) else {}
    scores += [Score(each.series, is_drawn=each.series.is_drawn(changes)) for each in unread]
    distinct = {
        each.series.peaks if each.series.rises else each.source: each
        for each in sorted(scores, key=lambda it: it.merit)
    }
    return sorted((each for each in distinct.values() if each.merit >= _LEAST_MERIT), key=lambda it: -it.merit)


def guess_score(ranked: Sequence[Score], ends: Ticks) -> Guess:
    candidates = tuple(Candidate(each.source, each.reason, (each.twin or each.series).peaks) for each in ranked[:4])
    if not ranked or (ranked[0].series.is_clock and not ranked[0].is_shown and ranked[0].merit < 5):
        if any(ends):
            doubt = f"No score was found. {_REMEDY} Until then, time counts."
            return Guess(SECONDS_SURVIVED, "The seconds survived.", doubt, candidates)
        return Guess(None, "", f"No score was found. {_REMEDY} `play` and `train` need one.", candidates)
    best, doubt = ranked[0], ""
    if not best.series.rises:
        doubt = "It never rose in random play, so check that it is the score."
    elif best.merit < _SURE_MERIT and not (best.merit > 6 and len(ranked) == 1):
        doubt = "It rose in random play, but little else says that it is the score."
    elif ranked[1:] and ranked[1].series.rises and best.merit - ranked[1].merit < _SURE_LEAD:
        doubt = f"It might as well be {ranked[1].source}."
    # It may be reset, or gone, on the very frame on which the game ends.
    lost = best.series.count_falls(ticks_after=2) > 0
    is_gone = not best.series.reading.on_screen and any(run[-1] is None for run in best.series.reading.values)
    source = f"ibgamer.peak({best.source})" if (lost and best.series.only_rises) or is_gone else best.source
    return Guess(source, best.reason, doubt and f"{doubt} {_REMEDY}", candidates)
