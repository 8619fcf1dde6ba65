"""Learns a teacher's actions from its own mistakes, on real states and on variations of them. It needs no browser."""

import itertools
import random
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ibgamer.distilling.boundaries import BoundaryFinder, Teacher
from ibgamer.distilling.hinges import Floats
from ibgamer.distilling.splits import SplitCandidates
from ibgamer.distilling.states import more_features, vary
from ibgamer.distilling.trees import Ints, PairTree, fit_tree, predict
from ibgamer.policy.encoding import Encoder, Feature
from ibgamer.training.budget import Budget

MAX_LEAVES = 12_000

_REAL_STATES = 20_000
_FIRST_EXAMPLES = 1500
_VARIATIONS = 6000
_NEW_EXAMPLES = 1000
_RIGHT_EXAMPLES = 400
_PROBES = 120
_PROBES_IN_VAIN = 25
_CLEAN_PASSES = 3


class Student:
    """A classifier in training. `teacher` labels any state with an action, or with an aim (see aims.py)."""

    def __init__(self, teacher: Teacher, threads: int = 1) -> None:
        self.features: list[Feature] = []
        self.trees: dict[tuple[int, int], PairTree] = {}
        self._teacher, self._threads, self._rng = teacher, threads, random.Random(0)
        self._real: list[Any] = []
        self._by_action: dict[int, list[Any]] = {}
        self._missed: list[Any] = []
        self._rows: Floats = np.zeros((0, 0))
        self._labels: Ints = np.zeros(0, np.int64)
        self._finder, self._splits = BoundaryFinder(teacher, self._rng), SplitCandidates()

    @property
    def actions(self) -> list[int]:
        """The actions that it has seen chosen."""
        return sorted(set(self._labels.tolist()))

    def fit(self, states: Sequence[Any], budget: Budget) -> None:
        """Take in more real states, and refit on mistakes until none is left or `budget` is spent."""
        states = self._sample([state for state in states if isinstance(state, dict)] or [{}], _REAL_STATES)
        rows, labels = self._add_states(states)
        if not len(self._labels):
            first = self._variations(_FIRST_EXAMPLES, vary_them=False) + self._variations(_FIRST_EXAMPLES)
            self._refit(first, *self._examples(first))
        clean = 0
        while clean < _CLEAN_PASSES:
            varied = self._variations(_VARIATIONS)
            tried, (varied_rows, varied_labels) = states + varied, self._examples(varied)
            all_rows, all_labels = np.vstack([rows, varied_rows]), np.concatenate([labels, varied_labels])
            wrong = predict(list(self.trees.values()), all_rows, self.actions) != all_labels
            missed = self._sample(np.flatnonzero(wrong).tolist(), _NEW_EXAMPLES)
            clean = 0 if missed else clean + 1
            if missed:
                self._missed = [*self._missed, *(tried[index] for index in missed)][-_VARIATIONS:]
                # Some right answers too, or the next trees would trade these mistakes for others.
                taken = missed + self._sample(list(range(len(tried))), _RIGHT_EXAMPLES)
                self._refit([tried[index] for index in missed], all_rows[taken], all_labels[taken])
            if budget.left < 0:
                break

    def _add_states(self, states: list[Any]) -> tuple[Floats, Ints]:
        """Widens the features to all that these states hold. Gives them as examples."""
        self.features = more_features(self.features, states)
        self._rows = np.pad(self._rows, ((0, 0), (0, len(self.features) - self._rows.shape[1])))
        rows, labels = self._examples(states)
        self._real = self._sample(self._real + states, _REAL_STATES)
        for state, label in zip(states, labels.tolist(), strict=True):
            self._by_action.setdefault(label, []).append(state)
        self._splits.add_features(self.features, rows)
        spreads = self._finder.spreads
        for column, (path, measure, _) in enumerate(self.features):
            # The last item of a list has a second path, and would be weighed twice.
            if measure == "number" and path and -1 not in path:
                spread = np.subtract(*np.percentile(np.unique(rows[:, column]), [85, 15], method="nearest"))
                spreads[path] = max(spreads.get(path, 0), float(spread or 1))
        return rows, labels

    def _variations(self, count: int, vary_them: bool = True) -> list[Any]:
        """Random states to try. A rare action is as likely a source as a common one, and so are recent mistakes."""
        sources = [*self._by_action.values(), self._real, *([self._missed] if self._missed else [])]
        states = [self._rng.choice(self._rng.choice(sources)) for _ in range(count)]
        if not vary_them:
            return states
        return [vary(state, self._rng.choice(sources[: len(self._by_action) + 1]), self._rng) for state in states]

    def _examples(self, states: Sequence[Any]) -> tuple[Floats, Ints]:
        encode = Encoder(self.features).encode
        return np.array(list(map(encode, states)), np.float64), np.array(list(map(self._teacher, states)), np.int64)

    def _refit(self, states: list[Any], rows: Floats, labels: Ints) -> None:
        self._splits.prune(self.trees.values())
        in_vain = 0
        for state in self._rng.sample(states, min(len(states), _PROBES)):
            boundary = self._finder.boundary_near(state)
            in_vain = 0 if boundary and self._splits.add_boundary(boundary, self._finder.spreads) else in_vain + 1
            if in_vain == _PROBES_IN_VAIN:
                break
        self._rows, self._labels = np.vstack([self._rows, rows]), np.concatenate([self._labels, labels])
        pairs, axes = list(itertools.combinations(self.actions, 2)), self._splits.axes(self._rows)

        def refit(pair: tuple[int, int]) -> PairTree:
            if pair in self.trees and not self.trees[pair].errors(rows, labels):
                return self.trees[pair]
            most_leaves = max(2, MAX_LEAVES // len(pairs))
            return fit_tree(pair, self._rows, self._labels, axes, self._splits.hints(pair), most_leaves)

        # A regression that stops short of its optimum warns, but is only one of the splits on offer.
        with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(self._threads) as threads:
            self.trees = dict(zip(pairs, threads.map(refit, pairs), strict=True))

    def _sample(self, items: list[Any], most: int) -> list[Any]:
        return items if len(items) <= most else self._rng.sample(items, most)
