"""Finds what the actions move: the player, and the landmarks of a world that scrolls with it."""

from dataclasses import dataclass

import numpy as np

from ibgamer.survey.mechanics.experience import Experience, Floats, Ints, pick
from ibgamer.survey.mechanics.influence import LEAST_TICKS, Influence, Response
from ibgamer.survey.mechanics.picking import Pick, picks

# The share of an object's coming motion that the actions must explain.
LEAST_INFLUENCE = 0.02
_CAMERA_INFLUENCE = 0.04
_JUMP = 0.2
_MOST_AT_ONCE = 8
# A plainer way to pick the player wins a near tie.
_AS_GOOD = 0.9
_MOST_KINDS = 60
_LEAST_LANDMARKS = 3


@dataclass(frozen=True)
class Player:
    """A kind that the actions move. `rows` has its row at each tick, picked in that `way`.

    `responses` are of "x", "y" and "angle"."""

    kind: int
    rows: Ints
    responses: dict[str, Response]
    follows_pointer: bool
    way: Pick

    def controls(self, coordinate: str) -> bool:
        strongest = max(it.influence for it in self.responses.values())
        return self.responses[coordinate].influence >= max(LEAST_INFLUENCE, strongest / 10)


def common_kinds(seen: Experience) -> list[int]:
    """The kinds that are there at the most ticks, the commonest first."""
    presence = {kind: len(np.unique(seen.tick[rows])) for kind, rows in seen.rows.items() if len(rows) >= LEAST_TICKS}
    return sorted(presence, key=lambda kind: -presence[kind])[:_MOST_KINDS]


def find_camera(seen: Experience, actions: int) -> tuple[Floats, list[int]]:
    """Where the camera is at each tick, and the kinds by which that is known if the raw input does not say."""
    if seen.camera.any():
        return seen.camera, []
    shifts = {kind: _shift(seen, kind) for kind in common_kinds(seen) if not seen.is_number(kind)}
    influence, groups = Influence(seen, actions), []

    def is_moved(shift: Floats) -> bool:
        return max(influence.on(it).influence for it in shift.T) > _CAMERA_INFLUENCE

    for reference, shift in shifts.items():
        moving = np.abs(shift).sum(axis=1) > 0
        if seen.is_backdrop(reference) or not is_moved(shift):
            continue
        if alike := [kind for kind in shifts if _share_alike(shifts[kind][moving], shift[moving]) > 0.9]:
            rows = np.concatenate([seen.rows[kind] for kind in alike])
            counts = np.bincount(seen.tick[rows], minlength=seen.ticks)
            # The parts of a player move together too, but stay close. Its shots and its copy across an edge are few.
            if (
                _spread(seen, rows) > 0.3
                and np.mean(counts >= _LEAST_LANDMARKS) > 0.7
                and is_moved(_medians(seen, rows))
            ):
                groups.append((len(alike), len(rows), alike))
    if not groups:
        return seen.camera, []
    # The far clouds scroll too, but the ground has the most kinds of thing on it.
    landmarks = max(groups)[-1]
    steps = -np.nan_to_num(_medians(seen, np.concatenate([seen.rows[kind] for kind in landmarks])))
    return np.cumsum(steps, axis=0) - steps, landmarks


def find_players(seen: Experience, camera: Floats, actions: int) -> list[Player]:
    """The kinds that may be the player, the likeliest first."""
    claims, influence = [], Influence(seen, actions)
    for kind in common_kinds(seen):
        counts = seen.counts(kind)
        if not seen.is_backdrop(kind) and np.mean(counts > 0) > 0.3 and np.median(counts[counts > 0]) <= _MOST_AT_ONCE:
            ways = [_claim(seen, camera, influence, kind, *each) for each in picks(seen, kind)]
            claims.append(next(it for it in ways if it[0] >= _AS_GOOD * max(claim for claim, _ in ways)))
    claims = sorted((it for it in claims if it[0]), key=lambda it: -it[0])
    # A player's parts move as it does, and the largest is its body.
    parts = [it for claim, it in claims if claim > claims[0][0] / 2 and _go_together(seen, it, claims[0][1])]
    body = max(parts, key=lambda it: _area(seen, it.rows), default=None)
    return sorted((player for _, player in claims), key=lambda it: it is not body)


