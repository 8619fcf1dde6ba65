"""Finds a board, which is like objects on a lattice, or a well, in which such objects pile up."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints

_LEAST_LINES = 3
_LEAST_FILLED = 0.6
_MOMENTS = 8
_WELL_COLUMNS, _LEAST_WELL_ROWS = range(4, 31), 8
_MOST_IN_A_PIECE, _MOST_UNSEEN_COLUMNS = 5, 4
_OFF_CENTRE = 0.3


@dataclass(frozen=True)
class Board:
    """A grid whose first cell has its centre at `origin`. `kinds` are those that fill its cells."""

    origin: tuple[float, float]
    cell: tuple[float, float]
    columns: int
    rows: int
    kinds: list[int]

    def places(self, seen: Experience, rows: Ints) -> tuple[Ints, Floats]:
        """Those of these rows that are on the board, and the column and row of each."""
        places = (np.column_stack([seen.x[rows], seen.y[rows]]) - self.origin) / self.cell
        on = ((places > -0.5) & (places < np.array([self.columns, self.rows]) - 0.5)).all(axis=1)
        return rows[on], places[on]

    def pieces(self, seen: Experience) -> list[int]:
        """The kinds that are in the middle of now some cells and now others. The cells' own tiles are not."""
        found = []
        for kind, rows in seen.rows.items():
            rows, places = self.places(seen, rows)
            centred = np.abs(places - places.round()).max(axis=1, initial=0) < _OFF_CENTRE
            cells = len(np.unique(places[centred].round(), axis=0))
            if not cells or centred.mean() < 0.5 or cells <= np.bincount(seen.tick[rows[centred]]).min():
                continue
            if seen.is_text(kind) or 0.35 < np.median(seen.w[rows]) / self.cell[0] < 1.2:
                found.append(kind)
        return found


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


def find_well(seen: Experience) -> Board | None:
    """A lattice of squares that gather at its foot. Its `kinds` are the blocks, without any walls or empty cells."""
    squares = (seen.w > 0) & (np.abs(seen.w - seen.h) <= seen.w / 20)
    kinds = [kind for kind, rows in seen.rows.items() if squares[rows].any() and not seen.is_text(kind)]
    kinds = [kind for kind in kinds if seen.counts(kind)[seen.ends[:-1] + 1].min(initial=99) <= 2 * _MOST_IN_A_PIECE]
    piling = [kind for kind in kinds if np.ptp(seen.counts(kind)) >= _MOST_IN_A_PIECE - 1]
    if not len(rows := np.flatnonzero(squares & np.isin(seen.kind, piling))):
        return None
    size = _commonest(seen.w[rows])
    rows = rows[seen.w[rows] == size]
    steps = np.diff(np.unique(seen.y[rows]))
    if not len(steps := steps[(steps > 0.95 * size) & (steps < 1.35 * size)]):
        return None
    cell, floor = float(np.median(steps)), float(np.quantile(seen.y[rows], 0.99, method="lower"))
    depths, middle = (floor - seen.y) / cell, _commonest(seen.x[rows[seen.y[rows] == floor]])
    blocks = np.isin(seen.kind, kinds) & (np.abs(seen.h - size) <= size / 20) & (np.abs(depths - depths.round()) < 0.1)
    low = blocks & (depths < depths[rows].max() / 2) & (depths > -0.5)
    # A preview stands apart from the well, and high up.
    piled = np.flatnonzero(low & np.isin(seen.kind, piling))
    ends = [(seen.x[piled] + side * (seen.w[piled] - size) / 2 - middle) / cell for side in (-1, 1)]
    used = set(np.round(ends).astype(int).ravel().tolist())
    left, right = (
        next(at for at in range(0, 99 * way, way) if at + way not in used or abs(at) > 40) for way in (-1, 1)
    )
    inside = blocks & (seen.x > middle + (left - 0.5) * cell) & (seen.x < middle + (right + 0.5) * cell)
    height = round(depths[inside].max()) + 1
    if right - left + 1 not in _WELL_COLUMNS or height < max(_LEAST_WELL_ROWS, right - left):
        return None
    if np.mean(depths[inside & np.isin(seen.kind, piling)] < height / 2) < 0.55:
        return None
    origin = middle + left * cell, floor - (height - 1) * cell
    return Board(origin, (cell, cell), right - left + 1, height, np.unique(seen.kind[low & inside]).tolist())


def widened(seen: Experience, well: Board) -> Board | None:
    """The well out to the nearest frame around it, or to the screen's sides. Play may never fill a side column."""
    cell, (x, y) = well.cell[0], well.origin
    left, right, bottom = x - cell / 2, x + (well.columns - 0.5) * cell, y + (well.rows - 1) * cell
    around = (seen.tick == 0) & (seen.h > _LEAST_WELL_ROWS * cell) & (seen.y + seen.h / 2 > bottom)
    sides = [(0, seen.width), *zip((seen.x - seen.w / 2)[around], (seen.x + seen.w / 2)[around], strict=True)]
    spare = [(math.floor((left - low) / cell + 0.3), math.floor((high - right) / cell + 0.3)) for low, high in sides]
    before, after = min((it for it in spare if min(it) >= 0), key=sum, default=(0, 0))
    if not 0 < before + after <= _MOST_UNSEEN_COLUMNS or well.columns + before + after not in _WELL_COLUMNS:
        return None
    return replace(well, origin=(x - before * cell, y), columns=well.columns + before + after)


def _commonest(values: Floats) -> float:
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[counts.argmax()])
