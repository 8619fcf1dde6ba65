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
from ibgamer.fuzzing.failure_files import FailureFiles, save_failure
from ibgamer.fuzzing.faults import Fault, FaultFinder, Kind
from ibgamer.fuzzing.shrinking import IDLE, Inputs, shrink
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Plan, Pool
from ibgamer.runtime.recorder import recording_paths
from ibgamer.runtime.seeds import check_seeds

SHRINK_SECONDS = 60
MAX_FINDINGS = 10
_MEAN_TICKS_HELD = (1, 4, 16)


@dataclass(frozen=True)
class Finding:
    """A fault, seen on `seeds` seeds, with its shrunk replay. It `repeats` if that replay brought it on again.

    It took `found_after` decisions, and now takes `decisions`, of which `inputs` are not idle.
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
    """The result of a fuzz run. `unshrunk` has the messages of the faults past MAX_FINDINGS."""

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
    freeze_timeout_s: float = FREEZE_TIMEOUT_S,
    shrink_seconds: float = SHRINK_SECONDS,
    on_progress: Callable[[str], None] = lambda _: None,
) -> Fuzzed:
    """Fuzz a game, and save each fault to `folder`. `on_progress` is called after each episode and before shrinking."""
    check_seeds(seeds)
    recording_paths(folder / "fault.json", seeds[:1])  # Refuses a folder that cannot be written.
    plan, distinct = plan.with_policy(None), list(dict.fromkeys(seeds))

    def explore(seed: int) -> list[tuple[Fault, FaultFinder]]:
        finder, inputs = FaultFinder(pool, plan, seed, freeze_timeout_s), random_inputs(plan, seed)
        found = list(finder.faults(inputs))
        real = (each for each in found if each.kind != "stall" or finder.reproduce(each, inputs[: each.decisions]))
        return [(fault, finder) for fault in real]

    cases: dict[tuple[str, str], list[tuple[Fault, FaultFinder]]] = {}
    for found in pool.map(explore, distinct, lambda _: on_progress(f"Fuzzing {plan.game.id}")):
        for fault, finder in found:
            cases.setdefault(fault.key, []).append((fault, finder))

    def shrink_shortest(alike: list[tuple[Fault, FaultFinder]]) -> Finding:
        fault, finder = min(alike, key=lambda case: case[0].decisions)
        finding = _shrunk(fault, finder, folder, time.monotonic() + shrink_seconds)
        return replace(finding, seeds=len({each.seed for _, each in alike}))

    groups = list(cases.values())
    if groups:
        on_progress(f"Shrinking {min(len(groups), MAX_FINDINGS)} of them")
    findings = pool.map(shrink_shortest, groups[:MAX_FINDINGS])
    unshrunk = tuple(alike[0][0].message for alike in groups[MAX_FINDINGS:])
    return Fuzzed(plan.game.id, len(distinct), tuple(findings), unshrunk)


def random_inputs(plan: Plan, seed: int) -> list[Decision]:
    """Random inputs, with weights and hold times drawn for each seed: uniform ones never hold or avoid a key."""
    rng, actions = random.Random(seed), list(plan.game.definition.actions.values())
    mean_held, evenness = rng.choice(_MEAN_TICKS_HELD), rng.choice((0, 1, 3))
    weights = [rng.random() ** evenness for _ in actions]
    decisions: list[Decision] = []
    while len(decisions) < plan.decisions:
        [index] = rng.choices(range(len(actions)), weights)
        at = (round(rng.random(), 3), round(rng.random(), 3)) if actions[index].aim else None
        decisions += [Decision(index, at=at)] * (1 + int(rng.expovariate(1 / mean_held)))
    return decisions[: plan.decisions]


def _shrunk(fault: Fault, finder: FaultFinder, folder: Path, deadline: float) -> Finding:
    def fails_by(inputs: Inputs) -> int | None:
        again = finder.reproduce(fault, inputs)
        return again.decisions if again else None

    inputs = shrink(random_inputs(finder.plan, finder.seed)[: fault.decisions], fails_by, deadline)
    last = finder.reproduce(fault, inputs, exact=True)
    inputs = inputs[: last.decisions] if last else inputs
    # The replay of a stall goes on through the probe, to show that nothing moves.
    shown, decisions = finder.with_probe(inputs) if fault.kind == "stall" else (finder, list(inputs))
    tag = hashlib.sha256(ascii(fault.key).encode()).hexdigest()[:6]
    files = FailureFiles.named(folder, f"{finder.plan.game.id}-{fault.kind}-{tag}")
    with suppress(GameError, InputError):
        save_failure(finder.pool, Job(shown.plan, finder.seed), decisions, fault.fatal, files)
    return Finding(
        kind=fault.kind,
        message=(last or fault).message,
        seed=finder.seed,
        seeds=1,
        found_after=fault.decisions,
        decisions=len(inputs),
        inputs=sum(each != IDLE for each in inputs),
        repeats=last is not None,
        replay=files.replay,
        screenshot=files.screenshot if files.screenshot.exists() else None,
    )
