"""What one action does at one moment of a seed: to the raw input, and to how the episode ends."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ibgamer.errors import InputError, suggestion
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Job, Plan, Raw
from ibgamer.survey.experiments import Runner
from ibgamer.survey.values import compact

MAX_HELD_MS = 10_000
_WATCHED_MS = 500
_SHOWN = 5
_ENTRY_LENGTH = 160


@dataclass(frozen=True)
class Difference:
    """The entries of the raw input that are there only with the action, and only without, `ms` after it began."""

    ms: int
    acting: list[str]
    idle: list[str]


@dataclass(frozen=True)
class WhatIf:
    """An action in place of the engine's, for `ticks` decisions from number `index`.

    In `episode` the engine then goes on. The `differences` and the two `screenshots` are of plays in which nothing more
    is done, one with the action and one idle.
    """

    action: str
    index: int
    ticks: int
    episode: Episode
    differences: list[Difference]
    screenshots: tuple[bytes, bytes] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        change = {"action": self.action, "decision": self.index, "decisions": self.ticks}
        return change | {"episode": self.episode.to_json(), "differences": list(map(vars, self.differences))}

    def describe(self) -> str:
        """The differences in words."""
        lines = []
        for each in self.differences:
            lines.append(f"after {each.ms} ms:{'' if each.acting or each.idle else ' no entry differs'}")
            for label, entries in ((self.action, each.acting), ("idle", each.idle)):
                lines += [f"  {label}: {entry}" for entry in entries]
        return "\n".join(lines)


def check_trial(plan: Plan, action: str, ms: float) -> None:
    if action not in plan.game.actions:
        raise InputError(f"Unknown action {action!r:.60}. {suggestion(action, plan.game.actions)}")
    if not 0 <= ms <= MAX_HELD_MS:
        raise InputError(f"An action is tried for 0 to {MAX_HELD_MS:,} ms, not {ms:g}.")


def what_if(
    runner: Runner, seed: int, index: int, action: str, ms: float = 0, at: tuple[float, float] | None = None
) -> WhatIf:
    """Try `action`, aimed `at` a point, for `ms` or else one decision. The episode must reach decision `index`."""
    plan = runner.plan
    ticks = runner.ticks(ms)
    change = dict.fromkeys(range(index, index + ticks), Decision(plan.game.actions.index(action), at=at))
    watched = ticks + runner.ticks(_WATCHED_MS + plan.lag.high)
    idle = dict.fromkeys(range(index, index + watched), Decision(0))
    offsets = sorted({1, 2, max(1, watched // 4), watched // 2, watched})

    def watch(forced: dict[int, Decision]) -> tuple[list[Raw | None], bytes]:
        session = runner.pool.session(Job(plan, seed, forced=forced, paint=True), raws=True)
        return [session.run(index + offset).raw for offset in offsets], session.screenshot()

    (acting, picture), (idling, idle_picture) = runner.map("trying an action", watch, [idle | change, idle])
    [episode] = runner.map("trying an action", runner.pool.episode, [Job(plan, seed, forced=change)])
    differences = []
    for offset, ours, theirs in zip(offsets, acting, idling, strict=True):
        differences.append(Difference(_ms(plan, offset), _only_in(ours, theirs), _only_in(theirs, ours)))
        if not (ours and theirs):
            break
    return WhatIf(action, index, ticks, episode, differences, (picture, idle_picture))


def _ms(plan: Plan, ticks: int) -> int:
    return round(ticks * plan.tick_frames * 1000 / 60)


def _only_in(raw: Raw | None, other: Raw | None) -> list[str]:
    if raw is None or other is None:
        return [] if raw else ["(the episode has ended)"]
    only = list(Counter(_entries(raw.value, "raw")) - Counter(_entries(other.value, "raw")))
    shown = [f"{path} {compact(json.loads(text), 12)}"[:_ENTRY_LENGTH] for path, text in only[:_SHOWN]]
    more = [f"... and {len(only) - _SHOWN} more"] if len(only) > _SHOWN else []
    return shown + more + ["raw.data differs"] * (raw.data != other.data)


def _entries(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """Each object of a list is one entry whatever its place, since a new one shifts those after it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _entries(item, f"{path}.{key}")
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield f"{path}[{'' if isinstance(item, dict) else place}]", json.dumps(item)
    else:
        yield path, json.dumps(value)
