"""The shortest known way to each block of code and each feature of the state, to explore on from the rare ones.

This is Go-Explore's archive. Since an episode replays exactly, its seed and inputs stand in for a saved state.
"""

import random
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ibgamer.fuzzing.inputs import Inputs
from ibgamer.fuzzing.states import Feature

_MAX_VALUES_OF_A_PATH = 64
_MAX_PATHS = 500


@dataclass(frozen=True)
class Route:
    """The first `ticks` of an episode's inputs."""

    seed: int
    inputs: Inputs
    ticks: int


@dataclass
class _Cell:
    route: Route
    last_episode: int
    visits: int = 1


class Archive:
    def __init__(self) -> None:
        self._cells: dict[Hashable, _Cell] = {}
        self._values_of = Counter[str]()

    def __bool__(self) -> bool:
        return bool(self._cells)

    def add(self, episode: int, route: Route, blocks: Iterable[Hashable], features: Iterable[Feature]) -> None:
        """`route` led to these. An episode counts as one visit, however long it stayed."""
        for key in (*blocks, *filter(self._admit, features)):
            cell = self._cells.setdefault(key, _Cell(route, episode))
            cell.visits += cell.last_episode != episode
            cell.last_episode = episode
            if route.ticks < cell.route.ticks:
                cell.route = route

    def choose(self, rng: random.Random) -> Route:
        """The route to a cell that few episodes reached. Being chosen counts as a visit, in case it is not reached."""
        cells = list(self._cells.values())
        [cell] = rng.choices(cells, [cell.visits**-2 for cell in cells])
        cell.visits += 1
        return cell.route

    def _admit(self, feature: Feature) -> bool:
        """Text or keys that are ever new would crowd out the rest."""
        path = feature[0]
        if feature in self._cells:
            return True
        if self._values_of[path] >= _MAX_VALUES_OF_A_PATH or (
            path not in self._values_of and len(self._values_of) >= _MAX_PATHS
        ):
            return False
        self._values_of[path] += 1
        return True
