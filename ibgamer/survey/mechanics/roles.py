"""Finds what each kind is to the player: a danger, a reward, a target, a wall or a platform. The rest is scenery."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.stats import binom

from ibgamer.survey.mechanics.experience import MANY_COLORS, Floats, Ints, Mask, pick
from ibgamer.survey.mechanics.motion import Motion
from ibgamer.survey.mechanics.path import Path

Edges = dict[str, tuple[float, str]]

# A touch counts as the cause of a loss, or of a gain, that comes within so many ticks.
_LOSS_TICKS, _GAIN_TICKS = 4, 2
# Gaps, in sizes of the smaller object.
_TOUCHING, _DEEP = 0.1, -0.4
_LEAST_ROWS = 8


@dataclass(frozen=True)
class Roles:
    """The kinds of each role. `untouched` kinds move or come and go, and were never met. `targets` vanish far from the
    player as the score rises. `sink` is how far the player's feet reach into what it stands on, and `carried` how fast
    that moves sideways at each tick. `shot_speed` is that of what the player fires, in units a tick, if it does."""

    danger: list[int]
    reward: list[int]
    targets: list[int]
    solid: list[int]
    platform: list[int]
    untouched: list[int]
    edges: Edges
    sink: float
    carried: Floats
    shot_speed: float | None


def find_roles(path: Path, motion: Motion) -> Roles:
    seen = path.seen
    kinds = [kind for kind in seen.rows if kind != path.player.kind]
    boxes = [kind for kind in kinds if not seen.is_number(kind) and not _is_worn(path, kind)]
    given_off = {kind: flight for kind in boxes if (flight := _flight(path, kind))}
    boxes = [kind for kind in boxes if kind not in given_off]
    calm = path.in_play & (path.before_loss(2 * _LOSS_TICKS) < 0)
    inside = {kind: _ticks(path, seen.rows[kind], path.gaps < _DEEP) & calm for kind in boxes}

    gains = _gains(path)
    reward = _rewards(path, boxes, gains)
    rest = [kind for kind in boxes if kind not in reward]
    ground, sink, carried = _ground(path, motion, rest) if motion.stands.any() else ([], 0, np.zeros(seen.ticks))
    ground += _alike(path, ground, rest)
    platform = [kind for kind in ground if inside[kind].sum() > _LEAST_ROWS]
    solid = [kind for kind in ground if kind not in platform]
    rest = [kind for kind in rest if kind not in ground]
    danger, edges = _dangers(path, motion, {kind: inside[kind] for kind in rest}, calm)
    # One shape and colour in a nearby size is the same thing, though its touch was never seen to hurt.
    danger += [kind for kind in rest if kind not in danger and any(_differ_in_size(path, kind, it) for it in danger)]
    rest = [kind for kind in rest if kind not in danger]
    solid += [kind for kind in rest if _is_wall(path, kind, inside[kind], calm, motion)]
    rest = [kind for kind in rest if kind not in solid]
    untouched = [kind for kind in rest if inside[kind].sum() < 2 and _takes_part(path, kind)]
    for known in (solid, danger):
        known += _alike(path, known, untouched)
        untouched = [kind for kind in untouched if kind not in known]
    targets = [kind for kind in boxes if kind not in reward + ground and _is_target(path, kind, gains)]
    _, shot_speed = max(given_off.values(), default=(0, None))
    return Roles(danger, reward, targets, solid, platform, untouched, edges, sink, carried, shot_speed)


def _is_worn(path: Path, kind: int) -> bool:
    """Whether it is a part of the player, which keeps its place there as that moves."""
    seen, rows = path.seen, path.seen.rows[kind]
    rows = rows[np.nan_to_num(np.hypot(path.next_vx, path.next_vy))[seen.tick[rows]] > 0]
    stays = np.abs(path.offsets[rows]).max(axis=1) < 1.2 * max(path.size)
    return len(rows) > _LEAST_ROWS and stays.mean() > 0.95 and seen.moving_share(kind) > 0


def _flight(path: Path, kind: int) -> tuple[float, float] | None:
    """How far and how fast its objects go, if they come out of the player, as shots and sparks do."""
    seen, rows = path.seen, path.seen.rows[kind]
    born = rows[(seen.previous[rows] < 0) & (seen.next[rows] >= 0) & (seen.index[seen.tick[rows]] > 0)]
    speeds = np.hypot(*seen.steps[born].T)
    near = np.hypot(*path.offsets[born].T) < max(path.size) + 2 * speeds
    if len(born) < _LEAST_ROWS or near.mean() < 0.7 or not (speed := float(np.median(speeds))):
        return None
    return speed * len(rows) / len(born), speed


def _alike(path: Path, known: list[int], others: list[int]) -> list[int]:
    """Those of `others` that look like a known kind: the same sheet and size, or the same name."""
    names = {tuple(path.seen.name(kind).split(" ")[:2]) for kind in known}
    return [kind for kind in others if kind not in known and tuple(path.seen.name(kind).split(" ")[:2]) in names]


def _differ_in_size(path: Path, kind: int, other: int) -> bool:
    """Whether they are one shape in one colour, and neither is over twice as large."""
    ours, theirs = (re.match(r"(.+) ~(\d+)", path.seen.name(it)) for it in (kind, other))
    return bool(ours and theirs and ours[1] == theirs[1] and 0.5 <= int(ours[2]) / int(theirs[2]) <= 2)


def _ticks(path: Path, rows: Ints, where: Mask) -> Mask:
    """The ticks at which it holds for any of these rows."""
    return np.bincount(path.seen.tick[rows[where[rows]]], minlength=path.seen.ticks) > 0


def _gains(path: Path) -> Mask:
    """The ticks near a rise of the score that is more than time or distance gives."""
    seen = path.seen
    rises = seen.gain[seen.gain > 0]
    usual = 2.5 * np.median(rises) if len(rises) > 0.2 * seen.ticks else 0
    jumps = (seen.gain > usual).astype(float)
    return np.any([seen.later(jumps, ticks) == 1 for ticks in range(-1, _GAIN_TICKS)], axis=0)


def _vanishing(path: Path, kind: int) -> Ints:
    """The rows of the kind's objects that are about to go, or to be put somewhere else."""
    seen, rows = path.seen, path.seen.rows[kind]
    rows = rows[path.in_play[seen.tick[rows]]]
    changes = (seen.next[rows] < 0) | (seen.kind[seen.next[rows]] != kind)
    put_elsewhere = np.abs(seen.steps[rows]).sum(axis=1) > 1.5 * (seen.w[rows] + seen.h[rows])
    last = np.isin(seen.tick[rows], seen.ends)
    return rows[(changes | put_elsewhere) & ~last]


