"""Policies that go towards some kinds and away from others, as a linear value function fitted to play has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ibgamer.learning.families.proposal import Proposal, field, param, write_policy
from ibgamer.policy.rules import Rule
from ibgamer.survey.mechanics import payoffs
from ibgamer.survey.mechanics.experience import Floats
from ibgamer.survey.mechanics.exploring import is_tap
from ibgamer.survey.mechanics.path import Path
from ibgamer.survey.mechanics.player import common_kinds
from ibgamer.survey.mechanics.understanding import Understanding

_MAX_ACTIONS, _KINDS_TRIED, _MOST_TERMS = 9, 16, 4
_AHEAD_TICKS, _GAIN_TICKS, _VALUE_TICKS = 6, 4, 10
# How far a kind's pull may reach, in distances at which the two touch.
_REACHES = (1, 2.5, 6)
# How much a loss counts, against a gain.
_CAUTIONS = (1, 0, 4)
_LEAST_EVIDENCE = 1.0
_SURE_PAYOFF = 2


@dataclass(frozen=True)
class _Term:
    """The nearness of a kind, which is 1 / (1 + (distance / reach) ** 2), and its weight in the value."""

    kind: int
    reach: float
    weight: float


def propose(known: Understanding) -> Iterator[Proposal]:
    if not (avatar := known.avatar) or not any(map(avatar.path.player.controls, "xy")):
        return
    seen, path = known.seen, avatar.path
    gains = payoffs.soon(seen, payoffs.gains(seen), _GAIN_TICKS)
    losses = payoffs.soon(seen, payoffs.losses(seen, path.losses), _VALUE_TICKS)
    nearness, drift = _nearness(path), _drift(known, path)
    for caution in _CAUTIONS:
        if terms := _fit(path, nearness, gains - caution * losses):
            yield _proposal(known, path, drift, terms, caution)
    # What play has not shown, the tuner may: it keeps away from all that moves.
    kinds = [*avatar.roles.danger, *avatar.roles.untouched, *avatar.roles.targets]
    nearest = {kind: reach for kind, reach in reversed(nearness) if kind in kinds}
    if terms := [_Term(kind, reach, -1) for kind, reach in nearest.items()][-_MOST_TERMS:]:
        yield _proposal(known, path, drift, terms, np.inf)


def _nearness(path: Path) -> dict[tuple[int, float], Floats]:
    """At each tick, for each kind and reach. It is NaN while there is no such object."""
    seen, found = path.seen, {}
    thickness = np.minimum(seen.w, seen.h)
    apart = np.hypot(*(np.abs(path.offsets) - (np.column_stack([seen.w, seen.h]) - thickness[:, None]) / 2).clip(0).T)
    kinds = [kind for kind in common_kinds(seen) if kind != path.player.kind and not seen.is_backdrop(kind)]
    # What the player wears or gives off says nothing of where to go.
    kinds = [kind for kind in kinds if not seen.is_number(kind) and path.came_from_afar[seen.rows[kind]].mean() > 0.3]
    kinds = [kind for kind in kinds if seen.moving_share(kind) > 0.2 or not seen.is_text(kind)]
    for kind in kinds[:_KINDS_TRIED] + [kind for kind in seen.rows if kind not in kinds and _is_landmark(path, kind)]:
        rows, distances = seen.rows[kind], np.full(seen.ticks, np.nan)
        np.fmin.at(distances, seen.tick[rows], apart[rows])
        for times in _REACHES:
            reach = float(f"{times * (np.mean(path.size) + np.median(thickness[rows])) / 2:.3g}") or 1
            found[kind, reach] = 1 / (1 + (distances / reach) ** 2)
    return found


def _is_landmark(path: Path, kind: int) -> bool:
    """Whether it is always there, though the player begins on it."""
    seen, rows = path.seen, path.seen.rows[kind]
    stays = np.mean(seen.counts(kind) > 0) > 0.9 and not seen.is_backdrop(kind) and not seen.is_number(kind)
    return bool(stays and np.mean(path.gaps[rows] > 0) > 0.2 and not seen.is_text(kind))


def _fit(path: Path, nearness: dict[tuple[int, float], Floats], outcome: Floats) -> list[_Term]:
    """Forward selection by least squares. The weights are scaled so that the largest is 1."""
    usable, chosen, weights = path.in_play, list[tuple[int, float]](), np.zeros(0)
    # Episodes begin alike, so the time since then would otherwise pass for an effect of whatever is near at first.
    index = path.seen.index[usable]
    clock = np.column_stack([np.ones(len(index)), np.log1p(index), np.exp(-index / 30)])
    basis = np.linalg.qr(clock)[0]
    outcome = outcome[usable] - basis @ (basis.T @ outcome[usable])
    # Whether a kind is there at all is not up to the player, so it counts as average while absent.
    columns = {key: it[usable] for key, it in nearness.items() if np.isfinite(it[usable]).any()}
    columns = {key: np.nan_to_num(it - np.nanmean(it)) for key, it in columns.items()}
    columns = {key: it - basis @ (basis.T @ it) for key, it in columns.items()}
    rest = outcome
    while len(chosen) < _MOST_TERMS and rest.std():
        open_keys = [key for key, it in columns.items() if it.std() > 0.01 and key[0] not in dict(chosen)]
        fits = {key: abs(np.corrcoef(columns[key], rest)[0, 1]) for key in open_keys}
        if not fits or max(fits.values()) * np.sqrt(len(rest) / _VALUE_TICKS) < _LEAST_EVIDENCE:
            break
        chosen.append(max(fits, key=fits.__getitem__))
        features = np.column_stack([columns[key] for key in chosen])
        weights = np.linalg.lstsq(features, outcome)[0]
        rest = outcome - features @ weights
    return [_Term(*key, weight / np.abs(weights).max()) for key, weight in zip(chosen, weights, strict=True)]


def _drift(known: Understanding, path: Path) -> dict[str, Any]:
    """The player's coming speed, from its present one and the action, as `distancesAfter` takes it."""
    seen, actions = known.seen, list(known.actions.items())
    shares = np.linspace(1, 0, _AHEAD_TICKS, endpoint=False)
    taken = np.eye(len(actions))[seen.action]
    held = np.sum([seen.later(taken, at) * share for at, share in enumerate(shares / shares.sum())], axis=0)
    steps, carries = [], []
    for axis, (speed, coming) in enumerate(((path.vx, path.next_vx), (path.vy, path.next_vy))):
        free = np.where(path.is_at_edge(axis), np.nan, coming)
        mean = np.mean([seen.later(free, at) for at in range(_AHEAD_TICKS)], axis=0)
        features = np.column_stack([speed, held])
        usable = path.in_play & np.isfinite(features).all(axis=1) & np.isfinite(mean)
        carry, *each = np.linalg.lstsq(features[usable], mean[usable])[0]
        steps.append(each)
        carries += [carry] if np.nanstd(speed) else []
    table = np.transpose(steps)
    once = np.array([shares[0] / shares.sum() if is_tap(action) else 1 for _, action in actions])
    table = table[0] + (table - table[0]) * once[:, None]
    table[np.abs(table) < np.abs(table).max() / 8] = 0
    named = {name: [float(f"{it:.2g}") for it in step] for (name, action), step in zip(actions, table, strict=True)}
    drift = {
        "carry": round(float(np.clip(np.mean(carries or [0]), 0, 1)), 2),
        "steps": {name: named[name] for name, action in actions[:_MAX_ACTIONS] if not action.aim},
    }
    if not known.camera.any():
        (left, right), (top, bottom) = ((float(np.nanmin(it)), float(np.nanmax(it))) for it in (path.x, path.y))
        drift["bounds"] = [left, top, right, bottom]
    return drift


