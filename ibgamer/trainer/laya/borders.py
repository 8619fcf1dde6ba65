"""Finds where the teacher's action changes, by asking it about states that differ in a number or two.

Near one point, a border between two actions is a plane: a weighted sum of features passes a level. Where the rules
are linear that plane is exact everywhere, so a tree that splits on it need not guess between samples.
"""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ibgamer.engines.laya.features import Path
from ibgamer.trainer.laya.states import at, is_number, with_value

Teacher = Callable[[Any], int]

# All in units of a feature's usual spread.
_REACHES = (0.004, 0.03, 0.15, 0.6, 2.5)
_TILT = 1e-3
_BRACKETS = (1e-8, 4e-3, 0.06, 1.0)
_PRECISION = 1e-12


@dataclass(frozen=True)
class Border:
    """The weighted sum of the numbers at these paths equals `level`."""

    weights: dict[Path, float]
    level: float


def find_border(teacher: Teacher, state: Any, spreads: Mapping[Path, float], chance: random.Random) -> Border | None:
    """One of the borders nearest to `state`, if changing a single number crosses any."""
    paths = [path for path in spreads if is_number(at(state, path))]
    chance.shuffle(paths)
    action = teacher(state)
    for reach in _REACHES:
        for path in paths:
            for sign in chance.sample((-1, 1), 2):
                far = at(state, path) + sign * reach * spreads[path]
                if teacher(with_value(state, path, far)) != action:
                    line = _Line(teacher, path, sign * spreads[path], action)
                    return _tilted(line, state, line.bisect(state, at(state, path), far), paths, spreads)
    return None


@dataclass(frozen=True)
class _Line:
    """Changes the number at `path`. The teacher chooses `action` until it has moved far enough along `outward`."""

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

    def crossing(self, state: Any, near: float, beyond: int) -> float | None:
        """Where the action turns into `beyond`, if it does so around `near`."""
        for bracket in _BRACKETS:
            inside, outside = near - bracket * self.outward, near + bracket * self.outward
            if self.ask(state, inside) == self.action and self.ask(state, outside) == beyond:
                return near if bracket == _BRACKETS[0] else self.bisect(state, inside, outside)
        return None


def _tilted(line: _Line, state: Any, crossing: float, paths: list[Path], spreads: Mapping[Path, float]) -> Border:
    """Each other number's weight is how far it moves the crossing."""
    beyond = line.ask(state, crossing + _BRACKETS[0] * line.outward)
    weights, level = {line.path: 1.0}, crossing
    for path in paths:
        for step in (_TILT * spreads[path], -_TILT * spreads[path]) if path != line.path else ():
            moved = line.crossing(with_value(state, path, at(state, path) + step), crossing, beyond)
            if moved is not None:
                if moved != crossing:
                    weights[path] = (crossing - moved) / step
                    level += weights[path] * at(state, path)
                break
    return Border(weights, level)
