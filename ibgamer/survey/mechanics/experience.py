"""Recorded play as two tables: the ticks, and the objects seen at each."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ibgamer.runtime import Episode

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_COLUMNS = 9
_END_TICKS, _AT_END_SHARE = 2, 0.9
_LEAST_CHANGES, _LEAST_CHANGE_SHARE = 2, 0.002
# A shape that comes in so many colours takes them at random, or by turns.
MANY_COLORS = 9
_LEAST_WAITING_TICKS, _WAITING_MOTION, _STARTING_TICKS = 20, 0.2, 3


@dataclass(frozen=True)
class Recording:
    """One episode. `objects` has a row for each: tick, look, track, x, y, w, h, angle, and two speeds."""

    seed: int
    first_index: int
    is_random: bool
    lost: bool
    looks: list[str]
    objects: Floats
    actions: list[int]
    aims: list[tuple[float, float]]
    gains: Floats
    cameras: list[tuple[float, float]]
    size: tuple[float, float]

    @classmethod
    def of(cls, episode: Episode, is_random: bool) -> "Recording":
        """`episode` was played by a job of `exploring`, and has a step."""
        seen = [step.timestep.state["recorded"] for step in episode.steps]
        looks: dict[str, int] = {}
        tables = []
        for tick, it in enumerate(seen):
            rows = np.array(it["numbers"].split(), float).reshape(-1, _COLUMNS)
            numbers = np.array([looks.setdefault(look, len(looks)) for look in it["looks"].split("\n")[1:]], int)
            rows[:, 0] = numbers[rows[:, 0].astype(int)]
            tables.append(np.column_stack([np.full(len(rows), tick), rows]))
        return cls(
            seed=episode.seed,
            first_index=episode.steps[0].timestep.index,
            is_random=is_random,
            lost=episode.ended == "over",
            looks=list(looks),
            objects=np.nan_to_num(np.concatenate(tables), posinf=0, neginf=0),
            actions=[step.decision.action for step in episode.steps],
            aims=[step.decision.at or (np.nan, np.nan) for step in episode.steps],
            gains=np.diff([*(step.timestep.score for step in episode.steps), episode.score]),
            cameras=[it["camera"] or (0, 0) for it in seen],
            size=seen[-1]["size"],
        )


class Experience:
    """Recordings, end to end.

    For each tick: its `episode` and `index` in that, `action`, `aim`, the `gain` in score that followed, and the
    `camera` that the raw input named. For each object seen: its `tick`, `look`, `kind`, box on the screen, `speed` if
    an engine tells it, and the row of the same object at the `next` tick, or -1. A kind is the looks that objects
    change between, such as the frames of an animation.
    """

    def __init__(self, recordings: Sequence[Recording]) -> None:
        lengths = [len(it.actions) for it in recordings]
        self.ticks = sum(lengths)
        self.episode = np.repeat(np.arange(len(lengths)), lengths)
        self.index: Ints = np.concatenate([it.first_index + np.arange(len(it.actions)) for it in recordings])
        self.ends = np.cumsum(lengths) - 1
        self.lost = np.array([it.lost for it in recordings])
        self.is_random = np.repeat([it.is_random for it in recordings], lengths)
        self.action: Ints = np.concatenate([it.actions for it in recordings])
        self.aim: Floats = np.concatenate([it.aims for it in recordings])
        self.gain = _gains(recordings)
        self.camera: Floats = np.concatenate([it.cameras for it in recordings]).astype(float)
        self.width, self.height = map(float, np.median([it.size for it in recordings], axis=0))

        self.looks = sorted({look for it in recordings for look in it.looks})
        numbers = {look: number for number, look in enumerate(self.looks)}
        self.look: Ints = np.concatenate(
            [np.array([numbers[look] for look in it.looks], int)[it.objects[:, 1].astype(int)] for it in recordings]
        )
        firsts = self.ends - lengths + 1
        self.tick: Ints = np.concatenate(
            [it.objects[:, 0].astype(int) + first for it, first in zip(recordings, firsts, strict=True)]
        )
        columns = np.concatenate([it.objects[:, 2:] for it in recordings])
        track, self.x, self.y, self.w, self.h, self.angle = np.ascontiguousarray(columns[:, :6].T)
        self.speed: Floats = columns[:, 6:]
        self.next = self._successors(track)
        self.kind_of_look = self._kinds()
        self.kind: Ints = self.kind_of_look[self.look]

    def _successors(self, track: Floats) -> Ints:
        order = np.lexsort((self.tick, track, self.episode[self.tick]))
        ticks = self.tick[order]
        same = (np.diff(track[order]) == 0) & (np.diff(ticks) == 1) & (np.diff(self.episode[ticks]) == 0)
        following = np.full(len(order), -1)
        following[order[:-1][same]] = order[1:][same]
        return following

    def _kinds(self) -> Ints:
        count, followed = len(self.looks), self.next >= 0
        rows = np.flatnonzero(followed & (self.look != self.look[self.next]))
        old, new = self.look[rows], self.look[self.next[rows]]
        # Two objects that were only mistaken for each other change looks both ways at once.
        ticks = self.tick[rows] * count
        swaps = np.isin((ticks + old) * count + new, (ticks + new) * count + old)
        changes = coo_matrix((np.ones((~swaps).sum()), (old[~swaps], new[~swaps])), (count, count))
        changes.sum_duplicates()
        seen = np.bincount(self.look, minlength=count)
        rarer = np.minimum(seen[changes.row], seen[changes.col])
        changes.data = (changes.data >= np.maximum(_LEAST_CHANGES, _LEAST_CHANGE_SHARE * rarer)).astype(float)
        changes.eliminate_zeros()
        kinds, shapes = np.asarray(connected_components(changes, connection="strong")[1], int), defaultdict(list)
        for look, (shape, *words) in enumerate(it.split(" ") for it in self.looks):
            # What is always there, and alone, has a colour of its own.
            if words and words[0].startswith("#") and shape != "text" and seen[look] != self.ticks:
                shapes[shape, *words[1:]].append(look)
        for looks in shapes.values():
            if len(looks) >= MANY_COLORS:
                kinds[np.isin(kinds, kinds[looks])] = kinds[looks[0]]
        return kinds

    def with_look(self, look: str, rows: Ints) -> "Experience":
        """The same play, in which these rows are a kind of their own with this look."""
        if not len(rows):
            return self
        other = copy.copy(self)
        other.looks, other.kind_of_look = [*self.looks, look], np.append(self.kind_of_look, self.kind_of_look.max() + 1)
        other.look = self.look.copy()
        other.look[rows] = len(self.looks)
        other.kind = other.kind_of_look[other.look]
        vars(other).pop("rows", None)
        return other

    @cached_property
    def latest_action(self) -> Ints:
        """At each tick, the episode's last action so far that was not the idle one, or else that."""
        begins = np.diff(self.episode, prepend=-1) > 0
        return self.action[np.maximum.accumulate(np.where((self.action > 0) | begins, np.arange(self.ticks), 0))]

    @cached_property
    def waiting(self) -> Mask:
        """The ticks at which the game waits for a first input, if it does, and those at which it gets going."""
        before = (self.latest_action == 0) & self.is_random
        moving = np.bincount(self.tick[np.abs(self.steps).sum(axis=1) > 0], minlength=self.ticks)
        if before.sum() < _LEAST_WAITING_TICKS or before.all() or moving[~before].mean() < 3:
            return np.zeros(self.ticks, bool)
        waits = moving[before].mean() < _WAITING_MOTION * moving[~before].mean()
        return np.asarray(waits & ~(self.later(self.latest_action.astype(float), -_STARTING_TICKS) > 0))

    @cached_property
    def rows(self) -> dict[int, Ints]:
        """The rows of each kind, in order of time."""
        order = np.argsort(self.kind, kind="stable")
        kinds, starts = np.unique(self.kind[order], return_index=True)
        return dict(zip(kinds.tolist(), np.split(order, starts[1:]), strict=False))

    @cached_property
    def previous(self) -> Ints:
        """The row of the same object at the tick before, or -1."""
        rows = np.full(len(self.next), -1)
        rows[self.next[self.next >= 0]] = np.flatnonzero(self.next >= 0)
        return rows

    @cached_property
    def steps(self) -> Floats:
        """How far each object goes on the screen in the coming tick, as x and y."""
        return np.column_stack([self.change(self.x), self.change(self.y)])

    def change(self, values: Floats) -> Floats:
        """By how much each object's value changes in the coming tick, or NaN if it is gone."""
        return np.where(self.next >= 0, values[self.next] - values, np.nan)

    def later(self, values: Floats, ticks: int) -> Floats:
        """For each tick, the value of so many ticks later in the same episode, or NaN. Negative ticks are earlier."""
        at = np.clip(np.arange(self.ticks) + ticks, 0, self.ticks - 1)
        same = (self.episode[at] == self.episode) & (at - np.arange(self.ticks) == ticks)
        return np.where(same.reshape(-1, *[1] * (values.ndim - 1)), values[at], np.nan)

    def counts(self, kind: int) -> Ints:
        """How many objects of the kind there are at each tick."""
        return np.bincount(self.tick[self.rows[kind]], minlength=self.ticks)

    def is_backdrop(self, kind: int) -> bool:
        rows = self.rows[kind]
        return bool(np.median(self.w[rows] * self.h[rows]) > self.width * self.height / 6)

    def is_number(self, kind: int) -> bool:
        """Whether it is a bare number of a `read`, and no box."""
        return self.name(kind).startswith("number ")

    def is_text(self, kind: int) -> bool:
        return self.name(kind).startswith("text ")

    def moving_share(self, kind: int) -> float:
        """How often its objects move on the screen."""
        return float(np.mean(np.abs(self.steps[self.rows[kind]]).sum(axis=1) > 0))

    def places(self, kind: int) -> int:
        """In how many places on the screen its objects were seen."""
        rows = self.rows[kind]
        return len(np.unique(np.round(self.x[rows]) * 1e4 + np.round(self.y[rows])))

    def looks_of(self, kind: int) -> list[str]:
        """Its looks, the commonest first."""
        looks, counts = np.unique(self.look[self.rows[kind]], return_counts=True)
        return [self.looks[look] for look in looks[np.argsort(-counts, kind="stable")]]

    def name(self, kind: int) -> str:
        """Its commonest look."""
        return self.looks[int(np.bincount(self.look[self.rows[kind]]).argmax())]


def _gains(recordings: Sequence[Recording]) -> Floats:
    """A score that is given only at the end was earned on the way, and not by losing, so it is spread evenly."""
    at_end, total = (sum(np.abs(it.gains[start:]).sum() for it in recordings) for start in (-_END_TICKS, 0))
    if at_end <= _AT_END_SHARE * total:
        return np.concatenate([it.gains for it in recordings])
    return np.concatenate([np.full(len(it.gains), it.gains.mean()) for it in recordings])


def pick(values: Floats, rows: Ints) -> Floats:
    """The values of these rows, with NaN for row -1."""
    return np.where((rows >= 0).reshape(-1, *[1] * (values.ndim - 1)), values[rows], np.nan)
