"""Learns where a teacher aims the pointer, by piecewise linear regression.

Each piece is an aim: x and y as weighted sums of a state's numbers. The classifier takes each aim for one more class,
so it learns where one piece gives way to the next just as it learns where actions change.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ibgamer.distilling.hinges import Floats
from ibgamer.distilling.states import at, is_number, more_features, vary, with_value
from ibgamer.policy import Decision
from ibgamer.policy.encoding import Encoder, Feature, Path

MAX_AIMS_AN_ACTION = 12

_STATES = 2000
_PROBES = 16
_REFITS = 5
# Fractions of a feature's spread. The small one stays within a piece, and the large one sees over steps.
_NUDGES = (1e-3, 0.3)
# Fractions of the viewport.
_EXACT = 1e-7
_NO_CHANGE = 1e-12
_UNAIMED = 2.0
# An aim is worth a class if it lowers the loss as much as mending one point that is a quarter of the viewport off.
_LEAST_GAIN = 0.5


@dataclass(frozen=True)
class Aim:
    """One action's point as a linear function: a row of `slopes` for each feature, and a column for x and for y."""

    action: int
    slopes: Floats
    intercept: Floats

    def errors(self, rows: Floats, points: Floats) -> Floats:
        """How far it is from each of the points, along the worse axis."""
        ours = (rows[:, : len(self.slopes)] @ self.slopes + self.intercept).clip(0, 1)
        return np.asarray(np.abs(ours - points).max(axis=1).clip(_EXACT))


