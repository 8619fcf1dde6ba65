"""How a number went in some plays, and whether the screen showed it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np

from ibgamer.adding.end_signs import Ticks
from ibgamer.adding.readings import Numbers, Reading
from ibgamer.survey import words
from ibgamer.survey.probe import ProbeRollout

_AGREEMENT = 0.85
_CLOCK_SLACK = 0.02

Moments = set[tuple[int, int]]
"""Each is the index of a play, and a tick of it."""


@dataclass(frozen=True, eq=False)
class Series:
    """A number in each play, up to that play's end."""

    reading: Reading
    ends: Ticks

    @cached_property
    def runs(self) -> list[Numbers]:
        runs = (run[:end] for run, end in zip(self.reading.numbers, self.ends, strict=True))
        return [run[~np.isnan(run)] for run in runs]

    @cached_property
    def steps(self) -> Numbers:
        steps: Numbers = np.concatenate([np.diff(run) for run in self.runs])
        return np.extract(steps != 0, steps)

    @cached_property
    def falls(self) -> Ticks:
        """Where it first went back to what it began as, in each whole play."""
        hits = (np.flatnonzero((run[1:] < run[:-1]) & (run[1:] <= run[:3].max())) for run in self.reading.numbers)
        return tuple(int(each[0]) + 1 if len(each) else None for each in hits)

    def count_falls(self, ticks_after: int = 0) -> int:
        """In how many plays it fell back before the end, or so many ticks after."""
        pairs = zip(self.falls, self.ends, strict=True)
        return sum(fall is not None and (end is None or fall < end + ticks_after) for fall, end in pairs)

    @cached_property
    def rises(self) -> bool:
        return bool(len(self.steps) and (self.steps > 0).mean() >= 0.6)

    @property
    def only_rises(self) -> bool:
        """Apart from going back when a new game begins."""
        falls, downs = self.count_falls(), int((self.steps < 0).sum())
        return self.rises and (downs == 0 or (falls > 0 and downs <= 0.1 * len(self.steps) + falls))

    @property
    def starts_afresh(self) -> bool:
        """One that counts time or distance may have run a little during `start`."""
        slack = max(self.peaks) * (0.25 if len(self.steps) > sum(map(len, self.runs)) / 2 else 0.02)
        return all(abs(run[0]) <= max(1, slack) for run in self.runs if len(run))

    @cached_property
    def is_clock(self) -> bool:
        """Whether it rises alike whatever is played."""
        same = []
        for one, other in combinations((run for run in self.runs if len(run) > 3), 2):
            tick = min(len(one), len(other)) - 3
            if one[tick] + other[tick] > one[0] + other[0]:
                same.append(abs(one[tick] - other[tick]) <= _CLOCK_SLACK * abs(one[tick]))
        return bool(same) and all(same)

    @property
    def peaks(self) -> tuple[float, ...]:
        return tuple(round(float(run.max()), 2) if len(run) else 0 for run in self.runs)

    def is_drawn(self, changes: Mapping[int, Moments]) -> bool:
        """Whether something on the screen changes when it does, and only then, as digits that cannot be read would."""
        rises = (np.diff(np.floor(run[:end])) > 0 for run, end in zip(self.reading.numbers, self.ends, strict=True))
        moments = {(play, int(tick) + 1) for play, each in enumerate(rises) for tick in np.flatnonzero(each)}
        if not 3 <= len(moments) <= sum(map(len, self.runs)) / 3:
            return False
        near, covered = moments | {(play, tick + 1) for play, tick in moments}, Moments()
        for changed in (each for each in changes.values() if len(each) < 4 * len(near)):
            in_play = {(play, tick) for play, tick in changed if tick < (self.ends[play] or tick + 2) - 1}
            if len(in_play) >= 2 and in_play <= near:
                covered |= in_play | {(play, tick - 1) for play, tick in in_play}
        return len(moments & covered) >= 0.7 * len(moments)


def mark_changes(rollouts: Sequence[ProbeRollout]) -> dict[int, Moments]:
    """For each mark, when the number of its things changed."""
    changes = defaultdict(set)
    for play, rollout in enumerate(rollouts):
        for tick, (before, view) in enumerate(pairwise(rollout.views), 1):
            for mark, _ in before.marks.items() ^ view.marks.items():
                changes[mark].add((play, tick))
    return changes


def scale_between(variable: Reading, shown: Reading) -> float | None:
    """The factor by which the variable gives the number on the screen, if one does. That may be a tick behind."""
    inner, outer = np.concatenate(variable.numbers), np.concatenate(shown.numbers)
    both = ~np.isnan(inner + outer)
    late, inner, outer = np.roll(inner, 1)[both], inner[both], outer[both]
    variety = len(np.unique(outer))
    if variety < 2:
        is_named = words.SCORE.search(variable.name) and words.SCORE.search(shown.name)
        return 1 if is_named and variety and (inner == outer).all() else None
    moved, top = (outer != outer[0]) | (inner != inner[0]), np.argmax(outer)
    scales = [1, float(f"{outer[top] / inner[top]:.2g}")] if variety > 4 and inner[top] > 0 else [1]
    for scale in filter(None, scales):
        slack = 1 if variety > 3 and (scale < 1 or float in variable.kinds) else 0.01
        agrees = (np.abs(inner * scale - outer) < slack) | (np.abs(late * scale - outer) < slack)
        if min(agrees[moved].mean(), agrees.mean()) >= _AGREEMENT:
            return scale
    return None