def _proposal(known: Understanding, path: Path, drift: dict[str, Any], terms: list[_Term], caution: float) -> Proposal:
    roles, size = {"player": [path.player.kind]}, max(known.seen.width, known.seen.height)
    params = {"ahead_ticks": param(_AHEAD_TICKS, 2, 16), "middle_weight": param(0.02, 0, 0.5)}
    value = f"-middle_weight * {{0}}.middlePx / {size:.0f}"
    for number, term in enumerate(terms, 1):
        role, sign = (f"reward{number}", "+") if term.weight > 0 else (f"danger{number}", "-")
        roles[role], params[f"{role}_weight"] = [term.kind], param(abs(term.weight), 0, 2)
        value += f" {sign} {role}_weight / (1 + ({{0}}.{role}Px / {term.reach:g}) ** 2)"
    choices, usual = {}, list(known.actions)[known.usual_action]
    taps = known.usual_ticks > 1 and usual in drift["steps"]
    for number, name in enumerate(known.actions):
        if name in drift["steps"]:
            choices[name] = value.format(f"after{field(name)}") + f" + bonus_{number}" * bool(number)
            payoff = known.payoffs[number] - known.payoffs[0]
            bonus = 0.3 if number == known.usual_action and not taps else 0.03 * payoff if payoff > _SURE_PAYOFF else 0
            params |= {f"bonus_{number}": param(bonus if number else 0, -0.1, max(0.1, 2 * bonus))} if number else {}
    why = "Weigh how near each action comes to what goes with gains, and how far it keeps from what goes with losses."
    others = [role for role in roles if role != "player"]
    rules = [Rule(when="after", choose=choices, why=why)]
    if taps:
        period = known.usual_ticks * known.tick_ms
        params["rhythm_ms"] = param(period, 2 * known.tick_ms, 2.5 * period)
        when = f"(timeMs + 1) % rhythm_ms < {known.tick_ms:.0f}"
        dangers = [(f"danger{number}", it.reach) for number, it in enumerate(terms, 1) if it.weight < 0]
        when += "".join(f" and after{field(usual)}.{role}Px > room_share * {reach:g}" for role, reach in dangers)
        params |= {"room_share": param(0.3, 0, 1.5)} if dangers else {}
        why = f"This action does well in a rhythm{', unless it leads near a danger' * bool(dangers)}."
        rules.insert(0, Rule(when=when, do=usual, why=why))
    policy = write_policy(known, "attraction", known.looks(roles), rules, params, drift=drift, others=others)
    shown = {role: [it.kind for it in terms if it.weight * sign > 0] for role, sign in (("reward", 1), ("danger", -1))}
    summary = "It goes towards what was near before gains, and away from what was near before losses."
    return Proposal(policy, f"attraction {caution}", summary, {"player": roles["player"]} | shown)
