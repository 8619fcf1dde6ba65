"""Learns a teacher's actions from its own mistakes, on real states and on variations of them. It needs no browser."""

import itertools
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ibgamer.engines.laya.features import Encoder, Feature, Path
from ibgamer.trainer.laya.borders import Border, Teacher, find_border
from ibgamer.trainer.laya.duels import Axes, Duel, Floats, Ints, fit_duel, predict
from ibgamer.trainer.laya.states import more_features, vary

MAX_LEAVES = 12_000
MAX_SUMS = 300

_REAL_STATES = 20_000
_FIRST_EXAMPLES = 1500
_VARIATIONS = 6000
_NEW_EXAMPLES = 1000
_PROBES = 60
_FEW_VALUES = 8
_CLEAN_QUIZZES = 3
# A tie lies between two levels this close to a border, in units of the sum's spread.
_TIE = 1e-7


class Student:
    def __init__(self, teacher: Teacher, threads: int = 1) -> None:
        self.features: list[Feature] = []
        self.duels: dict[tuple[int, int], Duel] = {}
        self._teacher, self._threads, self._chance = teacher, threads, random.Random(0)
        self._real: list[Any] = []
        self._by_action: dict[int, list[Any]] = {}
        self._missed: list[Any] = []
        self._rows: Floats = np.zeros((0, 0))
        self._labels: Ints = np.zeros(0, np.int64)
        self._spreads: dict[Path, float] = {}
        self._levels: dict[int, set[float]] = {}
        self._sums: list[tuple[dict[int, float], set[float]]] = []

    @property
    def actions(self) -> list[int]:
        """Those that it has seen chosen."""
        return sorted(set(self._labels.tolist()))

    def study(self, states: Sequence[Any], deadline: float) -> None:
        """Take in more real states, and practise until no mistake is left or the monotonic `deadline` has passed."""
        states = self._sample([state for state in states if isinstance(state, dict)] or [{}], _REAL_STATES)
        rows, labels = self._meet(states)
        if not len(self._labels):
            first = self._variations(_FIRST_EXAMPLES, vary_them=False) + self._variations(_FIRST_EXAMPLES)
            self._learn(first, *self._examples(first))
        clean = 0
        while clean < _CLEAN_QUIZZES:
            varied = self._variations(_VARIATIONS)
            quiz, (varied_rows, varied_labels) = states + varied, self._examples(varied)
            all_rows, all_labels = np.vstack([rows, varied_rows]), np.concatenate([labels, varied_labels])
            wrong = predict(list(self.duels.values()), all_rows, self.actions) != all_labels
            missed = self._sample(np.flatnonzero(wrong).tolist(), _NEW_EXAMPLES)
            clean = 0 if missed else clean + 1
            if missed:
                self._missed = [*self._missed, *(quiz[index] for index in missed)][-_VARIATIONS:]
                self._learn([quiz[index] for index in missed], all_rows[missed], all_labels[missed])
            if time.monotonic() > deadline:
                break

    def _meet(self, states: list[Any]) -> tuple[Floats, Ints]:
        """Widens the features to all that these states hold. Gives them as examples."""
        self.features = more_features(self.features, states)
        self._rows = np.pad(self._rows, ((0, 0), (0, len(self.features) - self._rows.shape[1])))
        rows, labels = self._examples(states)
        self._real = self._sample(self._real + states, _REAL_STATES)
        for state, label in zip(states, labels.tolist(), strict=True):
            self._by_action.setdefault(label, []).append(state)
        for column, (path, measure, _) in enumerate(self.features):
            values = np.unique(rows[:, column])
            levels = self._levels.setdefault(column, set() if measure == "number" else {0.5})
            if len(values) <= _FEW_VALUES:
                levels.update((values[1:] + values[:-1]) / 2)
            # The last item of a list has a second path, and would be weighed twice.
            if measure == "number" and path and -1 not in path:
                spread = np.subtract(*np.percentile(values, [85, 15], method="nearest"))
                self._spreads[path] = max(self._spreads.get(path, 0), float(spread or 1))
        return rows, labels

    def _variations(self, count: int, vary_them: bool = True) -> list[Any]:
        """A rare action is as likely a source as a common one, and so are recent mistakes."""
        sources = [*self._by_action.values(), self._real, *([self._missed] if self._missed else [])]
        states = [self._chance.choice(self._chance.choice(sources)) for _ in range(count)]
        if not vary_them:
            return states
        return [vary(state, self._chance.choice(sources[: len(self._by_action) + 1]), self._chance) for state in states]

    def _examples(self, states: Sequence[Any]) -> tuple[Floats, Ints]:
        encode = Encoder(self.features).encode
        return np.array(list(map(encode, states)), np.float64), np.array(list(map(self._teacher, states)), np.int64)

    def _learn(self, states: list[Any], rows: Floats, labels: Ints) -> None:
        self._forget_unused_sums()
        for state in self._sample(states, _PROBES):
            if border := find_border(self._teacher, state, self._spreads, self._chance):
                self._note(border)
        self._rows, self._labels = np.vstack([self._rows, rows]), np.concatenate([self._labels, labels])
        pairs, axes = list(itertools.combinations(self.actions, 2)), self._axes()

        def refit(pair: tuple[int, int]) -> Duel:
            if pair in self.duels and not self.duels[pair].errors(rows, labels):
                return self.duels[pair]
            return fit_duel(pair, self._rows, self._labels, axes, max(2, MAX_LEAVES // len(pairs)))

        with ThreadPoolExecutor(self._threads) as threads:
            self.duels = dict(zip(pairs, threads.map(refit, pairs), strict=True))

    def _note(self, border: Border) -> None:
        """Borders that differ only in their level share one sum."""
        paths = sorted(border.weights, key=lambda path: self.features.index(Feature(path, "number")))
        unit = border.weights[paths[0]]
        weights = {self.features.index(Feature(path, "number")): border.weights[path] / unit for path in paths}
        level = border.level / unit
        tie = _TIE * sum(abs(border.weights[path] / unit) * self._spreads[path] for path in paths)
        if len(weights) == 1:
            levels = self._levels[next(iter(weights))]
        else:
            alike = (levels for known, levels in self._sums if _parallel(known, weights))
            if (levels := next(alike, set())) == set():
                self._sums.append((weights, levels))
        if not any(abs(known - level) < 2 * tie for known in levels):
            levels |= {level - tie, level + tie}

    def _forget_unused_sums(self) -> None:
        """A curved border has another plane at every point."""
        if len(self._sums) + _PROBES > MAX_SUMS:
            used = [column[column != 0].tolist() for duel in self.duels.values() for column in duel.weights.T]
            self._sums.sort(key=lambda each: used.count(list(each[0].values())))
            del self._sums[: len(self._sums) + _PROBES - MAX_SUMS]

    def _axes(self) -> Axes:
        varying = np.flatnonzero(np.ptp(self._rows, axis=0)).tolist() or [0]
        sums = [*(({column: 1.0}, self._levels[column]) for column in varying), *self._sums]
        weights = np.zeros((len(self.features), len(sums)))
        for axis, (terms, _) in enumerate(sums):
            weights[list(terms), axis] = list(terms.values())
        return Axes(weights, [np.array(sorted(levels)) for _, levels in sums])

    def _sample(self, items: list[Any], most: int) -> list[Any]:
        return items if len(items) <= most else self._chance.sample(items, most)


def _parallel(one: dict[int, float], other: dict[int, float]) -> bool:
    return one.keys() == other.keys() and all(abs(one[key] - other[key]) <= 1e-6 * abs(one[key]) for key in one)
