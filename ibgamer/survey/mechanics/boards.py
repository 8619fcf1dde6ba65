"""Finds a board: like objects that stand on a lattice."""

from dataclasses import dataclass

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats

_LEAST_LINES = 3
_LEAST_FILLED = 0.6
_MOMENTS = 8


@dataclass(frozen=True)
class Board:
    """A grid whose first cell has its centre at `origin`. `kinds` are those that fill its cells."""

    origin: tuple[float, float]
    cell: tuple[float, float]
    columns: int
    rows: int
    kinds: list[int]


def find_board(seen: Experience) -> Board | None:
    """The one with the most cells, if any."""
    boards = []
    for tick in np.linspace(0, seen.ticks - 1, _MOMENTS).astype(int):
        rows = np.flatnonzero((seen.tick == tick) & (seen.w > 0))
        sizes, groups = np.unique(np.round([seen.w[rows], seen.h[rows]]).T, axis=0, return_inverse=True)
        for group, (w, h) in enumerate(sizes):
            alike = rows[groups == group]
            across, down = _lines(seen.x[alike], w), _lines(seen.y[alike], h)
            filled = len(np.unique(np.round([seen.x[alike], seen.y[alike]]).T, axis=0))
            if across and down and filled >= _LEAST_FILLED * across[2] * down[2]:
                origin, cell, _ = zip(across, down, strict=True)
                boards.append(Board(origin, cell, across[2], down[2], np.unique(seen.kind[alike]).tolist()))
    return max(boards, key=lambda board: board.columns * board.rows, default=None)


def _lines(places: Floats, size: float) -> tuple[float, float, int] | None:
    """The first of evenly spaced places, their spacing and their count, if there is about one object's size to each."""
    places = np.unique(np.round(places))
    if len(places) < _LEAST_LINES or not 0.8 * size <= (least := np.diff(places).min()) <= 2 * size:
        return None
    steps = np.round(np.diff(places) / least).sum()
    spacing = (places[-1] - places[0]) / steps
    cells = (places - places[0]) / spacing
    return (float(places[0]), float(spacing), int(steps) + 1) if np.abs(cells - cells.round()).max() < 0.1 else None
