"""The model, a one-vs-one classifier: for each pair of actions, one decision tree that chooses between the two.

A tree learns only from states where one of its two actions is right. So it is small, it finds `left > right` without
being distracted by `up`, and the right action wins in all of its pairs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from ibgamer.distilling.hinges import BoundaryPoint, Curve, Floats, Hinge, even_hinges, fit_curve, solve_curve

Ints = NDArray[np.int64]

_SMOOTHING = 0.02
_SMALL_TREE = 12
_PLAIN_LEAVES = 24
_FEW_HINGES = 3
_FEW_ANCHORS = 8
_MOST = 0.6
_ERROR_COST = 2
_LOOSE_COST = 1.4
_LARGEST_FLOAT32 = 1e38


@dataclass(frozen=True)
class SplitAxes:
    """What a tree may split on: a weighted sum of features in each column, and the levels known to matter on it."""

    weights: Floats
    levels: Sequence[Floats]


@dataclass(frozen=True)
class CurveInputs:
    """The columns and hinges that the boundary between two actions seems to depend on."""

    numbers: list[int]
    flags: list[int]
    hinges: list[Hinge]
    anchors: list[BoundaryPoint]


@dataclass(frozen=True)
class PairTree:
    """The decision tree of one pair of actions.

    Node `n` goes to `below[n]` if sum number `axis[n]` is at most `level[n]`. A leaf has -1 there.
    The sums are the `curves`, and then the columns of `weights`.
    """

    actions: tuple[int, int]
    curves: Sequence[Curve]
    weights: Floats
    axis: Ints
    level: Floats
    below: Ints
    above: Ints
    log_probabilities: Floats

    def predict_log_proba(self, rows: Floats) -> Floats:
        """For each row, the log of each of the two actions' probabilities."""
        sums, node = _sums(rows, self.curves, self.weights), np.zeros(len(rows), np.int64)
        while len(moving := np.flatnonzero(self.below[node] >= 0)):
            here = node[moving]
            is_below = sums[moving, self.axis[here]] <= self.level[here]
            node[moving] = np.where(is_below, self.below[here], self.above[here])
        return self.log_probabilities[node]

    def errors(self, rows: Floats, labels: Ints) -> int:
        ours = np.isin(labels, self.actions)
        return int(np.sum(np.array(self.actions)[self.predict_log_proba(rows[ours]).argmax(axis=1)] != labels[ours]))


def predict(trees: Sequence[PairTree], rows: Floats, known: Sequence[int]) -> Ints:
    """The best of the `known` actions for each row."""
    totals = np.full((len(rows), max(known) + 1), -np.inf)
    totals[:, known] = 0
    for tree in trees:
        totals[:, tree.actions] += tree.predict_log_proba(rows)
    return np.asarray(totals.argmax(axis=1))


def fit_tree(
    actions: tuple[int, int], rows: Floats, labels: Ints, axes: SplitAxes, hints: CurveInputs, most_leaves: int
) -> PairTree:
    """Fit a pair's tree. Splits at known levels are exact, so others are taken only for a much smaller tree."""
    ours = np.isin(labels, actions)
    rows, labels = rows[ours], labels[ours]

    def fit(curves: Sequence[Curve] = (), anywhere: bool = False) -> tuple[float, PairTree]:
        sums = _sums(rows, curves, axes.weights)
        levels = [*(np.array(curve.levels) for curve in curves), *axes.levels]
        inputs = _steps(sums, levels)
        if anywhere:
            inputs = np.hstack([inputs, sums.clip(-_LARGEST_FLOAT32, _LARGEST_FLOAT32)])
        classifier = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=most_leaves, random_state=0)
        tree = _pair_tree(actions, classifier.fit(inputs, labels), curves, axes.weights, levels)
        cost = len(tree.axis) / 2 + _ERROR_COST * tree.errors(rows, labels)
        return cost * (_LOOSE_COST if curves or anywhere else 1), tree

    if hints.hinges and len(hints.anchors) >= _FEW_ANCHORS:
        solved = solve_curve(hints.anchors, rows.shape[1], [*hints.numbers, *hints.flags], hints.hinges)
        if sum(solved.passes(anchor.row) for anchor in hints.anchors) >= _MOST * len(hints.anchors):
            return fit([solved])[1]
    cost, tree = fit()
    curves = _fitted(rows, labels == actions[1], axes, hints) if cost > _SMALL_TREE else []
    if curves and (curved := fit(curves))[0] < cost:
        return curved[1]
    if cost > _SMALL_TREE and (loose := fit(curves, anywhere=True))[0] < cost:
        return loose[1]
    return tree


def _fitted(rows: Floats, above: NDArray[np.bool_], axes: SplitAxes, hints: CurveInputs) -> list[Curve]:
    """A curve that is fitted to the rows, if there is anything to fit."""
    if len(hints.numbers) < 2:
        return []
    contested = _contested(rows, above, axes, hints)
    rows, above = rows[contested], above[contested]
    if not (columns := [column for column in (*hints.numbers, *hints.flags) if len(rows) and np.ptp(rows[:, column])]):
        return []
    hinges = (
        hints.hinges if len(hints.hinges) >= _FEW_HINGES else sorted({*hints.hinges, *even_hinges(rows, hints.numbers)})
    )
    return [fit_curve(rows, above, columns, hinges)]


def _contested(rows: Floats, above: NDArray[np.bool_], axes: SplitAxes, hints: CurveInputs) -> NDArray[np.bool_]:
    """Which rows no plainer condition decides. The others would pull a curve off its course."""
    plain = np.flatnonzero(~axes.weights[hints.numbers].any(axis=0) | (np.count_nonzero(axes.weights, axis=0) == 1))
    if not len(plain):
        return np.ones(len(rows), np.bool_)
    steps = _steps(rows @ axes.weights[:, plain], [axes.levels[axis] for axis in plain.tolist()])
    tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=_PLAIN_LEAVES, random_state=0).fit(steps, above)
    return np.asarray(tree.predict_proba(steps).max(axis=1) < 1)


def _steps(sums: Floats, levels: Sequence[Floats]) -> Floats:
    """How many of its levels each sum is above."""
    return np.column_stack([np.searchsorted(each, sums[:, axis]) for axis, each in enumerate(levels)]).astype(float)


def _sums(rows: Floats, curves: Sequence[Curve], weights: Floats) -> Floats:
    return np.column_stack([*(curve.sums(rows) for curve in curves), rows[:, : len(weights)] @ weights])


def _pair_tree(
    actions: tuple[int, int],
    classifier: DecisionTreeClassifier,
    curves: Sequence[Curve],
    weights: Floats,
    levels: Sequence[Floats],
) -> PairTree:
    nodes, count = classifier.tree_, len(levels)
    splits, level = np.flatnonzero(nodes.children_left >= 0), np.zeros(nodes.node_count)
    for node in splits:
        column, threshold = nodes.feature[node], nodes.threshold[node]
        level[node] = levels[column][int(threshold)] if column < count else threshold
    axis = np.zeros(nodes.node_count, np.int64)
    used, axis[splits] = np.unique(nodes.feature[splits] % count, return_inverse=True)
    curves, weights = (
        [curves[at] for at in used[used < len(curves)]],
        weights[:, used[used >= len(curves)] - len(curves)],
    )
    votes = nodes.value[:, 0] * nodes.n_node_samples[:, None] + _SMOOTHING
    log_probabilities = np.log(votes / votes.sum(axis=1, keepdims=True))
    return PairTree(actions, curves, weights, axis, level, nodes.children_left, nodes.children_right, log_probabilities)
