"""Policies that predict each action's outcome by the fitted motion: runners, flappers, dodgers and platformers."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ibgamer.learning.families.proposal import Proposal, field, firing, param, write_policy
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics.player import common_kinds
from ibgamer.survey.mechanics.understanding import Avatar, Understanding

_MAX_ACTIONS = 9
_LEAST_CORRELATION = 0.15
_LEAST_MOVING_SHARE = 0.005
# In times the usual gravity.
_DIVE = 1.5
_SIDES = {(-1, 0): "left", (1, 0): "right", (0, -1): "top", (0, 1): "bottom"}


def propose(known: Understanding) -> Iterator[Proposal]:
    if not (avatar := known.avatar) or not any(map(avatar.path.player.controls, "xy")):
        return
    roles, player = avatar.roles, avatar.path.player
    if np.mean(np.abs(avatar.path.next_vx) + np.abs(avatar.path.next_vy) > 0) < _LEAST_MOVING_SHARE:
        return
    direction = _direction(avatar)
    goals: dict[str, dict[str, Any]] = {}
    if direction:
        goals["advances"] = {"direction": direction, "reward": roles.reward}
    scrolls = np.abs(known.camera).max() > known.seen.width / 10  # A camera may only shake.
    roams = all(map(player.controls, "xy")) or (player.controls("x") and avatar.motion.stands.any())
    walled = {"routes": True} if (roles.solid or roles.platform) and roams and not scrolls else {}
    if roles.reward and walled:
        goals["finds its way"] = {"reward": roles.reward, **walled}
    if roles.reward:
        goals["collects"] = {"reward": roles.reward}
    if roles.targets and not avatar.motion.falls:
        across = max("xy", key=lambda axis: player.responses[axis].influence)
        goals["lines up"] = {"reward": roles.targets, "lineUp": across}
    goals["survives"] = {}
    likely = len(goals)
    for kind in possible_rewards(known, avatar):
        goals[f"seeks {known.seen.name(kind)}"] = {
            "reward": [kind],
            **(walled if known.seen.moving_share(kind) < 0.1 else {}),
        }
    for rank, (design, goal) in enumerate(goals.items()):
        for wariness in (2, 1, 0) if rank < min(2, likely) else (2, 0):
            yield _proposal(known, avatar, f"{design} {wariness}", goal, wariness)
            if wariness and not rank and (dives := _dives(avatar)):
                yield _proposal(known, avatar, f"{design} {wariness} diving", goal, wariness, dives)


def possible_rewards(known: Understanding, avatar: Avatar) -> list[int]:
    """Kinds that may be worth going for, though no gain showed it: first those never met, and of those the stillest."""
    seen, roles = known.seen, avatar.roles
    taken = {avatar.path.player.kind, *roles.reward, *roles.platform}
    taken |= {kind for kind in roles.solid if seen.counts(kind).max() > 1}
    kinds = [kind for kind in common_kinds(seen) if kind not in taken and not seen.is_backdrop(kind)]
    kinds = [kind for kind in kinds if not (seen.is_text(kind) or seen.is_number(kind))]
    kinds = [kind for kind in kinds if seen.places(kind) > 2 * seen.counts(kind).max()]  # A display stays put.
    kinds.sort(key=lambda kind: (kind not in roles.untouched, round(seen.moving_share(kind), 1), -seen.places(kind)))
    return [kind for kind in kinds if np.nanmean(avatar.path.gaps[seen.rows[kind]] < 0.1) < 0.5][:4]


def _direction(avatar: Avatar) -> tuple[int, int] | None:
    """The way in which the player goes when the score rises, if there is one."""
    path, seen = avatar.path, avatar.path.seen
    found = {}
    for axis, places in enumerate((path.x, path.feet)):
        # Most such scores count only new ground.
        for sign in (1, -1):
            records = [np.fmax.accumulate(sign * it) for it in np.split(places, seen.ends[:-1] + 1)]
            advance = np.nan_to_num(seen.later(np.concatenate(records), 1) - np.concatenate(records)) > 0
            rises = seen.gain > 0
            if advance.std() and rises.std():
                found[(sign, 0) if axis == 0 else (0, sign)] = np.corrcoef(advance, rises)[0, 1]
    best = max(found, key=found.__getitem__, default=None)
    return best if best and found[best] > _LEAST_CORRELATION else None


def _dives(avatar: Avatar) -> list[str]:
    """The crouches that make the player fall faster. Many do so in ways that the motion does not fit."""
    actions = avatar.motion.actions
    gravity = next(iter(actions.values()))["y"][1]
    return [name for name, it in actions.items() if "size" in it and it["y"][1] > _DIVE * gravity > 0]


def _proposal(
    known: Understanding, avatar: Avatar, design: str, goal: dict[str, Any], wariness: int, dives: Sequence[str] = ()
) -> Proposal:
    """From a `wariness` of 1 it keeps away from what it has never seen, and at 2 from what it has never touched."""
    path, found = avatar.path, avatar.roles
    reward, size = goal.get("reward", []), min(path.size)
    roles = {
        "player": [path.player.kind],
        "reward": reward,
        "danger": [kind for kind in found.danger + found.untouched * (wariness == 2) if kind not in reward],
        "solid": found.solid,
        "platform": found.platform,
    }
    names = _distinct_actions(known, avatar)
    # The edge that it makes for may be the goal.
    edges = {side: it for side, it in found.edges.items() if side != _SIDES.get(goal.get("direction", ()))}
    if "routes" in goal and not avatar.motion.falls:
        # Among walls, random play seldom gets as far as an edge.
        screen = {"left": 0, "top": path.size[1], "right": known.seen.width, "bottom": known.seen.height}
        edges = {side: (place, "wall") for side, place in screen.items()}
    motion: dict[str, Any] = {"size": path.size, "speeds": avatar.motion.speeds, "edges": edges}
    extras = {"centred": path.centred, "sink": round(found.sink, 1), "secondStep": avatar.motion.second_step}
    motion |= {key: value for key, value in extras.items() if value}
    motion |= {"actions": {name: avatar.motion.actions[name] for name in names}}
    motion["actions"] |= {name: motion["actions"][name] | {"dives": True} for name in dives if name in names}

    horizon_ms = min(max(900, _flight_ticks(avatar) * known.tick_ms), 1400)
    params = {
        "horizon_ms": param(horizon_ms, 300, max(horizon_ms, 1100 if goal else 1400)),
        # Harm that is further off than this may only be a plan that the search did not find.
        "enough_ms": param(0.8 * horizon_ms, 200, 1400),
        "margin_px": param(size / 3, 0, 1.5 * size),
        "overlap_px": param(size / 5, 0, size / 2),
        "clearance_weight": param(0.7 if goal else 3, 0, 3 if goal else 10),
        "middle_weight": param(0 if goal or avatar.motion.stands.any() else 0.02, 0, 0.2),
    }
    terms = "min({0}.safeMs, enough_ms) + clearance_weight * {0}.clearancePx - middle_weight * {0}.middlePx"
    aims = ["stays unhurt for longest", "keeps most clear of danger"]
    if not dives and any("fastestRise" in it for it in motion["actions"].values()):
        # A whole jump is predicted better than one that is cut short.
        params["hold_weight"] = param(size / 8, 0, size / 2)
        terms += " + hold_weight * {0}.holdsJump"
    if reward:
        params["reward_weight"] = param(0.15 if "direction" in goal else 1, 0, 1 if "direction" in goal else 3)
        terms += " - reward_weight * {0}.rewardPx"
        aims.append("lines up with a target" if "lineUp" in goal else "comes nearest to a reward")
    if "direction" in goal:
        params["ahead_weight"] = param(1, 0, 3)
        terms += " + ahead_weight * {0}.aheadPx"
        aims.append("gets furthest")
    choices, numbers = {}, {name: number for number, name in enumerate(known.actions)}
    fires = [numbers[name] for name in names[1:] if avatar.motion.ignores(name)]
    fires = [it for it in fires if "lineUp" in goal or found.shot_speed or firing(known, known.usual_action, it)]
    for number, name in enumerate(names):
        choices[name] = terms.format(f"after{field(name)}")
        if number:
            useful = any(firing(known, numbers[name], fire) for fire in fires)
            params[f"bonus_{number}"] = param(size / 8 if useful else -size / 200, -size / 2, size / 2)
            choices[name] += f" + bonus_{number}"
    rules = [Rule(when="after", choose=choices, why=f"Weigh which action {', '.join(aims[:-1])} and {aims[-1]}.")]
    if known.usual_action and not list(known.actions.values())[known.usual_action].aim:
        rules.append(Rule(do=list(known.actions)[known.usual_action], why="The player is not in sight."))
    goals = {key: value for key, value in goal.items() if key != "reward"}
    looks = known.looks(roles, "danger" if wariness else "scenery")
    policy = write_policy(known, "lookahead", looks, rules, params, motion=motion, goals=goals)
    return Proposal(policy, f"lookahead {design}", f"It looks ahead, and takes the action that {aims[-1]}.", roles)


def _distinct_actions(known: Understanding, avatar: Avatar) -> list[str]:
    """Those that do not aim, without a second key for the same move, such as a letter beside an arrow."""
    names: list[str] = []
    for name, action in known.actions.items():
        is_spare = len(action.hold) == 1 and not avatar.motion.ignores(name)
        if not action.aim and not (is_spare and any(avatar.motion.are_alike(name, it) for it in names)):
            names.append(name)
    return names[:_MAX_ACTIONS]


def _flight_ticks(avatar: Avatar) -> float:
    """How long its highest jump lasts, or 0 if it has none."""
    jumps = [(it["yOnGround"][1], it["y"][1]) for it in avatar.motion.actions.values() if "yOnGround" in it]
    return max((-2 * speed / gravity for speed, gravity in jumps if gravity > 0), default=0)
