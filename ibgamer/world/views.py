"""What each inhabitant sees. All are looked at in one pass over arrays, which is what keeps a crowd fast."""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ibgamer.world.canvas import NOBODY, OUTSIDE, Grid
from ibgamer.world.inhabitants import Inhabitant, Offer, Persona
from ibgamer.world.scene import Body, WorldScene
from ibgamer.world.settings import WorldSettings

FAR = np.float32(1e9)
# Above 1, a cell nearer home is worth the extra walk, so territories grow round rather than in strings.
PULL_OF_HOME = 2


class InhabitantView(NamedTuple):
    """One inhabitant's observation at the start of a turn. Rules read `state`; `view_text.describe` words it."""

    scene: WorldScene
    persona: Persona
    state: dict[str, Any]
    memory: tuple[tuple[int, str], ...]
    note: str
    heard: tuple[tuple[int, str], ...]
    offer: Offer | None

    @property
    def body(self) -> Body:
        return self.scene.bodies[self.persona.id]

    def around(self, grid: Grid) -> Grid:
        """The square of `grid` that is in sight, with OUTSIDE past the edge."""
        radius, (x, y, *_) = self.scene.settings.radius, self.body
        top, left = max(y - radius, 0), max(x - radius, 0)
        part = grid[top : y + radius + 1, left : x + radius + 1]
        square = np.full((2 * radius + 1, 2 * radius + 1), OUTSIDE, np.int16)
        square[top - y + radius :, left - x + radius :][: len(part), : part.shape[1]] = part
        return square

    def neighbours(self) -> list[int]:
        occupants = self.around(self.scene.occupant)
        return [other for other in occupants[occupants >= 0].tolist() if other != self.persona.id]


class Vision:
    """Computes every inhabitant's view."""

    def __init__(self, settings: WorldSettings) -> None:
        self._radius = radius = settings.radius
        span = range(-radius, radius + 1)
        offsets = sorted(((dx, dy) for dy in span for dx in span), key=lambda step: abs(step[0]) + abs(step[1]))
        self._places = [_place(dx, dy) for dx, dy in offsets]
        self._dx, self._dy = np.array(offsets, np.float32).T.copy()
        self._steps = abs(self._dx) + abs(self._dy)
        self._bordered = np.full((settings.size + 2 * radius,) * 2, OUTSIDE, np.int16)
        self._shifts = np.array([(dy + radius) * len(self._bordered) + dx + radius for dx, dy in offsets])

    def views(self, scene: WorldScene, living: Sequence[Inhabitant], rng: random.Random) -> dict[int, InhabitantView]:
        """Look around for everyone. Each also notes where it sees food, and forgets a place that has none left."""
        if not living:
            return {}
        rows = np.array([(one.persona.id, one.x, one.y, *one.persona.home) for one in living])
        me, x, y, home_x, home_y = rows.T[:, :, None]
        cells = y * len(self._bordered) + x + self._shifts
        owner, occupant, food = (self._gather(grid, cells) for grid in (scene.owner, scene.occupant, scene.food))
        east, south = (x - home_x).astype(np.float32) + self._dx, (y - home_y).astype(np.float32) + self._dy
        effort = self._steps + PULL_OF_HOME * np.sqrt(east * east + south * south)
        occupant[:, 0] = NOBODY
        open_ground = occupant == NOBODY
        found = zip(
            living,
            owner[:, 0].tolist(),
            self._best(food > 0, self._steps),
            self._best(occupant >= 0, self._steps),
            self._best((owner == NOBODY) & open_ground, effort),
            self._best((owner >= 0) & (owner != me) & open_ground, effort),
            strict=True,
        )
        views = {}
        for one, underfoot, meal, other, free, rival in found:
            self._remember_food(one, meal)
            persona, known, offer = one.persona, one.known_food, one.offer
            home = _place(persona.home[0] - one.x, persona.home[1] - one.y)
            state = {
                "turn": scene.turn,
                "x": one.x,
                "y": one.y,
                "energy": one.energy,
                "land": one.land,
                "boldness": persona.personality.boldness,
                "sociability": persona.personality.sociability,
                "luck": rng.random(),
                "here": "mine" if underfoot == persona.id else "free" if underfoot == NOBODY else "rival",
                "bumped": one.bumped,
                "quiet_for": scene.turn - one.last_spoke,
                "food": meal,
                "free": free and _from_home(free, home),
                "rival": rival and _from_home(rival, home),
                "neighbour": other and _neighbour(scene, one, other),
                "home": home,
                "horizon": _place(one.horizon[0] - one.x, one.horizon[1] - one.y),
                "known_food": known and _place(known[0] - one.x, known[1] - one.y),
                "heard": one.heard[-1][1] if one.heard else None,
                "offer": offer and {"selling": offer.kind == "sell", "cells": offer.cells, "price": offer.price},
            }
            views[persona.id] = InhabitantView(scene, persona, state, tuple(one.memory), one.note, one.heard, offer)
        return views

    def _gather(self, grid: Grid, cells: NDArray[np.intp]) -> Grid:
        self._bordered[self._radius : -self._radius, self._radius : -self._radius] = grid
        return self._bordered.take(cells)

    def _best(self, wanted: NDArray[np.bool_], cost: NDArray[np.floating]) -> list[dict[str, int] | None]:
        """For each inhabitant, the wanted cell in sight with the lowest cost."""
        cheapest = np.where(wanted, cost, FAR).argmin(axis=1)
        exists = wanted[np.arange(len(wanted)), cheapest]
        return [
            self._places[index] if seen else None
            for index, seen in zip(cheapest.tolist(), exists.tolist(), strict=True)
        ]

    def _remember_food(self, one: Inhabitant, food: dict[str, int] | None) -> None:
        known = one.known_food
        if food:
            one.known_food = one.x + food["dx"], one.y + food["dy"]
        elif known and abs(known[0] - one.x) + abs(known[1] - one.y) <= 1:
            one.known_food = None


def _place(dx: int, dy: int) -> dict[str, int]:
    return {"dx": dx, "dy": dy, "distance": abs(dx) + abs(dy)}


def _from_home(place: dict[str, int], home: dict[str, int]) -> dict[str, float]:
    dx, dy = place["dx"] - home["dx"], place["dy"] - home["dy"]
    return {**place, "from_home": math.sqrt(dx * dx + dy * dy)}


def _neighbour(scene: WorldScene, one: Inhabitant, place: dict[str, int]) -> dict[str, Any]:
    x, y = one.x + place["dx"], one.y + place["dy"]
    other = scene.occupant.item(y, x)
    body, trespassing = scene.bodies[other], scene.owner.item(y, x) == one.persona.id
    return {**place, "id": other, "energy": body.energy, "land": body.land, "trespassing": trespassing}
