"""Policies for a player that goes from cell to cell in four directions: mazes and snakes."""

from collections.abc import Iterator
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


def propose(known: Understanding) -> Iterator[Proposal]:
    if not (avatar := known.avatar) or avatar.motion.falls or known.camera.any():
        return
    steps, lattice = _steps(known, avatar), _lattice(known, avatar)
    if not steps or not lattice:
        return
    seen, found, player = known.seen, avatar.roles, avatar.path.player.kind
    others = [kind for kind in seen.rows if kind != player and not seen.is_number(kind)]
    for reward in [found.reward] if found.reward else [[kind] for kind in possible_rewards(known, avatar)[:2]]:
        rest = [kind for kind in others if kind not in reward]
        moving = [kind for kind in rest if seen.moving_share(kind) > 0.1 and not _trails(avatar, kind)]
        moving += [kind for kind in found.danger if kind not in moving and not _trails(avatar, kind)]
        # What fills most cells is the floor.
        most = _FLOOR_SHARE * lattice["columns"] * lattice["rows"]
        lasting = [kind for kind in rest if 0 < np.median(seen.counts(kind)) < most]
        still = [kind for kind in lasting if kind not in moving and _blocks(avatar, kind)]
        for danger in (moving, [kind for kind in moving if kind in found.danger]):
            roles = {"player": [player], "reward": reward, "danger": danger, "solid": still}
            yield _proposal(known, roles, lattice | {"steps": steps})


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
        spacings = np.concatenate([np.diff(np.unique(points[counts >= np.median(counts), axis])) for axis in (0, 1)])
        cells, uses = np.unique(np.round(spacings, 1), return_counts=True)
        for cell in sorted(cells[np.argsort(-uses)[:3]], reverse=True):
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
    """Whether the player's centre keeps out of it. The box of a patch of pixels may be a whole maze, so it counts."""
    seen, path = avatar.path.seen, avatar.path
    rows = seen.rows[kind]
    inside = (np.abs(path.offsets[rows]) < np.column_stack([seen.w[rows], seen.h[rows]]) / 2).all(axis=1)
    entered = np.unique(seen.tick[rows[inside]])
    return seen.name(kind).endswith(" patch") or (path.before_loss(4)[entered] < 0).sum() < seen.ticks / 50


def _proposal(known: Understanding, roles: dict[str, list[int]], grid: dict[str, Any]) -> Proposal:
    params = {
        "lead_cells": param(0.3, 0, 0.49),
        "danger_cells": param(3, 1, 8),
        "danger_weight": param(20, 0, 60),
        "room_cells": param(8, 1, 30) if roles["danger"] else param(40, 2, 150),
        "room_weight": param(3, 0, 10),
        "turn_back_cost": param(1, 0, 8),
    }
    value = (
        "danger_weight * min({0}.dangerCells, danger_cells) + room_weight * min({0}.roomCells, room_cells)"
        " - {0}.rewardCells - turn_back_cost * {0}.turnsBack"
    )
    choices = {name: value.format(f"after{field(name)}") for name in grid["steps"]}
    why = "Of the open ways, take the shortest to a reward, unless a danger is near or it leads to little room."
    rules = [Rule(when="after", choose=choices, why=why)]
    policy = write_policy(known, "grid", known.looks(roles), rules, params, grid=grid)
    return Proposal(policy, "grid", "It finds paths over a grid of cells, towards rewards and away from danger.", roles)
