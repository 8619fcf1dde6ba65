"""Finds the teacher's decision boundaries, by asking it about states that differ in a number or two.

Near one point, a boundary between two actions is a plane: a weighted sum of features passes a level. Where the rules
are linear that plane is exact everywhere, so a tree that splits on it need not guess between samples.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ibgamer.distilling.states import at, is_number, with_value
from ibgamer.policy.encoding import Path

Teacher = Callable[[Any], int]

# All in units of a feature's usual spread.
_DISTANCES = (0.004, 0.06, 0.4, 2.5)
_NUDGE = 1e-3
_EPSILON = 1e-9
_BRACKETS = (4e-3, 0.06, 1.0)
_PRECISION = 1e-12
_REMEMBERED_WEIGHTS = 4


@dataclass(frozen=True)
class Boundary:
    """A flat piece of the boundary between two actions: the weighted sum of the numbers at paths equals `level`.

    The state `on` lies on it. The sum grows towards the second action if `rising`, and has weight 1 at `along`.
    """

    actions: tuple[int, int]
    weights: dict[Path, float]
    level: float
    on: Any
    along: Path
    rising: bool


@dataclass(frozen=True)
class _Line:
    """A line search on the number at `path`. The teacher chooses `action` until it is far enough `outward`."""

    teacher: Teacher
    path: Path
    outward: float
    action: int

    def ask(self, state: Any, value: float) -> int:
        return self.teacher(with_value(state, self.path, value))

    def bisect(self, state: Any, inside: float, outside: float) -> float:
        while abs(outside - inside) > _PRECISION * max(abs(self.outward), abs(inside) / 100):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if self.ask(state, middle) == self.action else (inside, middle)
        return (inside + outside) / 2

    def turns(self, state: Any, near: float, within: float, beyond: int) -> bool:
        """Whether the action turns into `beyond` that close to `near`."""
        step = within * self.outward
        return self.ask(state, near - step) == self.action and self.ask(state, near + step) == beyond


class BoundaryFinder:
    """Finds boundaries near states. `spreads` has the paths that it may change, each with its usual spread."""

    def __init__(self, teacher: Teacher, rng: random.Random) -> None:
        self.spreads: dict[Path, float] = {}
        self._teacher, self._rng = teacher, rng
        self._weights: dict[tuple[Path, Path], list[float]] = {}

    def boundary_near(self, state: Any) -> Boundary | None:
        """One of the nearest boundaries, if changing a single number crosses any."""
        paths = [path for path in self.spreads if is_number(at(state, path))]
        self._rng.shuffle(paths)
        action = self._teacher(state)
        for reach in _DISTANCES:
            for path in paths:
                for sign in self._rng.sample((-1, 1), 2):
                    line, here = _Line(self._teacher, path, sign * self.spreads[path], action), at(state, path)
                    if line.ask(state, far := here + reach * line.outward) != action:
                        return self._plane_through(line, state, line.bisect(state, here, far))
        return None

    def _plane_through(self, line: _Line, state: Any, crossing: float) -> Boundary:
        beyond = line.ask(state, crossing + _EPSILON * line.outward)
        weights, level = {line.path: 1.0}, crossing
        for path in self.spreads:
            value = at(state, path)
            is_other = path != line.path and isinstance(value, int | float)
            if is_other and (weight := self._weight_of(line, state, crossing, beyond, path)):
                weights[path] = weight
                level += weight * value
        actions, on = (min(line.action, beyond), max(line.action, beyond)), with_value(state, line.path, crossing)
        return Boundary(actions, weights, level, on, line.path, (line.outward > 0) == (beyond > line.action))

    def _weight_of(self, line: _Line, state: Any, crossing: float, beyond: int, path: Path) -> float:
        """How far the number or boolean at `path` moves the crossing. Checking a weight is quicker than finding it."""
        value, nudge = at(state, path), _NUDGE * self.spreads[path]
        known = self._weights.setdefault((line.path, path), [])
        for other in [not value] if isinstance(value, bool) else [value + nudge, value - nudge]:
            moved, step = with_value(state, path, other), other - value
            for weight in (0.0, *known) if step else (0.0,):
                if line.turns(moved, crossing - weight * step, _EPSILON, beyond):
                    return weight
            for bracket in _BRACKETS if step else ():
                if line.turns(moved, crossing, bracket, beyond):
                    reach = bracket * line.outward
                    weight = float((crossing - line.bisect(moved, crossing - reach, crossing + reach)) / step)
                    known[:] = [weight, *known][:_REMEMBERED_WEIGHTS]
                    return weight
        return 0.0
