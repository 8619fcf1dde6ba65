"""Policies that steer one coordinate towards something: paddles, cars, and guns that turn."""

from collections.abc import Iterator

import numpy as np

from ibgamer.learning.families.proposal import Proposal, param, write_policy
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
    if known.avatar and known.avatar.motion.falls:
        axes = [axis for axis in axes if axis != "angle"]  # What falls often tilts, and does not aim.
    for target in [*likely_targets(known, player)[:_TARGETS], None]:
        for axis in axes[:2]:
            less, more, others = _actions(known, player, axis)
            for other in others if target is not None or axis != "angle" else ():
                for nose in (0, -90) if axis == "angle" else (0,):
                    yield _proposal(known, player, axis, target, (less, more, other), nose)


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


def _actions(known: Understanding, player: Player, axis: str) -> tuple[int, int, list[int]]:
    """The actions that lower and raise the coordinate, and some that leave it alone. All are like the usual one."""
    pushes, actions = player.responses[axis].pushes, list(known.actions.values())
    usual = actions[known.usual_action]
    numbers = [number for number, action in enumerate(actions) if not action.aim]
    strongest = np.abs(pushes).max()

    def keeps_usual(number: int) -> bool:
        return {*usual.hold, *usual.press} <= {*actions[number].hold, *actions[number].press}

    def towards(sign: int) -> int:
        strong = [number for number in numbers if sign * pushes[number] > strongest / 4]
        return max(strong, key=lambda number: (keeps_usual(number), sign * pushes[number]), default=0)

    neutral = [number for number in numbers if abs(pushes[number]) < strongest / 4]
    neutral.sort(key=lambda number: (number != known.usual_action, -known.payoffs[number]))
    return towards(-1), towards(1), neutral[:_OTHER_ACTIONS]


def _proposal(
    known: Understanding, player: Player, axis: str, target: int | None, actions: tuple[int, int, int], nose: float
) -> Proposal:
    seen = known.seen
    less, more, other = (list(known.actions)[number] for number in actions)
    roles = {"player": [player.kind], "target": [] if target is None else [target]}
    middle, walls = 0.0, None
    if axis == "angle":
        offset, slack = "offsetDeg", "slack_deg"
        params = {slack: param(6, 1, 25), "nose_deg": param(nose, nose - 45, nose + 45), "ahead_ticks": param(4, 0, 20)}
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
        if target is not None and seen.counts(target).max() == 1:
            walls = np.quantile(places[seen.rows[target]], (0.001, 0.999)).tolist()
            walls = walls if walls[0] < walls[1] else None
    goal = "Its starting place" if target is None else "The target"
    rules = [
        Rule(when=f"{offset} < -{slack}", do=less, why=f"{goal} is {_WORDS[axis][0]}."),
        Rule(when=f"{offset} > {slack}", do=more, why=f"{goal} is {_WORDS[axis][1]}."),
        Rule(do=other, why="It is lined up, or there is nothing to line up with."),
    ]
    values = {"axis": axis, "follows": target is not None, "middle": middle, "walls": walls}
    policy = write_policy(known, "steering", known.looks(roles), rules, params, **values)
    design = f"steering {axis} {nose} {other} {target is None or seen.name(target)}"
    return Proposal(policy, design, f"It steers towards {goal.lower()}, and then takes the action {other}.", roles)
