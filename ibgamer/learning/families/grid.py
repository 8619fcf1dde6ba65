"""Policies for a player that goes from cell to cell in four directions: mazes and snakes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ibgamer.learning.families.lookahead import possible_rewards
from ibgamer.learning.families.proposal import Proposal, field, param, write_policy
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics.experience import Floats
from ibgamer.survey.mechanics.understanding import Avatar, Understanding

_MAX_CELLS = 4096
_WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_LEAST_POINTS = 16
_ON_LATTICE, _FLOOR_SHARE = 0.75, 0.65
_WALL_CELLS, _LONG_SHARE, _MOVING_SHARE = 2, 0.05, 0.5
# A picture of a maze has hundreds of these, and following them would take most of a decision's time.
_STILL = ("reward", "solid")
_LEAST_STUCK_MS, _STUCK_SHARE = 700, 0.02


def propose(known: Understanding) -> Iterator[Proposal]:
    if not (avatar := known.avatar) or avatar.motion.falls or known.camera.any():
        return
    steps, lattice = _steps(known, avatar), _lattice(known, avatar)
    if not steps or not lattice:
        return
    grid = lattice | {"steps": steps} | _stuck(known, avatar, lattice)
    rewards = [avatar.roles.reward] if avatar.roles.reward else [[it] for it in possible_rewards(known, avatar)[:2]]
    is_picture = known.seen.name(avatar.path.player.kind).endswith((" patch", " speck"))
    for reward in rewards:
        if is_picture:
            yield from _picture_proposals(known, avatar, reward, grid)
        else:
            yield from (_proposal(known, roles, known.looks(roles), grid) for roles in _roles(avatar, reward, grid))


def _roles(avatar: Avatar, reward: list[int], grid: dict[str, Any]) -> Iterator[dict[str, list[int]]]:
    """First with all that moves as a danger, and then with only what was found to hurt."""
    seen, found, player = avatar.path.seen, avatar.roles, avatar.path.player.kind
    rest = [kind for kind in seen.rows if kind != player and not seen.is_number(kind) and kind not in reward]
    moving = [kind for kind in rest if seen.moving_share(kind) > 0.1 and not _trails(avatar, kind)]
    moving += [kind for kind in found.danger if kind not in moving and not _trails(avatar, kind)]
    # What fills most cells is the floor.
    most = _FLOOR_SHARE * grid["columns"] * grid["rows"]
    lasting = [kind for kind in rest if 0 < np.median(seen.counts(kind)) < most]
    still = [kind for kind in lasting if kind not in moving and _blocks(avatar, kind)]
    for danger in (moving, [kind for kind in moving if kind in found.danger]):
        yield {"player": [player], "reward": reward, "danger": danger, "solid": still}


def _picture_proposals(
    known: Understanding, avatar: Avatar, reward: list[int], grid: dict[str, Any]
) -> Iterator[Proposal]:
    """In a picture, walls have the colours of long patches. Any other patch is a danger while it moves."""
    seen, player = known.seen, avatar.path.player.kind
    long = np.maximum(seen.w, seen.h) > _WALL_CELLS * grid["cell"]
    patches = [kind for kind in seen.rows if kind not in (player, *reward) and seen.name(kind).endswith(" patch")]
    solid = [kind for kind in patches if long[seen.rows[kind]].mean() > _LONG_SHARE or _trails(avatar, kind)]
    others = [kind for kind in patches if kind not in solid]
    moving = [kind for kind in others if seen.moving_share(kind) > _MOVING_SHARE]
    roles = {"player": [player], "reward": reward, "danger": moving, "solid": solid}
    yield _proposal(known, roles, known.looks(roles | {"danger": others}, "danger"), grid, _STILL)
    roles = roles | {"danger": [kind for kind in moving if kind in avatar.roles.danger]}
    yield _proposal(known, roles, known.looks(roles), grid, _STILL)


def _stuck(known: Understanding, avatar: Avatar, lattice: dict[str, Any]) -> dict[str, int]:
    """After how long in one cell the player is stuck, if it ever is: a snake is not, since walls end its game."""
    rows = avatar.path.player.rows[avatar.path.in_play & (avatar.path.player.rows >= 0)]
    cells = np.round((np.column_stack([known.seen.x[rows], known.seen.y[rows]]) - lattice["origin"]) / lattice["cell"])
    stays_ms = known.tick_ms * np.diff(np.flatnonzero(np.r_[True, np.diff(cells, axis=0).any(axis=1), True]))
    stuck_ms = max(_LEAST_STUCK_MS, round(3 * np.median(stays_ms)))
    return {"stuckMs": stuck_ms} if np.mean(stays_ms > stuck_ms) > _STUCK_SHARE else {}


def _steps(known: Understanding, avatar: Avatar) -> dict[str, tuple[int, int]]:
    """For each direction, the action that had most often come last when the player went that way."""
    seen, path, names = known.seen, avatar.path, list(known.actions)
    if len(names) < 1 + len(_WAYS) or not all(path.player.responses[axis].influence for axis in "xy"):
        return {}
    along = np.nan_to_num(np.column_stack([path.next_vx, path.next_vy])) @ np.transpose(_WAYS)
    moved = seen.is_random & (along.max(axis=1) > 0)
    counts = np.zeros((len(_WAYS), len(names)))
    np.add.at(counts, (along.argmax(axis=1)[moved], seen.latest_action[moved]), 1)
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0) / max(1, counts.sum())
    ways, actions = linear_sum_assignment(((counts - expected) / np.sqrt(expected + 1))[:, 1:], maximize=True)
    return {names[action + 1]: _WAYS[way] for way, action in zip(ways, actions, strict=True)}


def _lattice(known: Understanding, avatar: Avatar) -> dict[str, Any] | None:
    """The widest lattice that the rewards stand on, or else the player."""
    seen, path = known.seen, avatar.path
    rows = [seen.rows[kind] for kind in avatar.roles.reward]
    for where in (*sorted(rows, key=len, reverse=True)[:1], path.player.rows[path.player.rows >= 0]):
        places = np.unique(np.column_stack([seen.x[where], seen.y[where]]), axis=0, return_counts=True)
        points, counts = places
        if len(points) < _LEAST_POINTS:
            continue
        # What only passes by is seen in many places, and seldom in each.
        often = (counts >= np.median(counts), counts >= np.median(np.repeat(counts, counts)) / 2)
        for cell in sorted({cell for kept in often for cell in _spacings(points[kept])}, reverse=True):
            if not min(path.size) / 2 <= cell <= 2.5 * max(path.size):
                continue
            phases = [np.average(np.exp(2j * np.pi * points[:, axis] / cell), weights=counts) for axis in (0, 1)]
            phase = np.angle(phases) / (2 * np.pi) * cell
            first, last = np.round((_extent(known, avatar) - phase) / cell)
            origin, (columns, lines) = (phase + first * cell).tolist(), (last - first + 1).astype(int).tolist()
            if np.abs(phases).min() > _ON_LATTICE and columns * lines <= _MAX_CELLS:
                wraps = [axis for axis, ticks in (("x", path.wraps_x), ("y", path.wraps_y)) if ticks.any()]
                return {"cell": float(cell), "origin": origin, "columns": columns, "rows": lines, "wraps": wraps}
    return None


def _spacings(points: Floats) -> list[float]:
    """The three commonest gaps between their columns and between their rows."""
    gaps = np.concatenate([np.diff(np.unique(points[:, axis])) for axis in (0, 1)])
    spacings, uses = np.unique(np.round(gaps, 1), return_counts=True)
    return list(spacings[np.argsort(-uses)[:3]])


def _extent(known: Understanding, avatar: Avatar) -> Floats:
    """The corners of where the rewards were, and the player before it moved on. A wall may lie unseen beyond."""
    seen, path = known.seen, avatar.path
    left = path.player.rows[(np.abs(path.next_vx) + np.abs(path.next_vy) > 0) | path.wraps]
    rows = np.concatenate([left, *(seen.rows[kind] for kind in avatar.roles.reward)])
    places = np.column_stack([seen.x[rows], seen.y[rows]]).clip(0, (seen.width, seen.height))
    return np.array([places.min(axis=0), places.max(axis=0)])


def _trails(avatar: Avatar, kind: int) -> bool:
    """Whether it is always at the player's side, as its tail is."""
    seen, path = avatar.path.seen, avatar.path
    rows = seen.rows[kind]
    return len(np.unique(seen.tick[rows[path.gaps[rows] < 0.1]])) > 0.8 * len(np.unique(seen.tick[rows]))


