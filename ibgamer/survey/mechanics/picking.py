"""Which of several objects with the same look is the player. page/helpers/v1/scene.js picks in the same ways."""

from dataclasses import dataclass

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints

_LEAST_DISPLAY_SHARE = 0.1
_MOST_DISPLAYS = 8
_LEAST_TWIN_SHARE = 0.3


@dataclass(frozen=True)
class Pick:
    """Takes the object that `which` names, or else the largest. Those at `displays` only count lives."""

    which: str | None = None
    displays: tuple[tuple[float, float], ...] = ()

    def candidates(self, seen: Experience, rows: Ints) -> Ints:
        for x, y in self.displays:
            rows = rows[np.hypot(seen.x[rows] - x, seen.y[rows] - y) >= 1]
        return rows

    def rows(self, seen: Experience, rows: Ints) -> Ints:
        """For each tick, the one of these rows that it takes, or -1."""
        rows = self.candidates(seen, rows)[::-1]
        rows = rows[np.argsort(_claims(seen, rows)[self.which or "largest"], kind="stable")]
        chosen = np.full(seen.ticks, -1)
        chosen[seen.tick[rows]] = rows
        return chosen

    def with_twins(self, seen: Experience, kind: int) -> Experience:
        """The same play, in which the kind's other objects are a kind of their own, and so are its displays."""
        rows = seen.rows[kind]
        candidates = self.candidates(seen, rows)
        twins = np.setdiff1d(candidates, self.rows(seen, rows)) if self.which else rows[:0]
        return seen.with_look("twin", twins).with_look("text display", np.setdiff1d(rows, candidates))


def picks(seen: Experience, kind: int) -> list[tuple[Pick, Ints]]:
    """The ways to pick one of the kind that differ in their rows, the plainest first."""
    rows, plain = seen.rows[kind], Pick(displays=_displays(seen, kind))
    counts = np.bincount(seen.tick[plain.candidates(seen, rows)], minlength=seen.ticks)
    if np.mean(counts > 1) < _LEAST_TWIN_SHARE:
        return [(plain, plain.rows(seen, rows))]
    found: dict[bytes, tuple[Pick, Ints]] = {}
    for which in _claims(seen, rows[:0]):
        chosen = (each := Pick(which, plain.displays)).rows(seen, rows)
        found.setdefault(chosen.tobytes(), (each, chosen))
    return list(found.values())


def _claims(seen: Experience, rows: Ints) -> dict[str, Floats | Ints]:
    x, y = seen.x[rows], seen.y[rows]
    order = {"first": -rows, "last": rows, "largest": seen.w[rows] * seen.h[rows]}
    return {**order, "left": -x, "right": x, "top": -y, "bottom": y}


def _displays(seen: Experience, kind: int) -> tuple[tuple[float, float], ...]:
    """Two or more places where the kind often is and never stirs, while another of it is about."""
    rows = seen.rows[kind]
    if seen.is_number(kind) or not 1 < seen.counts(kind).max() <= _MOST_DISPLAYS + 2:
        return ()
    places, at, counts = np.unique(seen.x[rows] + 1j * seen.y[rows], return_inverse=True, return_counts=True)
    stirs = (np.abs(seen.steps[rows]).sum(axis=1) > 0) | (np.abs(seen.change(seen.angle)[rows]) > 0)
    fixed = (counts > _LEAST_DISPLAY_SHARE * seen.ticks) & (np.bincount(at, stirs) <= counts / 1000)
    return tuple((it.real, it.imag) for it in places[fixed].tolist()) if 1 < fixed.sum() < len(fixed) else ()
