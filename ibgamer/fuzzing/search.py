"""Plays random inputs on many seeds, then shrinks the shortest case of each fault."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.errors import GameError, InputError
from ibgamer.fuzzing.evidence import Evidence, leave_evidence
from ibgamer.fuzzing.shrinking import IDLE, Inputs, shrink
from ibgamer.fuzzing.trials import Fault, Kind, Trials
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool
from ibgamer.runtime.recorder import recording_paths
from ibgamer.runtime.seeds import check_seeds

SHRINK_SECONDS = 60
MAX_FINDINGS = 10
_MEAN_TICKS_HELD = (1, 4, 16)


@dataclass(frozen=True)
class Finding:
    """It took `found_after` decisions, and now takes `decisions`, of which `inputs` are not idle.

    It was seen on `seeds` seeds. One that `repeats` happened again when its shrunken inputs were played.
    """

    kind: Kind
    message: str
    seed: int
    seeds: int
    found_after: int
    decisions: int
    inputs: int
    repeats: bool
    replay: Path
    screenshot: Path | None


@dataclass(frozen=True)
class Fuzzed:
    """`unshrunk` has the messages of the faults past MAX_FINDINGS."""

    game: str
    episodes: int
    findings: tuple[Finding, ...]
    unshrunk: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        findings = [
            vars(each) | {"replay": str(each.replay), "screenshot": each.screenshot and str(each.screenshot)}
            for each in self.findings
        ]
        return vars(self) | {"findings": findings}


def fuzz(
    pool: Pool,
    plan: Plan,
    seeds: Sequence[int],
    folder: Path,
    *,
    patience_s: float = FREEZE_TIMEOUT_S,
    shrink_seconds: float = SHRINK_SECONDS,
    on_progress: Callable[[str], None] = lambda _: None,
) -> Fuzzed:
    """`on_progress` is called after each episode, and before the shrinking."""
    check_seeds(seeds)
    recording_paths(folder / "fault.json", seeds[:1])  # Refuses a folder that cannot be written.
    plan, distinct = plan.with_policy(None), list(dict.fromkeys(seeds))

    def explore(seed: int) -> list[tuple[Fault, Trials]]:
        trials, inputs = Trials(pool, plan, seed, patience_s), monkey(plan, seed)
        found = list(trials.faults(inputs))
        real = (each for each in found if each.kind != "stall" or trials.reproduce(each, inputs[: each.decisions]))
        return [(fault, trials) for fault in real]

    cases: dict[tuple[str, str], list[tuple[Fault, Trials]]] = {}
    for found in pool.map(explore, distinct, lambda _: on_progress(f"Fuzzing {plan.game.id}")):
        for fault, trials in found:
            cases.setdefault(fault.key, []).append((fault, trials))

    def settle(alike: list[tuple[Fault, Trials]]) -> Finding:
        fault, trials = min(alike, key=lambda case: case[0].decisions)
        finding = _shrunk(fault, trials, folder, time.monotonic() + shrink_seconds)
        return replace(finding, seeds=len({each.seed for _, each in alike}))

    groups = list(cases.values())
    if groups:
        on_progress(f"Shrinking {min(len(groups), MAX_FINDINGS)} of them")
    findings = pool.map(settle, groups[:MAX_FINDINGS])
    unshrunk = tuple(alike[0][0].message for alike in groups[MAX_FINDINGS:])
    return Fuzzed(plan.game.id, len(distinct), tuple(findings), unshrunk)


def monkey(plan: Plan, seed: int) -> list[Decision]:
    """Each episode has its own habits: plain random play never holds a key for long, nor keeps off a deadly one."""
    chance, actions = random.Random(seed), list(plan.game.definition.actions.values())
    mean_held, evenness = chance.choice(_MEAN_TICKS_HELD), chance.choice((0, 1, 3))
    weights = [chance.random() ** evenness for _ in actions]
    decisions: list[Decision] = []
    while len(decisions) < plan.decisions:
        [index] = chance.choices(range(len(actions)), weights)
        at = (round(chance.random(), 3), round(chance.random(), 3)) if actions[index].aim else None
        decisions += [Decision(index, at=at)] * (1 + int(chance.expovariate(1 / mean_held)))
    return decisions[: plan.decisions]


def _shrunk(fault: Fault, trials: Trials, folder: Path, deadline: float) -> Finding:
    def fails_by(inputs: Inputs) -> int | None:
        again = trials.reproduce(fault, inputs)
        return again.decisions if again else None

    inputs = shrink(monkey(trials.plan, trials.seed)[: fault.decisions], fails_by, deadline)
    last = trials.reproduce(fault, inputs, exact=True)
    inputs = inputs[: last.decisions] if last else inputs
    # The replay of a stall goes on through the probe, to show that nothing moves.
    shown, decisions = trials.with_probe(inputs) if fault.kind == "stall" else (trials, list(inputs))
    tag = hashlib.sha256(ascii(fault.key).encode()).hexdigest()[:6]
    evidence = Evidence.named(folder, f"{trials.plan.game.id}-{fault.kind}-{tag}")
    with suppress(GameError, InputError):
        leave_evidence(trials.pool, Job(shown.plan, trials.seed), decisions, fault.fatal, evidence)
    return Finding(
        kind=fault.kind,
        message=(last or fault).message,
        seed=trials.seed,
        seeds=1,
        found_after=fault.decisions,
        decisions=len(inputs),
        inputs=sum(each != IDLE for each in inputs),
        repeats=last is not None,
        replay=evidence.replay,
        screenshot=evidence.screenshot if evidence.screenshot.exists() else None,
    )