def _blocks(avatar: Avatar, kind: int) -> bool:
    """Whether the player's centre keeps out of it."""
    seen, path = avatar.path.seen, avatar.path
    rows = seen.rows[kind]
    inside = (np.abs(path.offsets[rows]) < np.column_stack([seen.w[rows], seen.h[rows]]) / 2).all(axis=1)
    entered = np.unique(seen.tick[rows[inside]])
    return bool((path.before_loss(4)[entered] < 0).sum() < seen.ticks / 50)


def _proposal(
    known: Understanding,
    roles: dict[str, list[int]],
    looks: dict[str, list[str]],
    grid: dict[str, Any],
    still: Sequence[str] = (),
) -> Proposal:
    params = {
        "lead_cells": param(0.3, 0, 0.49),
        "danger_speed": param(0.8, 0.2, 1.5),
        "danger_cells": param(3, 1, 8),
        "danger_weight": param(100, 0, 200),
        "room_cells": param(8, 1, 30) if roles["danger"] else param(40, 2, 150),
        "room_weight": param(30, 0, 100) if roles["danger"] else param(3, 0, 10),
        "turn_back_cost": param(1, 0, 8),
    }
    value = (
        "danger_weight * min({0}.dangerCells, danger_cells) + room_weight * min({0}.roomCells, room_cells)"
        " - {0}.rewardCells - turn_back_cost * {0}.turnsBack"
    )
    choices = {name: value.format(f"after{field(name)}") for name in grid["steps"]}
    why = "Of the open ways, take the shortest to a reward, unless a danger is near or it leads to little room."
    rules = [Rule(when="after", choose=choices, why=why)]
    policy = write_policy(known, "grid", looks, rules, params, still=still, grid=grid)
    return Proposal(policy, "grid", "It finds paths over a grid of cells, towards rewards and away from danger.", roles)
