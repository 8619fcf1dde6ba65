"""The model: for each pair of actions, one decision tree that says which of the two it would be.

A tree learns only from states where one of its two actions is right. So it is small, it finds `left > right` without
being distracted by `up`, and the right action wins all of its duels.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_DOUBT = 0.02
_SMALL_TREE = 12
_FREE_SPLITS_MUST_SAVE = 0.7
_LARGEST_FLOAT32 = 1e38


@dataclass(frozen=True)
class Axes:
    """What a tree may split on: a weighted sum of features in each column, and the levels known to matter on it."""

    weights: Floats
    levels: Sequence[Floats]


@dataclass(frozen=True)
class Duel:
    """Node `n` goes to `below[n]` if the sum in column `axis[n]` is at most `level[n]`. A leaf has -1 there."""

    actions: tuple[int, int]
    weights: Floats
    axis: Ints
    level: Floats
    below: Ints
    above: Ints
    log_chances: Floats

    def judge(self, rows: Floats) -> Floats:
        """For each row, the log of each of the two actions' chances."""
        sums, node = rows[:, : len(self.weights)] @ self.weights, np.zeros(len(rows), np.int64)
        while len(moving := np.flatnonzero(self.below[node] >= 0)):
            here = node[moving]
            is_below = sums[moving, self.axis[here]] <= self.level[here]
            node[moving] = np.where(is_below, self.below[here], self.above[here])
        return self.log_chances[node]

    def errors(self, rows: Floats, labels: Ints) -> int:
        ours = np.isin(labels, self.actions)
        return int(np.sum(np.array(self.actions)[self.judge(rows[ours]).argmax(axis=1)] != labels[ours]))


def predict(duels: Sequence[Duel], rows: Floats, known: Sequence[int]) -> Ints:
    """The best of the `known` actions for each row."""
    totals = np.full((len(rows), max(known) + 1), -np.inf)
    totals[:, known] = 0
    for duel in duels:
        totals[:, duel.actions] += duel.judge(rows)
    return np.asarray(totals.argmax(axis=1))


def fit_duel(actions: tuple[int, int], rows: Floats, labels: Ints, axes: Axes, most_leaves: int) -> Duel:
    """Splits at known levels are exact, so splits anywhere are allowed only where they make a much smaller tree."""
    ours = np.isin(labels, actions)
    rows, labels = rows[ours], labels[ours]
    sums = rows @ axes.weights
    steps = np.column_stack([np.searchsorted(levels, sums[:, axis]) for axis, levels in enumerate(axes.levels)])

    def fit(inputs: Floats | NDArray[np.integer]) -> Duel:
        classifier = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=most_leaves, random_state=0)
        return _duel(actions, classifier.fit(inputs, labels), axes)

    exact = fit(steps)
    cost = len(exact.axis) / 2 + exact.errors(rows, labels)
    if cost <= _SMALL_TREE and not exact.errors(rows, labels):
        return exact
    free = fit(np.hstack([steps, sums.clip(-_LARGEST_FLOAT32, _LARGEST_FLOAT32)]))
    return free if len(free.axis) / 2 + free.errors(rows, labels) < _FREE_SPLITS_MUST_SAVE * cost else exact


def _duel(actions: tuple[int, int], classifier: DecisionTreeClassifier, axes: Axes) -> Duel:
    tree, count = classifier.tree_, len(axes.levels)
    splits, level = np.flatnonzero(tree.children_left >= 0), np.zeros(tree.node_count)
    for node in splits:
        column, threshold = tree.feature[node], tree.threshold[node]
        level[node] = axes.levels[column][int(threshold)] if column < count else threshold
    axis = np.zeros(tree.node_count, np.int64)
    used, axis[splits] = np.unique(tree.feature[splits] % count, return_inverse=True)
    votes = tree.value[:, 0] * tree.n_node_samples[:, None] + _DOUBT
    log_chances = np.log(votes / votes.sum(axis=1, keepdims=True))
    below, above = tree.children_left.copy(), tree.children_right.copy()
    return Duel(actions, axes.weights[:, used], axis, level, below, above, log_chances)
