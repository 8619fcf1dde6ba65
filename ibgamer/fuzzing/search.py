"""A fuzz run: explores a game, then shrinks the shortest case of each fault and saves it."""

import hashlib
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.errors import GameError, InputError
from ibgamer.fuzzing.coverage import Coverage
from ibgamer.fuzzing.exploring import Case, Explorer
from ibgamer.fuzzing.failure_files import FailureFiles, save_failure
from ibgamer.fuzzing.faults import STILL_PAGE, Fault, FaultFinder
from ibgamer.fuzzing.inputs import IDLE, Inputs, job_of
from ibgamer.fuzzing.shrinking import shrink
from ibgamer.runtime import Plan, Pool
from ibgamer.runtime.recorder import recording_paths
from ibgamer.runtime.seeds import check_seeds

SHRINK_SECONDS = 60
MAX_FINDINGS = 10


@dataclass(frozen=True)
class Finding:
    """A fault, seen on `seeds` seeds, with its shrunk replay. It `repeats` if that replay brought it on again.

    It took `found_after` decisions, and now takes the `inputs`.
    """

    fault: Fault
    seed: int
    seeds: int
    found_after: int
    inputs: Inputs
    repeats: bool
    replay: Path
    screenshot: Path | None

    def to_json(self) -> dict[str, Any]:
        return self.fault.to_json() | {
            **{name: getattr(self, name) for name in ("seed", "seeds", "found_after", "repeats")},
            "decisions": len(self.inputs),
            "inputs": sum(each != IDLE for each in self.inputs),
            "replay": str(self.replay),
            "screenshot": self.screenshot and str(self.screenshot),
        }


@dataclass(frozen=True)
class Fuzzed:
    """The result of a fuzz run. `unshrunk` has the faults past MAX_FINDINGS."""

    game: str
    episodes: int
    decisions: int
    findings: tuple[Finding, ...]
    unshrunk: tuple[Fault, ...]
    coverage: Coverage | None
    failed_loads: tuple[FailedLoad, ...]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "findings": [each.to_json() for each in self.findings],
            "unshrunk": [fault.message for fault in self.unshrunk],
            "coverage": self.coverage and self.coverage.to_json(),
            "failed_loads": [vars(load) for load in self.failed_loads],
        }


def fuzz(
    pool: Pool,
    plan: Plan,
    seeds: Sequence[int],
    folder: Path,
    *,
    minutes: float = math.inf,
    ignored: Sequence[str] = (),
    freeze_timeout_s: float = FREEZE_TIMEOUT_S,
    shrink_seconds: float = SHRINK_SECONDS,
    on_progress: Callable[[str], None] = lambda _: None,
) -> Fuzzed:
    """Fuzz a game, and save each fault to `folder`. `on_progress` is called after each episode and before shrinking."""
    check_seeds(seeds)
    recording_paths(folder / "fault.json", seeds[:1])  # Refuses a folder that cannot be written.
    plan = replace(plan.with_policy(None), freeze_timeout_s=freeze_timeout_s)
    explorer = Explorer(pool, plan)
    explorer.run(list(dict.fromkeys(seeds)), minutes * 60, lambda: on_progress(f"Fuzzing {plan.game.id}"))

    def shrink_shortest(alike: list[Case]) -> Finding:
        case = min(alike, key=lambda case: len(case.inputs))
        finding = _shrunk(case, FaultFinder(pool, plan, case.seed), folder, time.monotonic() + shrink_seconds)
        return replace(finding, seeds=len({each.seed for each in alike}))

    groups = [alike for alike in explorer.cases.values() if not alike[0].fault.is_among(ignored)]
    if groups:
        on_progress(f"Shrinking {min(len(groups), MAX_FINDINGS)} of them")
    findings, site = pool.map(shrink_shortest, groups[:MAX_FINDINGS]), pool.site(plan.game)
    return Fuzzed(
        game=plan.game.id,
        episodes=explorer.episodes,
        decisions=explorer.decisions,
        findings=tuple(findings),
        unshrunk=tuple(alike[0].fault for alike in groups[MAX_FINDINGS:]),
        coverage=explorer.coverage.summary(site.sources),
        failed_loads=tuple(sorted(site.failed.values(), key=str)),
    )


def _shrunk(case: Case, finder: FaultFinder, folder: Path, deadline: float) -> Finding:
    fault = case.fault

    def fails_by(inputs: Inputs) -> int | None:
        again = finder.reproduce(fault, inputs)
        return again.decisions if again else None

    inputs = shrink(case.inputs, fails_by, deadline)
    last = fault if fault is STILL_PAGE else finder.reproduce(fault, inputs, exact=True)
    inputs = inputs[: last.decisions] if last else inputs
    # The replay of a stall goes on through the probe, to show that nothing moves.
    shown, played = finder.with_probe(inputs) if fault.kind == "stall" else (finder, inputs)
    tag = hashlib.sha256(ascii(fault.key).encode()).hexdigest()[:6]
    files = FailureFiles.named(folder, f"{finder.plan.game.id}-{fault.kind}-{tag}")
    job = job_of(replace(shown.plan, freeze_timeout_s=None), finder.seed, played)
    with suppress(GameError, InputError):
        save_failure(finder.pool, job, list(job.forced.values()), fault.fatal, files)
    return Finding(
        fault=last or fault,
        seed=finder.seed,
        seeds=1,
        found_after=fault.decisions,
        inputs=inputs,
        repeats=last is not None,
        replay=files.replay,
        screenshot=files.screenshot if files.screenshot.exists() else None,
    )
