"""The cells: who owns each, who stands on it and where food grows."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from ibgamer.world.inhabitants import Point
from ibgamer.world.settings import WorldSettings

Grid = NDArray[np.int16]

NOBODY = -1
OUTSIDE = -2
INHABITANTS_PER_GROVE = 2.5
GROVE_RADIUS = 2
GROVE_LIFE_TURNS = 300
SPROUTS_AT_START = 5
SPROUT_PROBABILITY = 0.11
HOMES_COMPARED = 3


class Canvas:
    """The grids of land, inhabitants and food, each indexed [y, x]."""

    def __init__(self, settings: WorldSettings, rng: random.Random) -> None:
        self.size = settings.size
        self.owner: Grid = np.full((self.size, self.size), NOBODY, np.int16)
        self.occupant: Grid = self.owner.copy()
        self.food: Grid = np.zeros_like(self.owner)
        self._rng = rng
        self._groves = [self.random_cell() for _ in range(math.ceil(settings.population / INHABITANTS_PER_GROVE))]
        for grove in self._groves * SPROUTS_AT_START:
            self._sprout(grove)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.size and 0 <= y < self.size

    def random_cell(self) -> Point:
        return self._below(self.size), self._below(self.size)

    def vacant_cell(self) -> Point:
        """A cell that nobody stands on: of a few, the one with the most room around it."""
        places: list[Point] = []
        while len(places) < HOMES_COMPARED:
            x, y = self.random_cell()
            if self.occupant[y, x] == NOBODY:
                places.append((x, y))
        ys, xs = np.nonzero(self.occupant >= 0)
        return max(places, key=lambda at: int(np.min((xs - at[0]) ** 2 + (ys - at[1]) ** 2, initial=self.size**2)))

    def grow(self) -> None:
        """Groves sprout food, and now and then one moves, so that news of food is worth having."""
        for index, grove in enumerate(self._groves):
            if self._rng.random() < SPROUT_PROBABILITY:
                self._sprout(grove)
            if self._rng.random() < 1 / GROVE_LIFE_TURNS:
                self._groves[index] = self.random_cell()

    def _sprout(self, grove: Point) -> None:
        x, y = (middle - GROVE_RADIUS + self._below(2 * GROVE_RADIUS + 1) for middle in grove)
        if self.contains(x, y) and self.occupant[y, x] == NOBODY:
            self.food[y, x] = 1

    def _below(self, limit: int) -> int:
        # Of Random's methods, only random() is promised to stay the same across Python versions, as logs need.
        return int(self._rng.random() * limit)
