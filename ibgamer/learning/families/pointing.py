"""Policies for games of the pointer: click on things, aim at them, or lead the player to them and away from danger."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ibgamer.learning.families.proposal import Proposal, param, write_policy
from ibgamer.learning.families.steering import bounds_of, likely_targets
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics.exploring import is_tap
from ibgamer.survey.mechanics.player import common_kinds
from ibgamer.survey.mechanics.understanding import Avatar, Understanding

_TARGETS, _ACTIONS, _PAYING_TICKS = 7, 2, 3
# A click takes a while to show, and a second one on the same spot may count as a miss.
_PATIENT_TARGETS, _CLICK_TICKS = 2, 2.5
_AT_TARGET = ("target.x + lead_ticks * target.vx", "target.y + lead_ticks * target.vy")
_TOWARDS_TARGET = ("towardsTarget.x", "towardsTarget.y")
_AT_OPEN_SPOT = ("openSpot.x", "openSpot.y")


def propose(known: Understanding) -> Iterator[Proposal]:
    seen, avatar = known.seen, known.avatar
    aimed = [name for name, action in known.actions.items() if action.aim][:_ACTIONS]
    player = avatar.path.player if avatar else None
    if avatar and avatar.path.player.follows_pointer:
        spans = np.nanstd(avatar.path.x), np.nanstd(avatar.path.y)
        for name in aimed:
            if min(spans) < max(spans) / 10:
                yield from _following(known, avatar, name, "xy"[int(np.argmax(spans))])
            else:
                yield _dodging(known, avatar, name)
    others = [kind for kind in common_kinds(seen) if not seen.is_backdrop(kind) and not seen.is_number(kind)]
    others = [kind for kind in others if not player or kind != player.kind]
    likely, paying = likely_targets(known, player), _paying_looks(known)
    moving = [look for kind in likely for look in seen.looks_of(kind)]
    singly = [seen.looks_of(kind) for kind in dict.fromkeys(likely + others)]
    for rank, looks in enumerate(filter(None, [paying, paying[:1], moving, *singly][:_TARGETS])):
        for name in aimed:
            yield _aiming(known, name, looks, 0)
            if rank < _PATIENT_TARGETS:
                yield _aiming(known, name, looks, _CLICK_TICKS)


def _aiming(known: Understanding, action: str, looks: list[str], pause_ticks: float) -> Proposal:
    seen, player = known.seen, [known.avatar.path.player.kind] if known.avatar else []
    kinds = np.unique(seen.kind_of_look[np.isin(seen.looks, looks)]).tolist()
    # A key or button that is held must be let go before it can act again.
    pause_ms = known.tick_ms * max(pause_ticks, 0 if is_tap(known.actions[action]) else 0.5)
    params = {"lead_ticks": param(1, 0, 15), "pause_ms": param(pause_ms, 0, 600)}
    when = "target and sinceActionMs >= pause_ms"
    ticks = "lead_ticks"
    if shot := known.avatar and known.avatar.roles.shot_speed:
        ticks, params["shot_px"] = "(lead_ticks + target.distancePx / shot_px)", param(shot, shot / 2, 3 * shot)
    x, y = (it.replace("lead_ticks", ticks) for it in _AT_TARGET)
    rules = [Rule(when=when, do=action, at=(x, y), why="Aim where the nearest target is going.")]
    roles = {"player": [look for kind in player for look in seen.looks_of(kind)], "target": looks}
    policy = write_policy(known, "pointing", known.named(roles), rules, params, screen=known.screen, dodges=False)
    summary = f"It aims the action {action} at the nearest target."
    return Proposal(
        policy, f"pointing {action} {looks[0]} {len(looks)} {pause_ticks}", summary, {"player": player, "target": kinds}
    )


def _paying_looks(known: Understanding) -> list[str]:
    """The looks that were under the pointer when the score rose, the surest first."""
    seen, (left, top, width, height) = known.seen, known.screen
    x = (seen.aim[seen.tick, 0] - left) / width * seen.width
    y = (seen.aim[seen.tick, 1] - top) / height * seen.height
    begun = (seen.later(seen.aim, -1) != seen.aim).any(axis=1) & np.isfinite(seen.aim[:, 0])
    under = (abs(x - seen.x) <= seen.w / 2) & (abs(y - seen.y) <= seen.h / 2) & begun[seen.tick]
    paid = np.any([seen.later(seen.gain, ticks) > 0 for ticks in range(_PAYING_TICKS)], axis=0)
    paid &= ~(seen.lost[seen.episode] & (seen.ends[seen.episode] - np.arange(seen.ticks) < _PAYING_TICKS))
    tries, hits = (np.bincount(seen.look[it], minlength=len(seen.looks)) for it in (under, under & paid[seen.tick]))
    shares = hits / (tries + 2)
    enough = max(0.15, 0.6 * shares.max(initial=0), paid[begun].mean() if begun.any() else 0)
    return [seen.looks[look] for look in np.argsort(-shares, kind="stable") if shares[look] > enough]


def _dodging(known: Understanding, avatar: Avatar, action: str) -> Proposal:
    found, size = avatar.roles, max(avatar.path.size)
    roles = {"player": [avatar.path.player.kind], "target": found.reward, "danger": found.danger + found.untouched}
    params = {
        "danger_px": param(4 * size, size, 12 * size),
        "step_px": param(1.5 * size, size / 4, 6 * size),
    }
    rules = [
        Rule(when="danger.distancePx < danger_px", do=action, at=_AT_OPEN_SPOT, why="A danger is near, so make room."),
        Rule(when="towardsTarget", do=action, at=_TOWARDS_TARGET, why="Go for the nearest reward."),
        Rule(when="openSpot", do=action, at=_AT_OPEN_SPOT, why="Keep to where there is most room."),
    ]
    looks = known.looks(roles, "danger")
    policy = write_policy(known, "pointing", looks, rules, params, screen=known.screen, dodges=True)
    return Proposal(policy, "dodging", "It leads the player with the pointer, away from danger and to rewards.", roles)


def _following(known: Understanding, avatar: Avatar, action: str, axis: str) -> Iterator[Proposal]:
    """For a player that the pointer leads along one axis, such as a paddle or a basket."""
    seen, found, along = known.seen, avatar.roles, "xy".index(axis)
    size = avatar.path.size[along] / (seen.width, seen.height)[along] * known.screen[2 + along]
    likely = likely_targets(known, avatar.path.player)
    moving = [kind for kind in likely if kind not in found.danger and kind not in found.untouched]
    params = {"danger_ticks": param(4, 0, 20), "room": param(1.1 * size, size / 2, 3 * size)}
    goal, middle = f"(target.{axis} or player.{axis})", known.screen[along] + known.screen[2 + along] / 2
    near = f"danger.inTicks < danger_ticks and abs({goal} - danger.{axis}) < room"
    # Near an edge there is room only towards the middle.
    is_inside = f"abs(danger.{axis} - {middle:.3g}) < {known.screen[2 + along] / 2:.3g} - 1.5 * room"
    side = f"sign({goal} - danger.{axis} + 0.001 if {is_inside} else {middle:.3g} - danger.{axis})"
    aside = f"danger.{axis} + room * {side}"
    rules = [
        Rule(
            when=near,
            do=action,
            at=(aside, "player.y") if along == 0 else ("player.x", aside),
            why="Step aside from a danger.",
        ),
        Rule(when="target", do=action, at=("target.x", "target.y"), why="Wait where the first target will arrive."),
    ]
    for target in filter(None, (found.reward, moving, *([kind] for kind in likely[:2]))):
        roles = {
            "player": [avatar.path.player.kind],
            "target": target,
            "danger": [it for it in found.danger if it not in target],
        }
        values: dict[str, Any] = {"screen": known.screen, "axis": axis, "walls": bounds_of(known, target, axis)}
        policy = write_policy(known, "following", known.looks(roles), rules, params, None, **values)
        summary = "It leads the player with the pointer, to where the next target will arrive."
        yield Proposal(policy, f"following {action} {len(target)} {seen.name(target[0])}", summary, roles)
