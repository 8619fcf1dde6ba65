"""Policies that steer one coordinate towards something: paddles, cars, and guns that turn."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ibgamer.learning.families.proposal import Proposal, firing, param, write_policy
from ibgamer.library.game import Action
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics.experience import pick
from ibgamer.survey.mechanics.player import LEAST_INFLUENCE, Player, common_kinds
from ibgamer.survey.mechanics.understanding import Understanding

_TARGETS, _OTHER_ACTIONS = 3, 2
_WORDS = {"x": ("to the left", "to the right"), "y": ("above", "below"), "angle": ("anticlockwise", "clockwise")}


def propose(known: Understanding) -> Iterator[Proposal]:
    if known.avatar and known.avatar.motion.stands.any():
        return
    player = known.avatar.path.player if known.avatar else next(iter(known.players), None)
    if not player or player.follows_pointer:
        return
    axes = sorted(
        (axis for axis in _WORDS if player.responses[axis].influence > LEAST_INFLUENCE / 4),
        key=lambda axis: -player.responses[axis].influence,
    )
    # The way in which the world scrolls is no way to steer.
    axes = [axis for axis in axes if not np.ptp(known.camera[:, 1]) or axis != "y" or len(axes) == 1]
    if known.avatar and known.avatar.motion.falls:
        axes = [axis for axis in axes if axis != "angle"]  # What falls often tilts, and does not aim.
    targets = likely_targets(known, player)
    singly = [[kind] for kind in targets[:_TARGETS]]
    for target in [*[_all_targets(known)] * ("angle" in axes[:2]), *singly[:1], [], *singly[1:]]:
        for axis in axes[:2]:
            for actions in _actions(known, player, axis) if target or axis != "angle" else ():
                for nose in (0, -90) if axis == "angle" else (0,):
                    yield _proposal(known, player, axis, target, actions, nose)


def _all_targets(known: Understanding) -> list[int]:
    """All that moves and seems to matter, for a gun."""
    roles = known.avatar.roles if known.avatar else None
    found = dict.fromkeys(roles.targets + roles.danger + roles.reward + roles.untouched if roles else ())
    return [kind for kind in found if known.seen.moving_share(kind) > 0.1]


def bounds_of(known: Understanding, targets: list[int], axis: str) -> list[float] | None:
    """Between which places the target bounces, if it is one object."""
    if len(targets) != 1 or known.seen.counts(targets[0]).max() > 1:
        return None
    low, high = np.quantile(getattr(known.seen, axis)[known.seen.rows[targets[0]]], (0.001, 0.999)).tolist()
    return [low, high] if low < high else None


def likely_targets(known: Understanding, player: Player | None) -> list[int]:
    """The kinds that may be worth following or hitting, the likeliest first."""
    seen, avatar = known.seen, known.avatar
    moving = [
        kind
        for kind in common_kinds(seen)
        if seen.moving_share(kind) > 0.1
        and not seen.is_backdrop(kind)
        and seen.is_number(kind) == bool(player and seen.is_number(player.kind))
        and not (avatar and np.nanmean(avatar.path.gaps[seen.rows[kind]] < -0.2) > 0.7)
    ]
    found = avatar.roles.reward + avatar.roles.targets + avatar.roles.danger if avatar else []
    # What is alone and moves is often a ball.
    alone = [kind for kind in moving if seen.counts(kind).max() == 1][:1]
    return [kind for kind in dict.fromkeys(alone + found + moving) if not player or kind != player.kind]


def _actions(known: Understanding, player: Player, axis: str) -> Iterator[tuple[int, int, int]]:
    """Actions that lower the coordinate, raise it and leave it alone. The first two fire too, if the third does."""
    pushes = player.responses[axis].pushes
    numbers = [number for number, action in enumerate(known.actions.values()) if not action.aim]
    strongest = np.abs(pushes).max()

    def towards(sign: int, other: int) -> int:
        strong = [number for number in numbers if sign * pushes[number] > strongest / 4]
        plain = [number for number in strong if not any(firing(known, number, it) for it in neutral if it != other)]
        return max(strong, key=lambda it: (firing(known, it, other), it in plain, sign * pushes[it]), default=0)

    neutral = [number for number in numbers if abs(pushes[number]) < strongest / 4]
    neutral.sort(key=lambda number: (not firing(known, known.usual_action, number), -known.payoffs[number]))
    for other in neutral[:_OTHER_ACTIONS]:
        yield towards(-1, other), towards(1, other), other


def _proposal(
    known: Understanding, player: Player, axis: str, target: list[int], actions: tuple[int, int, int], nose: float
) -> Proposal:
    seen = known.seen
    less, more, other = (list(known.actions)[number] for number in actions)
    roles = {"player": [player.kind], "target": target}
    middle, walls = 0.0, None
    if axis == "angle":
        offset, slack = "offsetDeg", "slack_deg"
        shot = (known.avatar and known.avatar.roles.shot_speed) or max(seen.width, seen.height) / 30
        params = {
            slack: param(6, 1, 25),
            "nose_deg": param(nose, nose - 45, nose + 45),
            "shot_px": param(shot, shot / 2, 3 * shot),
            "ahead_ticks": param(1, 0, 10),
        }
    else:
        places = getattr(seen, axis)
        own = pick(places, player.rows)
        step = np.nanquantile(np.abs(seen.later(own, 1) - own), 0.9) or np.nanstd(own) / 10
        size = max(np.nanmedian(pick(seen.w if axis == "x" else seen.h, player.rows)), 4 * step)
        offset, slack = "offsetPx + shift_px - brake_ticks * speedPx", "slack_px"
        params = {
            slack: param(step, 0, size / 2),
            "shift_px": param(0, -size, size),
            "brake_ticks": param(0.5, 0, 8),
        }
        middle = float(own[np.isfinite(own)][0])
        walls = bounds_of(known, target, axis)
    goal = "The target" if target else "Its starting place"
    rules = [
        Rule(when=f"{offset} < -{slack}", do=less, why=f"{goal} is {_WORDS[axis][0]}."),
        Rule(when=f"{offset} > {slack}", do=more, why=f"{goal} is {_WORDS[axis][1]}."),
        Rule(do=other, why="It is lined up, or there is nothing to line up with."),
    ]
    values: dict[str, Any] = {"axis": axis, "follows": bool(target), "middle": middle, "walls": walls}
    policy = write_policy(known, "steering", known.looks(roles), rules, params, None, **values)
    design = f"steering {axis} {nose} {other} {seen.name(target[0]) if len(target) == 1 else bool(target)}"
    lined_up = "" if known.actions[other] == Action() else f", and takes the action {other} when it is lined up"
    return Proposal(policy, design, f"It steers towards {goal.lower()}{lined_up}.", roles)
