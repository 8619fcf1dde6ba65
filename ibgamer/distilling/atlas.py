"""All the borders found so far, as what a duel may split on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ibgamer.distilling.bends import Anchor, Bend, Floats, bends_between, likely_bends
from ibgamer.distilling.borders import Border
from ibgamer.distilling.duels import Axes, Duel, Hints
from ibgamer.distilling.states import at
from ibgamer.policy.encoding import Encoder, Feature, Path

MAX_SUMS = 120

_FEW_VALUES = 8
_COMPARED_PIECES = 150
_ANCHORS = 50
_CURVE_COLUMNS = 16
_CURVE_BENDS = 30
# A tie lies between two levels this close to a border, in units of the sum's spread.
_TIE = 1e-7

Plane = dict[int, float]


class Atlas:
    def __init__(self) -> None:
        self._columns: dict[Feature, int] = {}
        self._levels: dict[int, set[float]] = {}
        self._sums: list[tuple[Plane, set[float]]] = []
        self._pieces: dict[tuple[int, int], list[tuple[Plane, float]]] = {}
        self._anchors: dict[tuple[int, int], list[Anchor]] = {}
        self._bends: Counter[Bend] = Counter()

    def meet(self, features: Sequence[Feature], rows: Floats) -> None:
        """A feature with few values may be split between any two."""
        self._columns = {feature: column for column, feature in enumerate(features)}
        for column, feature in enumerate(features):
            values = np.unique(rows[:, column])
            levels = self._levels.setdefault(column, set() if feature.measure == "number" else {0.5})
            if len(values) <= _FEW_VALUES:
                levels.update((values[1:] + values[:-1]) / 2)

    def note(self, border: Border, spreads: dict[Path, float]) -> bool:
        """Whether it is new. Borders that differ only in their level share one sum."""
        terms = sorted((self._columns[Feature(path, "number")], weight) for path, weight in border.weights.items())
        unit = terms[0][1]
        plane, level = {column: weight / unit for column, weight in terms}, border.level / unit
        tie = _TIE * sum(abs(weight / unit) * spreads[path] for path, weight in border.weights.items())
        if len(plane) == 1:
            levels = self._levels[terms[0][0]]
        elif not (levels := next((levels for known, levels in self._sums if _parallel(known, plane)), set())):
            self._sums.append((plane, levels))
        if any(abs(known - level) < 2 * tie for known in levels):
            return False
        levels |= {level - tie, level + tie}
        pieces = self._pieces.setdefault(border.actions, [])
        bends = bends_between(plane, level, pieces[-_COMPARED_PIECES:])
        self._bends.update(sorted({twin for bend in set(bends) for twin in self._twins(bend)}))
        pieces.append((plane, level))
        if len(plane) > 2:
            self._anchors.setdefault(border.actions, []).append(self._anchor(border, spreads))
        return True

    def forget(self, duels: Iterable[Duel]) -> None:
        """Drops the least used sums. A curved border has another at every point."""
        used = Counter(tuple(column[column != 0]) for duel in duels for column in duel.weights.T)
        self._sums.sort(key=lambda each: used[tuple(each[0].values())])
        del self._sums[:-MAX_SUMS]

    def axes(self, rows: Floats) -> Axes:
        varying = np.flatnonzero(np.ptp(rows, axis=0)).tolist() or [0]
        sums = [*(({column: 1.0}, self._levels[column]) for column in varying), *self._sums]
        weights = np.zeros((rows.shape[1], len(sums)))
        for axis, (plane, _) in enumerate(sums):
            weights[list(plane), axis] = list(plane.values())
        return Axes(weights, [np.array(sorted(levels)) for _, levels in sums])

    def hints(self, actions: tuple[int, int]) -> Hints:
        planes = [plane for plane, _ in self._pieces.get(actions, ())]
        # Short sums are more likely the conditions of other rules.
        planes = [plane for plane in planes if len(plane) > 2] or planes
        weighed = Counter(column for plane in planes for column in plane)
        numbers = [column for column, _ in weighed.most_common(_CURVE_COLUMNS)]
        paths = {feature.path for feature, column in self._columns.items() if column in numbers}
        # A null or a category often adds a constant to a score, or rules an action out.
        flags = [
            column
            for (path, measure, _), column in self._columns.items()
            if measure == "text" or (measure == "type" and any(inner[: len(path)] == path for inner in paths))
        ]
        anchors = self._anchors.get(actions, [])[-_ANCHORS:]
        return Hints(numbers, flags, likely_bends(self._bends, numbers, _CURVE_BENDS), anchors)

    def _twins(self, bend: Bend) -> Iterator[Bend]:
        """The bend, and its like in each object that has the same fields: what holds for `left` may for `right`."""
        yield bend
        terms, level = bend
        features = list(self._columns)
        paths = [features[column].path for column, _ in terms]
        if len({path[:-1] for path in paths}) == 1:
            for parent in {feature.path[:-1] for feature in features if len(feature.path) == len(paths[0])}:
                columns = [self._columns.get(Feature((*parent, path[-1]), "number"), -1) for path in paths]
                if -1 not in columns:
                    yield tuple(zip(columns, (weight for _, weight in terms), strict=True)), level

    def _anchor(self, border: Border, paths: Iterable[Path]) -> Anchor:
        row = np.array(Encoder(list(self._columns)).encode(border.on), np.float64)
        numbers = [path for path in paths if isinstance(at(border.on, path), int | float)]
        weights = {self._columns[Feature(path, "number")]: border.weights.get(path, 0) for path in numbers}
        return Anchor(row, weights, self._columns[Feature(border.along, "number")], border.rising)


def _parallel(one: Plane, other: Plane) -> bool:
    return one.keys() == other.keys() and all(abs(one[key] - other[key]) <= 1e-6 * abs(one[key]) for key in one)
