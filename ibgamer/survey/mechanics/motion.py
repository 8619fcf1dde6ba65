"""Fits how the player moves under each action. page/helpers/v1/physics.js says what the numbers mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ibgamer.library.game import Action
from ibgamer.survey.mechanics.experience import Floats, Mask
from ibgamer.survey.mechanics.exploring import is_tap
from ibgamer.survey.mechanics.path import Path

Pair = tuple[float, float]

_LEAST_SAMPLES = 6
# The plain answers come first, and win a near tie.
_KEEPS = (0, 1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.35, 0.2, -1)
_CLEARLY = 0.9
_PUSHES_TRIED = 24


@dataclass(frozen=True)
class Motion:
    """The fitted motion. `stands` says at each tick whether the player was on the ground."""

    speeds: dict[str, Pair]
    actions: dict[str, dict[str, Any]]
    falls: bool
    stands: Mask
    second_step: float | None

    def ignores(self, action: str) -> bool:
        """Whether the action moves the player no more than waiting does, as firing would."""
        ours = self.actions[action]
        return "size" not in ours and "onPress" not in ours and self.are_alike(action, next(iter(self.actions)))

    def are_alike(self, one: str, other: str) -> bool:
        """Whether two actions move the player alike."""
        ours, theirs = self.actions[one], self.actions[other]
        if ours.get("yOnGround") != theirs.get("yOnGround") or ("size" in ours) != ("size" in theirs):
            return False
        return all(
            abs(ours[axis][1] - theirs[axis][1]) <= (high - low) / 20 and ours[axis][0] * theirs[axis][0] >= 0
            for axis, (low, high) in self.speeds.items()
        )


def fit_motion(path: Path, actions: Mapping[str, Action], carried: Floats | None = None) -> Motion:
    """`carried` is how fast the ground under the player moves sideways at each tick."""
    seen, still = path.seen, _stillness(path)
    usable = path.in_play & (path.before_loss(2) < 0) & np.isfinite(path.vx + path.next_vx)
    ground = 0 if carried is None else carried
    vx, next_vx, vy, next_vy = path.vx - ground, path.next_vx - ground, path.vy, path.next_vy
    speeds = {"x": _range(next_vx[usable]), "y": _range(next_vy[usable])}
    falls = _falls(path, usable)
    earlier = seen.later(vy, -1)
    stands = falls & (np.abs(vy) <= still) & ((np.abs(earlier) <= still) | (earlier > speeds["y"][1] / 4))
    can_stand = np.mean(stands[usable] & (np.abs(next_vy[usable]) <= still)) > 0.1 if usable.any() else False
    can_stand = can_stand and np.mean(next_vy[usable & stands] < -still) > 0.005
    stands &= can_stand
    # Against a wall it shows nothing of what an action does.
    free_x, free_y = (usable & ~path.is_at_edge(axis) for axis in (0, 1))
    free_y &= ~(falls & (vy > still) & (next_vy < vy - still) & (next_vy >= 0))

    took = [seen.action == number for number in range(len(actions))]
    leaves = [_leaves_ground(next_vy[usable & stands & it], still) for it in took]
    jumped = seen.later(np.array(leaves, float)[seen.action], -1) == 1
    fitted: dict[str, dict[str, Any]] = {}
    for (name, action), it, leaves_ground in zip(actions.items(), took, leaves, strict=True):
        idle = next(iter(fitted.values()), {"x": (0, 0), "y": (0, 0)})
        fit: dict[str, Any] = {}
        if fitted and not can_stand and not is_tap(action) and _acts_on_press(path, usable, it, idle, speeds):
            it, fit = it & (seen.later(it.astype(float), -1) == 0), {"onPress": True}
        _fit_split(fit, "x", "xInAir", vx, next_vx, free_x & it, can_stand & ~stands, speeds["x"], idle)
        _fit_split(fit, "y", "yRising", vy, next_vy, free_y & it & ~stands, falls & (vy < 0), speeds["y"], idle)
        if can_stand:
            fit |= _cut(vy, next_vy, free_y & it & (vy < speeds["y"][0] / 2), fit["y"], speeds["y"][0])
            fresh, held = (next_vy[usable & stands & it & (jumped == was)] for was in (False, True))
            rises = fresh[fresh < -still]
            fit["yOnGround"] = (0, _short(np.median(rises)) if leaves_ground and len(rises) else 0)
            if leaves_ground and len(held) >= _LEAST_SAMPLES and np.mean(held < -still) < 0.4:
                fit["yStillHeld"] = (0, 0)
        fitted[name] = fit | _size(path, usable & it & (seen.later(it.astype(float), -1) == 1) & stands)
        fitted[name] |= {"once": True} if is_tap(action) else {}
    launched = usable & (seen.later(stands.astype(float), -1) == 1) & (vy < -still)
    return Motion(speeds, fitted, falls, stands, _second_step(path, launched, next(iter(fitted.values()))))


def _stillness(path: Path) -> float:
    return path.size[1] / 200


def _falls(path: Path, usable: Mask) -> bool:
    """Whether, left alone, it gathers speed downwards."""
    idle, still = usable & (path.seen.action == 0) & ~path.is_at_edge(1), _stillness(path)
    gains, rising = (
        (path.next_vy - path.vy)[idle & (way * path.vy > still) & (way * path.next_vy > still)] for way in (1, -1)
    )
    # Positions in whole pixels make a steady speed waver. What falls also slows on its way up.
    if len(gains) and len(rising) and np.mean(gains < 0) > 0.15 and np.mean(rising > 0) < 0.1:
        return False
    return bool(len(gains) >= 3 * _LEAST_SAMPLES and np.mean(gains > 0) > max(0.3, 2 * np.mean(gains < 0)))


def _leaves_ground(speeds: Floats, still: float) -> bool:
    return bool(np.sum(speeds < -still) >= max(3, 0.04 * len(speeds)))


def _acts_on_press(path: Path, usable: Mask, took: Mask, idle: Mapping[str, Any], speeds: Mapping[str, Pair]) -> bool:
    """Whether the player moves otherwise than when idle as the action begins, and not while it is kept up."""
    unusual = np.zeros(path.seen.ticks, bool)
    for axis, before, after in (("x", path.vx, path.next_vx), ("y", path.vy, path.next_vy)):
        (keep, push), (low, high) = idle[axis], speeds[axis]
        unusual |= np.abs((keep * before + push).clip(low, high) - after) > (high - low) / 6
    earlier = [path.seen.later(took.astype(float), -ticks) for ticks in (1, 2)]
    begun, kept = (unusual[usable & took & it] for it in (earlier[0] == 0, earlier[0] + earlier[1] == 2))
    return bool(min(len(begun), len(kept)) >= _LEAST_SAMPLES and begun.mean() > 0.6 and kept.mean() < 0.25)


def _range(speeds: Floats) -> Pair:
    """The lowest and highest speed, leaving out freaks."""
    low, high = (np.quantile(it, 0.99) if len(it) > 10 else 0 for it in (-speeds[speeds < 0], speeds[speeds > 0]))
    return _short(-low), _short(high)


def _fit_split(
    fit: dict[str, Any],
    key: str,
    other_key: str,
    before: Floats,
    after: Floats,
    where: Mask,
    other: Mask,
    limits: Pair,
    idle: Mapping[str, Any],
) -> None:
    """One response under `key`, and one under `other_key` too if the ticks of `other` are clearly different."""
    if where.sum() < _LEAST_SAMPLES:
        fit |= {name: idle[name] for name in (key, other_key) if name in idle}
        return
    fit[key], error = _fit(before[where], after[where], limits)
    parts = where & ~other, where & other
    if min(part.sum() for part in parts) >= 2 * _LEAST_SAMPLES:
        (first, first_error), (second, second_error) = (_fit(before[it], after[it], limits) for it in parts)
        if first_error + second_error < _CLEARLY * error:
            fit[key], fit[other_key] = first, second


def _fit(before: Floats, after: Floats, limits: Pair) -> tuple[Pair, float]:
    """The response with the least error. Errors are capped, since hits and landings follow no response."""
    cap = (limits[1] - limits[0]) / 8 + 1e-9
    before, after, weights = _distinct(before, after, cap / 20)
    below_limit = (after > limits[0] * 0.97) & (after < limits[1] * 0.97)
    best, least = (0.0, 0.0), np.inf
    for keep in _KEEPS:
        pushes = after - keep * before
        tried = pushes[np.argsort(-weights, kind="stable")[:_PUSHES_TRIED], None]
        # Positions in whole pixels round each push, so the mean of those nearby is truer than any one.
        near = (np.abs(pushes - tried) <= cap / 2) * (below_limit | (not keep)) * weights + 1e-12 * (pushes == tried)
        tried = np.concatenate([tried, (near @ pushes / near.sum(axis=1))[:, None]])
        errors = np.minimum(np.abs((keep * before + tried).clip(*limits) - after), cap) ** 2 @ weights
        if errors.min() < least * 0.93 - 1e-12:
            push = tried[errors.argmin(), 0]
            best, least = (keep, _short(push) if abs(push) > cap / 50 else 0), float(errors.min())
    return best, least


def _distinct(before: Floats, after: Floats, grain: float) -> tuple[Floats, Floats, Floats]:
    """The different pairs of speeds, with weights. Most ticks repeat the last, and would drown those that tell more."""
    pairs = np.column_stack([before, after])
    _, firsts, counts = np.unique(np.round(pairs / grain), axis=0, return_index=True, return_counts=True)
    return before[firsts], after[firsts], np.sqrt(counts)


def _cut(before: Floats, after: Floats, where: Mask, falling: Pair, fastest: float) -> dict[str, Any]:
    """Many jumps drop to a set speed once the key is let go, some only after they have risen a little.

    Where some do, all are taken to, for safety."""
    slowed = where & (after - before > falling[1] - fastest / 6) & (after < 0)
    cut = np.median(after[slowed]) if slowed.any() else 0
    alike = slowed & (np.abs(after - cut) <= -fastest / 12)
    if alike.sum() < max(_LEAST_SAMPLES, where.sum() / 8, 2 / 3 * slowed.sum()):
        return {}
    onset = before[alike].min() - falling[1] / 2
    is_late = np.sum(where & (before < onset)) >= _LEAST_SAMPLES
    return {"yRising": falling, "fastestRise": _short(cut)} | ({"cutFrom": _short(onset)} if is_late else {})


def _second_step(path: Path, launched: Mask, idle: Mapping[str, Any]) -> float | None:
    """The speed of a jump's second tick, if that is its real start: some games act a frame after the key."""
    first, second = path.vy[launched], path.next_vy[launched]
    if len(first) < _LEAST_SAMPLES or np.median(second - idle["y"][1] - first) > np.median(first) / 5:
        return None
    return _short(np.median(second))


def _size(path: Path, where: Mask) -> dict[str, Pair]:
    if where.sum() < _LEAST_SAMPLES:
        return {}
    size = _short(np.median(path.w[where])), _short(np.median(path.h[where]))
    return {} if np.allclose(size, path.size, rtol=0.15) else {"size": size}


def _short(number: float | np.floating[Any]) -> float:
    return float(f"{number:.3g}") + 0