def _rewards(path: Path, kinds: list[int], gains: Mask) -> list[int]:
    """The kinds that go when they are met, as the score rises. A rise counts only for the one that explains most."""
    seen, found, met = path.seen, [], {}
    explained, before_loss = np.zeros(seen.ticks, bool), path.before_loss(_LOSS_TICKS) >= 0
    for kind in kinds:
        rows = _vanishing(path, kind)
        rows = rows[(path.coming_gaps[rows] < 3 * _TOUCHING) & (seen.previous[rows] >= 0) & path.came_from_afar[rows]]
        if len(rows) and not seen.is_backdrop(kind) and before_loss[seen.tick[rows]].mean() < 0.4:
            met[kind] = seen.tick[rows]
    for kind in sorted(met, key=lambda kind: -gains[met[kind]].sum()):
        paid = gains[met[kind][~explained[met[kind]]]]
        by_chance = binom.sf(paid.sum() - 1, len(paid), max(gains.mean(), 1e-9))
        if len(paid) and paid.mean() > 0.6 and by_chance < 0.02:
            found.append(kind)
            for ticks in range(-_GAIN_TICKS, _GAIN_TICKS + 1):
                explained[(met[kind] + ticks).clip(0, seen.ticks - 1)] = True
    return found


def _is_target(path: Path, kind: int, gains: Mask) -> bool:
    seen = path.seen
    if seen.is_text(kind):
        return False
    paid = gains[np.unique(seen.tick[_vanishing(path, kind)])]
    return bool(paid.sum() >= 3 and paid.mean() > max(0.3, 3 * gains.mean()))