def _claim(
    seen: Experience, camera: Floats, influence: Influence, kind: int, way: Pick, rows: Ints
) -> tuple[float, Player]:
    """How likely these rows are to be the player's, on a scale of its own, where 0 is not at all."""
    boxes = np.column_stack([pick(it, rows) for it in (seen.x, seen.y, seen.w, seen.h, seen.angle)])
    changes, size = seen.later(boxes, 1) - boxes, np.array([seen.width, seen.height])
    # A box that grows at one side moves its centre, and goes nowhere.
    growth = np.abs(changes[:, 2:4]) / 2
    steps = np.where(np.abs(np.abs(changes[:, :2]) - growth) < np.minimum(growth, 0.1), 0, changes[:, :2])
    steps[np.abs(steps).max(axis=1) > max(_JUMP * size.max(), 1.5)] = np.nan
    steps += seen.later(camera, 1) - camera
    responses = {name: influence.on(steps[:, axis]) for axis, name in enumerate("xy")}
    responses["angle"] = influence.on((changes[:, 4] + 180) % 360 - 180)
    place = boxes[:, :2] / size
    pull = max(influence.pull(place[:, axis], axis) for axis in (0, 1))
    player = Player(kind, rows, responses, pull > 0.15, way)
    moved = responses["x"].influence + responses["y"].influence + responses["angle"].influence / 2 + pull
    if moved < LEAST_INFLUENCE * (2 if way.which else 1):
        return 0, player
    # What is fixed to the screen crosses the world with the camera, as the player does.
    central = 1 - np.nanmedian(np.abs(place - 0.5).max(axis=1)).clip(0, 0.5) if camera.any() else 1
    is_display = seen.is_number(kind) or (seen.is_text(kind) and "#" in seen.name(kind))
    weight = 0.2 if is_display else (_area(seen, rows) / size.prod() + 1e-6) ** 0.05
    at_once = len(way.candidates(seen, seen.rows[kind])) / np.sum(rows >= 0)
    return float(moved * central * weight * np.mean(rows >= 0) / at_once**0.3), player


def _area(seen: Experience, rows: Ints) -> float:
    return float(np.nanmedian(pick(seen.w, rows) * pick(seen.h, rows)))


def _go_together(seen: Experience, one: Player, other: Player) -> bool:
    """Whether their boxes nearly always meet."""
    apart = [
        np.abs(pick(place, one.rows) - pick(place, other.rows)) / (pick(size, one.rows) + pick(size, other.rows) + 1e-9)
        for place, size in ((seen.x, seen.w), (seen.y, seen.h))
    ]
    return bool(np.mean(np.max(apart, axis=0)[other.rows >= 0] < 0.75) > 0.9) and not seen.is_number(one.kind)


def _shift(seen: Experience, kind: int) -> Floats:
    return _medians(seen, seen.rows[kind])


def _medians(seen: Experience, rows: Ints) -> Floats:
    """The median step of these objects at each tick, or NaN."""
    rows = rows[seen.next[rows] >= 0]
    medians = np.full((seen.ticks, 2), np.nan)
    for axis in (0, 1):
        ordered = rows[np.lexsort((seen.steps[rows, axis], seen.tick[rows]))]
        ticks, starts, counts = np.unique(seen.tick[ordered], return_index=True, return_counts=True)
        medians[ticks, axis] = seen.steps[ordered[starts + counts // 2], axis]
    return medians


def _share_alike(steps: Floats, others: Floats) -> float:
    both = np.isfinite(steps[:, 0])
    near = np.abs(steps[both] - others[both]).sum(axis=1) <= 0.2 + np.abs(others[both]).sum(axis=1) / 4
    return float(near.mean()) if both.sum() >= LEAST_TICKS / 3 else 0


def _spread(seen: Experience, rows: Ints) -> float:
    """How much of the screen these objects usually span."""
    spans = []
    for places, size in ((seen.x, seen.width), (seen.y, seen.height)):
        high, low = np.full(seen.ticks, -np.inf), np.full(seen.ticks, np.inf)
        np.maximum.at(high, seen.tick[rows], places[rows])
        np.minimum.at(low, seen.tick[rows], places[rows])
        spans.append(np.median((high - low)[high >= low]) / size)
    return float(max(spans))
