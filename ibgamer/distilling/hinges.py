"""Hinge features, for decision boundaries that kink, as they do where a score holds `min`, `max` or `abs`.

A few such terms cut a boundary into hundreds of flat pieces, too many to find one by one. But two pieces that meet
differ by one term, which shows where the kink is. With the hinge max(0, distance past it), the boundary is flat.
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
Hinge = tuple[tuple[tuple[int, float], ...], float]

_KNOTS = np.linspace(0.04, 0.9, 8)
_STRICTNESS = (1, 10, 1e2, 1e3, 1e4, 1e5, 1e7)
_OUTLYING = 1.2  # In log odds.
_SAME = 1e-5
_STEP = 2e-3
_TIE = 1e-3


@dataclass(frozen=True)
class Curve:
    """A weighted sum of features and of hinges."""

    weights: Floats
    hinges: dict[Hinge, float]
    levels: tuple[float, ...]

    def sums(self, rows: Floats) -> Floats:
        hinged = _past(rows, list(self.hinges)) @ np.array(list(self.hinges.values()))
        return np.asarray(rows[:, : len(self.weights)] @ self.weights + hinged)

    def passes(self, row: Floats) -> bool:
        """Whether the row lies on the curve."""
        padded = np.pad(row, (0, len(self.weights) - len(row)))
        return bool(self.levels[0] <= self.sums(padded[None])[0] <= self.levels[-1])


@dataclass(frozen=True)
class BoundaryPoint:
    """A row on a boundary. A step in a column of `weights` is undone by that many steps back in column `along`."""

    row: Floats
    weights: dict[int, float]
    along: int
    rising: bool


def hinges_between(
    plane: dict[int, float], level: float, others: Sequence[tuple[dict[int, float], float]]
) -> list[Hinge]:
    """Where this piece of a boundary would meet each of the others that differs from it in one or two weights."""
    hinges = []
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
            hinges.append((weights, round((level - ratio * other_level) / unit, 4)))
    return hinges


def likely_hinges(votes: Counter[Hinge], columns: Sequence[int], most: int) -> list[Hinge]:
    """The hinges with the most votes, less the false ones at the corner where two others meet."""
    inside = [hinge for hinge, _ in votes.most_common() if all(column in columns for column, _ in hinge[0])]
    knots = [(terms[0][0], level) for terms, level in inside if len(terms) == 1]

    def is_corner(hinge: Hinge) -> bool:
        if len(hinge[0]) == 1:
            return False
        ((first, _), (second, weight)), level = hinge
        corners = (x + weight * y for one, x in knots if one == first for other, y in knots if other == second)
        return (weight, level) != (-1, 0) and any(abs(corner - level) < 0.01 for corner in corners)

    return [hinge for hinge in inside[: 4 * most] if not is_corner(hinge)][:most]


def even_hinges(rows: Floats, columns: Sequence[int]) -> list[Hinge]:
    """Hinges spread over each feature's values, for a boundary that curves smoothly."""
    knots = {column: np.unique(np.quantile(rows[:, column], _KNOTS, method="nearest")) for column in columns}
    return [(((column, 1.0),), float(knot)) for column in columns if len(knots[column]) > 2 for knot in knots[column]]


def fit_curve(rows: Floats, above: NDArray[np.bool_], columns: Sequence[int], hinges: Sequence[Hinge]) -> Curve:
    """Fit a logistic regression, ever more strictly. Rows far on the wrong side are other rules', and are dropped."""
    scaler, kept = StandardScaler(), np.ones(len(rows), np.bool_)
    inputs = scaler.fit_transform(np.hstack([rows[:, columns], _past(rows, hinges)]))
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
    return Curve(weights, dict(zip(hinges, fitted[len(columns) :].tolist(), strict=True)), (level,))


def solve_curve(anchors: Sequence[BoundaryPoint], width: int, columns: Sequence[int], hinges: Sequence[Hinge]) -> Curve:
    """The curve that is level at every anchor and along its plane. Least absolute error ignores a few strays."""
    equations, rises = [], []
    for anchor in anchors:
        moved = [column for column in columns if column in anchor.weights and column != anchor.along]
        points = np.tile(np.pad(anchor.row, (0, width - len(anchor.row))), (len(moved) + 2, 1))
        points[1, anchor.along] += _STEP if anchor.rising else -_STEP
        for point, column in zip(points[2:], moved, strict=True):
            point[column] += _STEP
            point[anchor.along] -= _STEP * anchor.weights[column]
        inputs = np.column_stack([points[:, columns], _past(points, hinges), -np.ones(len(points))])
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
    hinged = {hinge: weight for hinge, weight in zip(hinges, fitted[len(columns) :], strict=True) if weight}
    return Curve(weights, hinged, (level - _TIE, level + _TIE))


def _past(rows: Floats, hinges: Sequence[Hinge]) -> Floats:
    past = np.zeros((len(rows), len(hinges)))
    for index, (terms, level) in enumerate(hinges):
        past[:, index] = sum(weight * rows[:, column] for column, weight in terms) - level
    return np.maximum(past, 0)