def _ground(path: Path, motion: Motion, kinds: list[int]) -> tuple[list[int], float, Floats]:
    """The kinds on whose tops the player comes to rest, and does not fall through."""
    seen, height = path.seen, path.size[1]
    above = np.abs(path.offsets[:, 0]) < seen.w / 2 + path.size[0] / 4
    depth = path.feet[seen.tick] - (seen.y + path.camera[seen.tick, 1] - seen.h / 2)
    rests = above & (np.abs(depth) < height / 5) & motion.stands[seen.tick] & path.in_play[seen.tick]
    falls_through = (
        above & (depth < 0) & (pick(depth, seen.next) >= 0) & (pick(pick(depth, seen.next), seen.next) > height / 4)
    )
    ground = []
    for kind in kinds:
        rows = seen.rows[kind]
        if rests[rows].sum() >= _LEAST_ROWS and falls_through[rows].sum() <= rests[rows].sum() / 30:
            ground.append(kind)
    standing = rests & np.isin(seen.kind, ground)
    carried = np.zeros(seen.ticks)
    pan = seen.later(path.camera, 1) - path.camera
    carried[seen.tick[standing]] = np.nan_to_num(seen.steps[standing, 0] + pan[seen.tick[standing], 0])
    for kind in list(ground):
        ticks = seen.tick[standing & (seen.kind == kind)]
        idle = ticks[(carried[ticks] != 0) & (seen.action[ticks] == 0) & np.isfinite(path.next_vx[ticks])]
        if len(idle) and np.mean(np.abs(path.next_vx[idle]) < np.abs(carried[idle]) / 4) > 0.5:
            carried[ticks] = 0
            if not path.player.controls("x"):
                ground.remove(kind)  # The ground of a runner scrolls under it, and is only the lowest that it can go.
    carried[np.abs(pick(seen.speed[:, 0], path.player.rows)) > 0] = 0  # A told speed leaves that out already.
    return ground, float(np.median(depth[standing])) if ground else 0, carried


def _is_wall(path: Path, kind: int, inside: Mask, calm: Mask, motion: Motion) -> bool:
    """Whether the player is often beside it, and never in it."""
    seen = path.seen
    beside = (_ticks(path, seen.rows[kind], path.gaps < _TOUCHING) & calm).sum()
    can_bar = (motion.stands.any() and path.player.controls("x")) or (
        not motion.falls and seen.moving_share(kind) < 0.1
    )
    return bool(can_bar and beside > 2 * _LEAST_ROWS and inside.sum() < beside / 30)


def _takes_part(path: Path, kind: int) -> bool:
    """Whether it is more than a backdrop or a display, and so may matter."""
    seen = path.seen
    wanders = seen.places(kind) > 2 * seen.counts(kind).max()
    comes = path.came_from_afar[seen.rows[kind]].mean() > 0.3
    is_display = seen.is_text(kind) and "#" in seen.name(kind) and seen.moving_share(kind) < 0.2
    return bool(comes) and not (is_display or seen.is_backdrop(kind)) and (seen.moving_share(kind) > 0.2 or wanders)


