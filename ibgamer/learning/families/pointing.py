"""Policies for games of the pointer: click on things, aim at them, or lead the player to them and away from danger."""

from collections.abc import Iterator

from ibgamer.learning.families.proposal import Proposal, param, write_policy
from ibgamer.learning.families.steering import likely_targets
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics.player import common_kinds
from ibgamer.survey.mechanics.understanding import Avatar, Understanding

_TARGETS, _ACTIONS = 5, 2
_AT_TARGET = ("target.x + lead_ticks * target.vx", "target.y + lead_ticks * target.vy")
_AT_OPEN_SPOT = ("openSpot.x", "openSpot.y")


def propose(known: Understanding) -> Iterator[Proposal]:
    seen, avatar = known.seen, known.avatar
    aimed = [name for name, action in known.actions.items() if action.aim][:_ACTIONS]
    player = avatar.path.player if avatar else None
    if avatar and avatar.path.player.follows_pointer:
        for name in aimed:
            yield _dodging(known, avatar, name)
    still = [kind for kind in common_kinds(seen) if not seen.is_backdrop(kind) and not seen.is_number(kind)]
    kinds = dict.fromkeys(_clicked(known) + likely_targets(known, player) + still)
    for kind in [kind for kind in kinds if not player or kind != player.kind][:_TARGETS]:
        for name in aimed:
            roles = {"player": [player.kind] if player else [], "target": [kind]}
            params = {"lead_ticks": param(1, 0, 15), "period_ms": param(known.tick_ms, known.tick_ms, 600)}
            when = f"target and timeMs % period_ms < {known.tick_ms + 1:.0f}"
            rules = [Rule(when=when, do=name, at=_AT_TARGET, why="Aim where the nearest target is going.")]
            values = {"screen": known.screen, "dodges": False}
            policy = write_policy(known, "pointing", known.looks(roles), rules, params, **values)
            yield Proposal(
                policy, f"pointing {name} {seen.name(kind)}", f"It aims the action {name} at the nearest target.", roles
            )


def _clicked(known: Understanding) -> list[int]:
    """The kinds that were under the pointer when the score rose, the surest first."""
    seen, (left, top, width, height) = known.seen, known.screen
    x = (seen.aim[seen.tick, 0] - left) / width * seen.width
    y = (seen.aim[seen.tick, 1] - top) / height * seen.height
    under = (abs(x - seen.x) <= seen.w / 2) & (abs(y - seen.y) <= seen.h / 2)
    paid = under & ((seen.gain > 0) | (seen.later(seen.gain, 1) > 0))[seen.tick]
    shares = {kind: paid[rows].sum() / (under[rows].sum() + 2) for kind, rows in seen.rows.items()}
    return sorted((kind for kind in shares if shares[kind] > 0.15), key=lambda kind: -shares[kind])


def _dodging(known: Understanding, avatar: Avatar, action: str) -> Proposal:
    found, size = avatar.roles, max(avatar.path.size)
    roles = {"player": [avatar.path.player.kind], "target": found.reward, "danger": found.danger + found.untouched}
    params = {
        "danger_px": param(4 * size, size, 12 * size),
        "step_px": param(1.5 * size, size / 4, 6 * size),
        "lead_ticks": param(1, 0, 15),
    }
    rules = [
        Rule(when="danger.distancePx < danger_px", do=action, at=_AT_OPEN_SPOT, why="A danger is near, so make room."),
        Rule(when="target", do=action, at=_AT_TARGET, why="Go for the nearest reward."),
        Rule(when="openSpot", do=action, at=_AT_OPEN_SPOT, why="Keep to where there is most room."),
    ]
    looks = known.looks(roles, "danger")
    policy = write_policy(known, "pointing", looks, rules, params, screen=known.screen, dodges=True)
    return Proposal(policy, "dodging", "It leads the player with the pointer, away from danger and to rewards.", roles)
