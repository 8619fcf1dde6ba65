"""Borders that bend, as they do where a score holds `min`, `max` or `abs`.

A few such terms cut a border into hundreds of flat pieces, too many to find one by one. But two pieces that meet
differ by one term, which shows where the bend is. With max(0, distance past it) as a feature, the border is flat again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, QuantileRegressor
from sklearn.preprocessing import StandardScaler

Floats = NDArray[np.float64]
# Weights by column, and a level. It measures how far that sum is past the level.
Bend = tuple[tuple[tuple[int, float], ...], float]

_KNOTS = np.linspace(0.04, 0.9, 8)
_STRICTNESS = (1, 10, 1e2, 1e3, 1e4, 1e5, 1e7)
_OUTLYING = 1.2  # In log odds.
_SAME = 1e-5
_STEP = 2e-3
_TIE = 1e-3


@dataclass(frozen=True)
class Curve:
    """A weighted sum of features and of bends."""

    weights: Floats
    bends: dict[Bend, float]
    levels: tuple[float, ...]

    def sums(self, rows: Floats) -> Floats:
        bent = _past(rows, list(self.bends)) @ np.array(list(self.bends.values()))
        return np.asarray(rows[:, : len(self.weights)] @ self.weights + bent)

    def passes(self, row: Floats) -> bool:
        """Whether the row lies on the curve."""
        padded = np.pad(row, (0, len(self.weights) - len(row)))
        return bool(self.levels[0] <= self.sums(padded[None])[0] <= self.levels[-1])


@dataclass(frozen=True)
class Anchor:
    """A row on a border. A step in a column of `weights` is undone by that many steps back in column `along`."""

    row: Floats
    weights: dict[int, float]
    along: int
    rising: bool


def bends_between(
    plane: dict[int, float], level: float, others: Sequence[tuple[dict[int, float], float]]
) -> list[Bend]:
    """Where this piece of a border would meet each of the others that differs from it in one or two weights."""
    bends = []
    for other, other_level in others:
        ratios = sorted(plane[column] / other[column] for column in plane.keys() & other.keys())
        if len(ratios) < 2:
            continue
        ratio = ratios[len(ratios) // 2]
        gaps = {column: plane.get(column, 0) - ratio * other.get(column, 0) for column in sorted({*plane, *other})}
        terms = [(column, gap) for column, gap in gaps.items() if abs(gap) > _SAME * abs(plane.get(column, 0))]
        if 1 <= len(terms) <= 2 and len(gaps) - len(terms) >= 2:
            unit = terms[0][1]
            weights = tuple((column, float(f"{gap / unit:.5g}")) for column, gap in terms)
            bends.append((weights, round((level - ratio * other_level) / unit, 4)))
    return bends


def likely_bends(votes: Counter[Bend], columns: Sequence[int], most: int) -> list[Bend]:
    """Pieces that are two bends apart also differ in two weights, but meet at the corner of those bends."""
    inside = [bend for bend, _ in votes.most_common() if all(column in columns for column, _ in bend[0])]
    knots = [(terms[0][0], level) for terms, level in inside if len(terms) == 1]

    def is_corner(bend: Bend) -> bool:
        if len(bend[0]) == 1:
            return False
        ((first, _), (second, weight)), level = bend
        corners = (x + weight * y for one, x in knots if one == first for other, y in knots if other == second)
        return (weight, level) != (-1, 0) and any(abs(corner - level) < 0.01 for corner in corners)

    return [bend for bend in inside[: 4 * most] if not is_corner(bend)][:most]


def even_bends(rows: Floats, columns: Sequence[int]) -> list[Bend]:
    """Spread over each feature's values, for a border that curves smoothly."""
    knots = {column: np.unique(np.quantile(rows[:, column], _KNOTS, method="nearest")) for column in columns}
    return [(((column, 1.0),), float(knot)) for column in columns if len(knots[column]) > 2 for knot in knots[column]]


def fit_curve(rows: Floats, above: NDArray[np.bool_], columns: Sequence[int], bends: Sequence[Bend]) -> Curve:
    """Rows that other rules decide end up far on the wrong side, so each stricter fit leaves more of them out."""
    scaler, kept = StandardScaler(), np.ones(len(rows), np.bool_)
    inputs = scaler.fit_transform(np.hstack([rows[:, columns], _past(rows, bends)]))
    regression = LogisticRegression(solver="newton-cholesky", tol=1e-7, max_iter=25, warm_start=True)
    for strictness in _STRICTNESS:
        regression.set_params(C=strictness).fit(inputs[kept], above[kept])
        kept = regression.decision_function(inputs) * np.where(above, 1, -1) > -_OUTLYING
        if len(set(above[kept].tolist())) < 2:
            break
    fitted = regression.coef_[0] / scaler.scale_
    weights = np.zeros(rows.shape[1])
    weights[columns] = fitted[: len(columns)]
    level = float(fitted @ scaler.mean_ - regression.intercept_[0])
    return Curve(weights, dict(zip(bends, fitted[len(columns) :].tolist(), strict=True)), (level,))


def solve_curve(anchors: Sequence[Anchor], width: int, columns: Sequence[int], bends: Sequence[Bend]) -> Curve:
    """The curve that is level at every anchor and along its plane. Least absolute error ignores a few strays."""
    equations, rises = [], []
    for anchor in anchors:
        moved = [column for column in columns if column in anchor.weights and column != anchor.along]
        points = np.tile(np.pad(anchor.row, (0, width - len(anchor.row))), (len(moved) + 2, 1))
        points[1, anchor.along] += _STEP if anchor.rising else -_STEP
        for point, column in zip(points[2:], moved, strict=True):
            point[column] += _STEP
            point[anchor.along] -= _STEP * anchor.weights[column]
        inputs = np.column_stack([points[:, columns], _past(points, bends), -np.ones(len(points))])
        rise, *slopes = (inputs[1:] - inputs[0]) / _STEP
        equations += [inputs[0] / 10, *slopes]
        rises.append(rise)
    # One more equation fixes the scale and the sign, and outweighs all the others.
    count = len(equations)
    regression = QuantileRegressor(alpha=1e-5, fit_intercept=False)
    regression.fit([*equations, np.mean(rises, axis=0)], [0] * count + [1], [1] * count + [10 * count])
    *fitted, level = regression.coef_.tolist()
    weights = np.zeros(width)
    weights[columns] = fitted[: len(columns)]
    bent = {bend: weight for bend, weight in zip(bends, fitted[len(columns) :], strict=True) if weight}
    return Curve(weights, bent, (level - _TIE, level + _TIE))


def _past(rows: Floats, bends: Sequence[Bend]) -> Floats:
    past = np.zeros((len(rows), len(bends)))
    for index, (terms, level) in enumerate(bends):
        past[:, index] = sum(weight * rows[:, column] for column, weight in terms) - level
    return np.maximum(past, 0)