def _dangers(path: Path, motion: Motion, inside: dict[int, Mask], calm: Mask) -> tuple[list[int], Edges]:
    """The fewest kinds and edges that explain the losses, taking the deadliest first."""
    seen, coming = path.seen, path.before_loss(_LOSS_TICKS)
    touches: dict[int | str, Mask] = {
        kind: _ticks(path, seen.rows[kind], (path.coming_gaps < _TOUCHING) & path.came_from_afar) for kind in inside
    }
    # A box is often larger than what hurts, so a light touch that was survived says less than a deep one.
    survived: dict[int | str, float] = {
        kind: (ticks.sum() + (touches[kind] & calm).sum() / 4) / _LOSS_TICKS for kind, ticks in inside.items()
    }
    sides = _sides(path)
    for side, outward in sides.items():
        size = path.size[side in ("top", "bottom")]
        if np.nanmax(outward) - np.nanmin(outward) > size:
            near = outward > np.nanmax(outward[path.in_play]) - size
            touches[side], survived[side] = near, (near & calm).sum() / _LOSS_TICKS
    by_chance = len(path.losses) * _LOSS_TICKS / seen.ticks
    open_losses = {key: set(coming[ticks & (coming >= 0)].tolist()) for key, ticks in touches.items()}
    deadly: dict[int | str, set[int]] = {}

    def deadliness(key: int | str) -> float:
        return len(open_losses[key]) / (len(open_losses[key]) + survived[key] + 1)

    while open_losses and deadliness(key := max(open_losses, key=deadliness)) > min(0.4, max(0.1, 3 * by_chance)):
        deadly[key] = open_losses.pop(key)
        open_losses = {other: losses - deadly[key] for other, losses in open_losses.items()}

    edges: Edges = {}
    unknown = "fatal" if len(path.losses) else "wall"
    for side, outward in sides.items():
        sign, axis = (-1 if side in ("left", "top") else 1), int(side in ("top", "bottom"))
        furthest = np.nanmax(outward[path.in_play])
        screen = (0 if sign < 0 else (seen.width, seen.height)[axis]) + axis * path.size[1] / 2
        resting = calm & (outward > furthest - path.size[axis] / 20) & (outward == seen.later(outward, 2))
        if side in deadly and len(deadly[side]) > 1:
            edges[side] = sign * float(np.nanmedian(outward[path.losses[sorted(deadly[side])]])), "fatal"
        elif np.ptp(path.camera[:, axis]) > 0 and not (side == "bottom" and not len(path.losses) and resting.any()):
            edges |= {side: (screen, "fatal")} if side == "bottom" and motion.falls else {}
        elif resting.sum() >= _LEAST_ROWS and sign * screen - furthest < _room(path, motion, side):
            edges[side] = sign * float(np.median(outward[resting])), "wall"
        elif not (side == "top" and motion.stands.any()):
            edges[side] = sign * max(sign * screen, float(np.nanmedian(outward)) + path.size[axis]), unknown
    return [key for key in deadly if isinstance(key, int)], edges


def _room(path: Path, motion: Motion, side: str) -> float:
    """How far from the screen's edge a wall may be. A ledge is no ceiling, though the player never got higher."""
    return path.size[1] if side == "top" and motion.stands.any() else np.inf


def _sides(path: Path) -> dict[str, Floats]:
    """How far the player is towards each side of the screen."""
    x, y = path.x - path.camera[:, 0], path.feet - path.camera[:, 1]
    return {"left": -x, "right": x, "top": -y, "bottom": y}


def name_roles(looks: list[str], kind_of_look: Ints, roles: dict[str, list[int]], other: str) -> dict[str, list[str]]:
    """Roles as `watch` takes them, in the fewest words that tell them apart. Looks of no role get `other`."""
    role_of_kind = {kind: role for role, kinds in reversed(roles.items()) for kind in kinds}
    role_of = {look: role_of_kind.get(int(kind), other) for look, kind in zip(looks, kind_of_look, strict=True)}
    named: dict[str, list[str]] = {role: [] for role in [*roles, other]}
    named[other].append("*")

    def name(group: list[list[str]], depth: int, inherited: str) -> None:
        prefix, found = " ".join(group[0][:depth]), {role_of[" ".join(words)] for words in group}
        # One word alone is often a whole sheet of sprites, of which the rest has not been seen yet.
        is_specific = depth > 1 or (depth and sum(words[-1].startswith("#") for words in group) >= MANY_COLORS)
        own = role_of.get(prefix) or (found.pop() if len(found) == 1 and is_specific else inherited)
        if own != inherited:
            named[own].append(prefix)
        branches = defaultdict(list)
        for words in group:
            if len(words) > depth:
                branches[words[depth]].append(words)
        for branch in branches.values():
            name(branch, depth + 1, own)

    if looks:
        name([look.split(" ") for look in looks], 0, other)
    return {role: names for role, names in named.items() if names}
