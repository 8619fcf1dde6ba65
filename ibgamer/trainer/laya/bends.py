"""Borders that bend, as they do where a score holds `min`, `max` or `abs`.

A few such terms cut a border into hundreds of flat pieces, too many to find one by one. But two pieces that meet
differ by one term, which shows where the bend is. With max(0, distance past it) as a feature, the border is flat again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

Floats = NDArray[np.float64]
# Weights by column, and a level. It measures how far that sum is past the level.
Bend = tuple[tuple[tuple[int, float], ...], float]

_KNOTS = np.linspace(0.04, 0.9, 8)
_STRICTNESS = (1, 10, 1e2, 1e3, 1e4, 1e5, 1e7)
_OUTLYING = 1.2  # In log odds.
_SAME = 1e-5


@dataclass(frozen=True)
class Curve:
    """A weighted sum of features and of bends."""

    weights: Floats
    bends: dict[Bend, float]
    level: float

    def sums(self, rows: Floats) -> Floats:
        bent = _past(rows, list(self.bends)) @ np.array(list(self.bends.values()))
        return np.asarray(rows[:, : len(self.weights)] @ self.weights + bent)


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
    return Curve(weights, dict(zip(bends, fitted[len(columns) :].tolist(), strict=True)), level)


def _past(rows: Floats, bends: Sequence[Bend]) -> Floats:
    past = np.zeros((len(rows), len(bends)))
    for index, (terms, level) in enumerate(bends):
        past[:, index] = sum(weight * rows[:, column] for column, weight in terms) - level
    return np.maximum(past, 0)
