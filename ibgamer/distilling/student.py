"""Learns a teacher's actions from its own mistakes, on real states and on variations of them. It needs no browser."""

import itertools
import random
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ibgamer.distilling.atlas import Atlas
from ibgamer.distilling.bends import Floats
from ibgamer.distilling.borders import Surveyor, Teacher
from ibgamer.distilling.duels import Duel, Ints, fit_duel, predict
from ibgamer.distilling.states import more_features, vary
from ibgamer.policy.encoding import Encoder, Feature

MAX_LEAVES = 12_000

_REAL_STATES = 20_000
_FIRST_EXAMPLES = 1500
_VARIATIONS = 6000
_NEW_EXAMPLES = 1000
_REFRESHERS = 400
_PROBES = 120
_PROBES_IN_VAIN = 25
_CLEAN_QUIZZES = 3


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
        self._surveyor, self._atlas = Surveyor(teacher, self._chance), Atlas()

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
                # Some right answers too, or the next trees would trade these mistakes for others.
                taken = missed + self._sample(list(range(len(quiz))), _REFRESHERS)
                self._learn([quiz[index] for index in missed], all_rows[taken], all_labels[taken])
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
        self._atlas.meet(self.features, rows)
        spreads = self._surveyor.spreads
        for column, (path, measure, _) in enumerate(self.features):
            # The last item of a list has a second path, and would be weighed twice.
            if measure == "number" and path and -1 not in path:
                spread = np.subtract(*np.percentile(np.unique(rows[:, column]), [85, 15], method="nearest"))
                spreads[path] = max(spreads.get(path, 0), float(spread or 1))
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
        self._atlas.forget(self.duels.values())
        in_vain = 0
        for state in self._chance.sample(states, min(len(states), _PROBES)):
            border = self._surveyor.border_near(state)
            in_vain = 0 if border and self._atlas.note(border, self._surveyor.spreads) else in_vain + 1
            if in_vain == _PROBES_IN_VAIN:
                break
        self._rows, self._labels = np.vstack([self._rows, rows]), np.concatenate([self._labels, labels])
        pairs, axes = list(itertools.combinations(self.actions, 2)), self._atlas.axes(self._rows)

        def refit(pair: tuple[int, int]) -> Duel:
            if pair in self.duels and not self.duels[pair].errors(rows, labels):
                return self.duels[pair]
            most_leaves = max(2, MAX_LEAVES // len(pairs))
            return fit_duel(pair, self._rows, self._labels, axes, self._atlas.hints(pair), most_leaves)

        # A regression that stops short of its optimum warns, but is only one of the splits on offer.
        with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(self._threads) as threads:
            self.duels = dict(zip(pairs, threads.map(refit, pairs), strict=True))

    def _sample(self, items: list[Any], most: int) -> list[Any]:
        return items if len(items) <= most else self._chance.sample(items, most)
