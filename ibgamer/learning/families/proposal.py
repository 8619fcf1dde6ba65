"""A policy that a family proposes, and the parts that families write theirs from."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from ibgamer.policy import Policy, Rules
from ibgamer.policy.rules import Param, Rule
from ibgamer.survey.mechanics.picking import Pick
from ibgamer.survey.mechanics.understanding import Understanding

_LINE = 110
_TAP_EVERY_MS, _MOST_TAPS, _HARMFUL_PAYOFF = 1000, 4, -2
_STARTING_TICKS = 2
_STEERING_TEMPLATES = ("attraction", "following", "grid", "lookahead", "steering")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("extractors")),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


@dataclass(frozen=True)
class Proposal:
    """A policy to try. `summary` says how it plays, and `roles` has the kinds that it heeds.

    `design` names its family and its choices, and stays the same when it is written again from more play."""

    policy: Policy
    design: str
    summary: str
    roles: Mapping[str, Sequence[int]]

    @property
    def family(self) -> str:
        return self.design.split(" ")[0]


def write_policy(
    known: Understanding,
    template: str,
    looks: Mapping[str, Sequence[str]],
    rules: Sequence[Rule],
    params: Mapping[str, Param],
    way: Pick | None = None,
    still: Sequence[str] = (),
    **values: Any,
) -> Policy:
    """The policy whose extractor is that template. Looks are a page's text, so they go in only through `js`.

    `way` picks the player, if that is not the one that the actions were found to move. The objects of the
    `still` roles are not followed."""
    way = way or (known.avatar.path.player.way if known.avatar else Pick())
    landmarks = known.looks({"landmark": known.landmarks}).get("landmark")
    view = {"landmarks": landmarks, "which": way.which, "displays": way.displays} if "player" in looks else {}
    view = {name: value for name, value in (view | {"still": list(still)}).items() if value}
    taps = _taps(known, rules) if template in _STEERING_TEMPLATES else []
    period = {"tap_every_ms": param(_TAP_EVERY_MS, 3 * len(taps) * known.tick_ms, 4 * _TAP_EVERY_MS)} if taps else {}
    rules = [*_start(known), *taps, *rules]
    values |= {
        "roles": looks,
        "view": view,
        "js": js,
        "watch": f"watch(raw, memory, info, ROLES{', VIEW' * bool(view)})",
    }
    values["idle"] = next(iter(known.actions))
    values["clock"] = ", timeMs: info.nowMs" * any("timeMs" in str(rule.when) for rule in rules)
    source = _TEMPLATES.get_template(f"{template}.js.jinja").render(values)
    return Policy(source, Rules(tick=round(known.tick_ms), params={**params, **period}, rules=rules))


def _start(known: Understanding) -> list[Rule]:
    """A rule that gets the game going, if it waits for an input: the one after which most began to move."""
    seen = known.seen
    firsts = np.flatnonzero(seen.waiting & (seen.action > 0) & ~(seen.later(seen.latest_action.astype(float), -1) > 0))
    if not len(firsts):
        return []
    moving = np.bincount(seen.tick[np.abs(seen.steps).sum(axis=1) > 0], minlength=seen.ticks).astype(float)
    after = np.nan_to_num(seen.later(moving, _STARTING_TICKS))[firsts]
    number = max(np.unique(seen.action[firsts]), key=lambda action: after[seen.action[firsts] == action].mean())
    return [Rule(when="timeMs == 0", do=list(known.actions)[number], why="The game waits for a first input.")]


def firing(known: Understanding, action: int, fire: int) -> bool:
    """Whether that action has all the inputs of the action `fire`."""
    actions = list(known.actions.values())
    ours, theirs = ({*it.hold, *it.press} for it in (actions[action], actions[fire]))
    return action == fire or bool(theirs and theirs <= ours)


def _taps(known: Understanding, rules: Sequence[Rule]) -> list[Rule]:
    """Rules that now and then take the actions which steer nothing. Such a one may fire, serve or go on."""
    player, steady = known.players[0], {rule.do for rule in rules}
    axes = [it.pushes for axis, it in player.responses.items() if player.controls(axis)]
    names = [
        name
        for number, (name, action) in enumerate(known.actions.items())
        if all(abs(pushes[number]) < abs(pushes).max() / 6 for pushes in axes)
        and known.payoffs[number] > _HARMFUL_PAYOFF
        and not (action.aim or name in steady or not number)
        and (not known.avatar or known.avatar.motion.ignores(name))
    ]
    why = "This action steers nothing, but may be needed to fire, to serve or to go on."
    ticks = [f"{at * known.tick_ms - 1:.0f}" for at in range(_MOST_TAPS + 1)]
    return [
        Rule(when=f"{ticks[at]} < timeMs % tap_every_ms <= {ticks[at + 1]}", do=name, why=why)
        for at, name in enumerate(names[:_MOST_TAPS])
    ]


def param(value: float, low: float, high: float) -> Param:
    value, low, high = (float(f"{number:.3g}") for number in (value, low, high))
    return Param(value=min(max(value, low), high), min=low, max=high)


def field(name: str) -> str:
    """How a rule reaches the entry of that name."""
    return f".{name}" if re.fullmatch(r"[a-z]+_[a-z_]+|left|right|up|down|wait|jump", name) else f"[{json.dumps(name)}]"


def js(value: Any, indent: str = "") -> str:
    """A JavaScript literal, on one line if it fits."""
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
    if isinstance(value, Mapping):
        keys = [key if re.fullmatch("[a-zA-Z][a-zA-Z_]*", key) else f"[{json.dumps(key)}]" for key in value]
        items = [f"{key}: {js(item, indent + '  ')}" for key, item in zip(keys, value.values(), strict=True)]
        opening, closing, line = "{", "}", f"{{ {', '.join(items)} }}" if items else "{}"
    elif isinstance(value, list | tuple):
        items = [js(item, indent + "  ") for item in value]
        opening, closing, line = "[", "]", f"[{', '.join(items)}]"
    else:
        return json.dumps(value)
    if len(indent + line) < _LINE - 12 and "\n" not in line:
        return line
    lines = [""]
    for item in items:
        if lines[-1] and (opening == "{" or len(indent + lines[-1] + item) > _LINE):
            lines.append("")
        lines[-1] += f" {item},"
    return "\n".join([opening, *(f"{indent} {it}" for it in lines), indent + closing])
