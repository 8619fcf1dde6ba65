"""All the boundaries found so far, as what a tree may split on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ibgamer.distilling.boundaries import Boundary
from ibgamer.distilling.hinges import BoundaryPoint, Floats, Hinge, hinges_between, likely_hinges
from ibgamer.distilling.states import at
from ibgamer.distilling.trees import CurveInputs, PairTree, SplitAxes
from ibgamer.policy.encoding import Encoder, Feature, Path

MAX_SUMS = 120

_FEW_VALUES = 8
_COMPARED_PIECES = 150
_ANCHORS = 50
_CURVE_COLUMNS = 16
_CURVE_HINGES = 30
# A tie lies between two levels this close to a boundary, in units of the sum's spread.
_TIE = 1e-7

Plane = dict[int, float]


class SplitCandidates:
    """The features, weighted sums and hinges that are known to matter, with their levels."""

    def __init__(self) -> None:
        self._columns: dict[Feature, int] = {}
        self._levels: dict[int, set[float]] = {}
        self._sums: list[tuple[Plane, set[float]]] = []
        self._pieces: dict[tuple[int, int], list[tuple[Plane, float]]] = {}
        self._anchors: dict[tuple[int, int], list[BoundaryPoint]] = {}
        self._hinges: Counter[Hinge] = Counter()

    def add_features(self, features: Sequence[Feature], rows: Floats) -> None:
        """Take in the features. One with few values may be split between any two."""
        self._columns = {feature: column for column, feature in enumerate(features)}
        for column, feature in enumerate(features):
            values = np.unique(rows[:, column])
            levels = self._levels.setdefault(column, set() if feature.measure == "number" else {0.5})
            if len(values) <= _FEW_VALUES:
                levels.update((values[1:] + values[:-1]) / 2)

    def add_boundary(self, boundary: Boundary, spreads: dict[Path, float]) -> bool:
        """Take in a boundary, and say whether it is new. Those that differ only in their level share one sum."""
        terms = sorted((self._columns[Feature(path, "number")], weight) for path, weight in boundary.weights.items())
        unit = terms[0][1]
        plane, level = {column: weight / unit for column, weight in terms}, boundary.level / unit
        tie = _TIE * sum(abs(weight / unit) * spreads[path] for path, weight in boundary.weights.items())
        if len(plane) == 1:
            levels = self._levels[terms[0][0]]
        elif not (levels := next((levels for known, levels in self._sums if _parallel(known, plane)), set())):
            self._sums.append((plane, levels))
        if any(abs(known - level) < 2 * tie for known in levels):
            return False
        levels |= {level - tie, level + tie}
        pieces = self._pieces.setdefault(boundary.actions, [])
        hinges = hinges_between(plane, level, pieces[-_COMPARED_PIECES:])
        self._hinges.update(sorted({twin for hinge in set(hinges) for twin in self._symmetric(hinge)}))
        pieces.append((plane, level))
        if len(plane) > 2:
            self._anchors.setdefault(boundary.actions, []).append(self._anchor(boundary, spreads))
        return True

    def prune(self, trees: Iterable[PairTree]) -> None:
        """Drops the least used sums. A curved boundary has another at every point."""
        used = Counter(tuple(column[column != 0]) for tree in trees for column in tree.weights.T)
        self._sums.sort(key=lambda each: used[tuple(each[0].values())])
        del self._sums[:-MAX_SUMS]

    def axes(self, rows: Floats) -> SplitAxes:
        varying = np.flatnonzero(np.ptp(rows, axis=0)).tolist() or [0]
        sums = [*(({column: 1.0}, self._levels[column]) for column in varying), *self._sums]
        weights = np.zeros((rows.shape[1], len(sums)))
        for axis, (plane, _) in enumerate(sums):
            weights[list(plane), axis] = list(plane.values())
        return SplitAxes(weights, [np.array(sorted(levels)) for _, levels in sums])

    def hints(self, actions: tuple[int, int]) -> CurveInputs:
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
        return CurveInputs(numbers, flags, likely_hinges(self._hinges, numbers, _CURVE_HINGES), anchors)

    def _symmetric(self, hinge: Hinge) -> Iterator[Hinge]:
        """The hinge, and its like in each object that has the same fields: what holds for `left` may for `right`."""
        yield hinge
        terms, level = hinge
        features = list(self._columns)
        paths = [features[column].path for column, _ in terms]
        if len({path[:-1] for path in paths}) == 1:
            for parent in {feature.path[:-1] for feature in features if len(feature.path) == len(paths[0])}:
                columns = [self._columns.get(Feature((*parent, path[-1]), "number"), -1) for path in paths]
                if -1 not in columns:
                    yield tuple(zip(columns, (weight for _, weight in terms), strict=True)), level

    def _anchor(self, boundary: Boundary, paths: Iterable[Path]) -> BoundaryPoint:
        row = np.array(Encoder(list(self._columns)).encode(boundary.on), np.float64)
        numbers = [path for path in paths if isinstance(at(boundary.on, path), int | float)]
        weights = {self._columns[Feature(path, "number")]: boundary.weights.get(path, 0) for path in numbers}
        return BoundaryPoint(row, weights, self._columns[Feature(boundary.along, "number")], boundary.rising)


def _parallel(one: Plane, other: Plane) -> bool:
    return one.keys() == other.keys() and all(abs(one[key] - other[key]) <= 1e-6 * abs(one[key]) for key in one)