class AimRegression:
    """The aims found so far. Class `actions + n` stands for `aims[n]`, and a lower class for that action, unaimed."""

    def __init__(self, teacher: Callable[[Any], Decision], actions: int) -> None:
        self.features: list[Feature] = []
        self.aims: list[Aim] = []
        self._teacher, self._actions, self._rng = teacher, actions, random.Random(0)
        self._read_only_what_matters()

    def label(self, state: Any) -> int:
        """The class that comes nearest to what the teacher does in this state."""
        decision = self._teacher(state)
        if not decision.at or not (own := self._own.get(decision.action)):
            return decision.action
        points = (np.array(self._encode(state)) @ self._slopes + self._intercepts).clip(0, 1).reshape(-1, 2)
        return self._actions + own[int(np.abs(points[own] - decision.at).max(axis=1).clip(_EXACT).argmin())]

    def fit(self, states: Sequence[Any]) -> bool:
        """Add the aims that these states and variations of them call for. Says whether any label may have changed."""
        known = len(self.aims)
        if not (aimed := [state for state in states if isinstance(state, dict) and self._teacher(state).at]):
            return False
        real = self._rng.sample(aimed, min(len(aimed), _STATES))
        tried = [*real, *(vary(self._rng.choice(real), states, self._rng) for _ in range(_STATES))]
        self.features = more_features(self.features, real)
        by_action: dict[int, list[tuple[Any, tuple[float, float]]]] = {}
        for state in tried:
            if (decision := self._teacher(state)).at:
                by_action.setdefault(decision.action, []).append((state, decision.at))
        for action, examples in by_action.items():
            self.aims += self._more_aims(action, [state for state, _ in examples], np.array([at for _, at in examples]))
        self._read_only_what_matters()
        return len(self.aims) > known

    def tensors(self) -> tuple[list[Feature], Floats, Floats]:
        """The features that the aims read, and their slopes and intercepts: x and y of the first, then of the next."""
        slopes = np.zeros((len(self.features), 2 * len(self.aims)))
        for index, aim in enumerate(self.aims):
            slopes[: len(aim.slopes), 2 * index : 2 * index + 2] = aim.slopes
        used = np.flatnonzero(slopes.any(axis=1)).tolist()
        return [self.features[each] for each in used], slopes[used], np.ravel([aim.intercept for aim in self.aims])

    def _read_only_what_matters(self) -> None:
        """Prepares `label`, which is called millions of times."""
        features, self._slopes, self._intercepts = self.tensors()
        self._encode = Encoder(features).encode
        self._own: dict[int, list[int]] = {}
        for index, aim in enumerate(self.aims):
            self._own.setdefault(aim.action, []).append(index)

    def _more_aims(self, action: int, states: Sequence[Any], points: Floats) -> list[Aim]:
        """Adds the best of some tangents where the error is large, while that helps, and refits by least squares."""
        rows = np.array(list(map(Encoder(self.features).encode, states)), np.float64)
        known, spreads = [aim for aim in self.aims if aim.action == action], rows.std(axis=0)
        new: list[Aim] = []

        def errors(aims: Sequence[Aim]) -> Floats:
            return np.array([*(aim.errors(rows, points) for aim in (*aims, *known)), np.full(len(rows), _UNAIMED)])

        def loss(aims: Sequence[Aim]) -> float:
            # The root prefers an aim that is exact somewhere to one that is near everywhere.
            return float(np.sqrt(errors(aims).min(axis=0)).sum())

        while len(known) + len(new) < MAX_AIMS_AN_ACTION:
            probed = self._rng.choices(range(len(rows)), errors(new).min(axis=0).tolist(), k=_PROBES)
            best = min(([*new, self._tangent(states[index], rows[index], spreads)] for index in probed), key=loss)
            if loss(new) - loss(best) < _LEAST_GAIN:
                break
            new = best
        for index in list(range(len(new))) * _REFITS:
            nearest = errors(new).argmin(axis=0) == index
            refitted = _least_squares(new[index], rows[nearest], points[nearest])
            new = min(new, [*new[:index], refitted, *new[index + 1 :]], key=loss)
        for aim in list(new):
            if loss(others := [other for other in new if other is not aim]) - loss(new) < _LEAST_GAIN:
                new = others
        return new

    def _tangent(self, state: Any, row: Floats, spreads: Floats) -> Aim:
        """The aim that passes through the teacher's point in this state, and follows it as each number is nudged."""
        decision, nudge = self._teacher(state), self._rng.choice(_NUDGES)
        point, slopes = np.array(decision.at), np.zeros((len(row), 2))
        # The last item of a list has two paths. Only one may get its slope, and either may be the one that is meant.
        columns = sorted(
            range(len(row)), key=lambda each: -1 in self.features[each].path, reverse=self._rng.random() < 0.5
        )
        nudged: set[Path] = set()
        for column in columns:
            path, measure, _ = self.features[column]
            if measure != "number" or not is_number(at(state, path)) or (place := _from_start(state, path)) in nudged:
                continue
            nudged.add(place)
            for step in np.array([nudge, -nudge]) * (spreads[column] or 1):
                moved = self._teacher(with_value(state, path, float(row[column] + step)))
                if moved.at and moved.action == decision.action:
                    change = moved.at - point
                    slopes[column] = np.where(np.abs(change) > _NO_CHANGE, change / step, 0)
                    break
        return Aim(decision.action, slopes, point - row @ slopes)


def _least_squares(aim: Aim, rows: Floats, points: Floats) -> Aim:
    """The aim refitted on the features that it has. A point at the viewport's edge may have been held there."""
    slopes, intercept = aim.slopes.copy(), aim.intercept.copy()
    for axis in (0, 1):
        columns, inside = np.flatnonzero(slopes[:, axis]), (points[:, axis] > 0) & (points[:, axis] < 1)
        if inside.sum() > len(columns):
            inputs = np.column_stack([rows[inside][:, columns], np.ones(inside.sum())])
            *slopes[columns, axis], intercept[axis] = np.linalg.lstsq(inputs, points[inside, axis], rcond=None)[0]
    return replace(aim, slopes=slopes, intercept=intercept)


def _from_start(state: Any, path: Path) -> Path:
    """The same place, with no index counted from a list's end."""
    return tuple(len(at(state, path[:depth])) - 1 if step == -1 else step for depth, step in enumerate(path))
