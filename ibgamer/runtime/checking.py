"""Plays a seed twice, side by side in fresh pages, and finds the first frame that differs."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any

from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.runtime.job import Job, Trace
from ibgamer.runtime.nondeterminism import Cause, likely_source
from ibgamer.runtime.page_errors import PageError, merge_errors
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.seeds import check_seeds
from ibgamer.runtime.session import Session

# The pages keep the raw inputs of one stretch, so that the frame that differs can be looked into.
_STRETCH_FRAMES = 240
_ABSENT = "(absent)"


@dataclass(frozen=True)
class Difference:
    """Where two runs of a seed first differ.

    Frame 0 is the end of `start`. `field` is `score`, `ended` or a path into the raw input."""

    seed: int
    frame: int
    field: str
    first: Any
    second: Any


@dataclass(frozen=True)
class Checked:
    """The result of `check`. `frames` were compared in all. `digests` has one for each seed, from its first run."""

    game: str
    version: int | None
    frames: int
    digests: tuple[str, ...]
    first_difference: Difference | None = None
    errors: tuple[str, ...] = ()
    likely_source: Cause | None = None
    uses_threads: bool = False
    error_details: tuple[PageError, ...] = ()
    failed_loads: tuple[FailedLoad, ...] = ()
    never_changed: bool = False
    left_for: str | None = None

    @property
    def identical(self) -> bool:
        return self.first_difference is None

    def to_json(self) -> dict[str, Any]:
        extra = {"identical": self.identical, "digest": self.digests[0]}
        extra["error_details"] = [error.to_json() for error in self.error_details]
        return {"page_errors" if name == "errors" else name: value for name, value in asdict(self).items()} | extra


def check(pool: Pool, plan: Plan, seeds: Sequence[int]) -> Checked:
    check_seeds(seeds)
    plan = replace(plan, freeze_timeout_s=plan.freeze_timeout_s or math.inf)
    results = pool.map(lambda seed: _check_seed(pool, Job(plan, seed, Trace(frames=True))), seeds)
    return Checked(
        plan.game.id,
        plan.version,
        frames=sum(result.frames for result in results),
        digests=tuple(result.digests[0] for result in results),
        first_difference=next((result.first_difference for result in results if not result.identical), None),
        errors=tuple(dict.fromkeys(error for result in results for error in result.errors)),
        error_details=merge_errors(error for result in results for error in result.error_details),
        likely_source=next((result.likely_source for result in results if not result.identical), None),
        uses_threads=any(result.uses_threads for result in results),
        failed_loads=tuple(dict.fromkeys(load for result in results for load in result.failed_loads)),
        never_changed=all(result.never_changed for result in results),
        left_for=next((result.left_for for result in results if result.left_for), None),
    )


def _check_seed(pool: Pool, job: Job) -> Checked:
    first, second = (pool.session(job, slot=slot, fresh=True) for slot in (0, 1))
    stretch = max(1, _STRETCH_FRAMES // job.plan.tick_frames)
    compared = -1
    while True:
        compared, difference = _compare(first, second, compared)
        if difference or first.timestep.ended:
            break
        until = first.timestep.index + stretch
        first.run(until)
        second.run(until)
    episode = first.result()
    used, plan = first.nondeterminism(), job.plan
    source = likely_source(used, episode.files, second.result().files) if difference else None
    return Checked(
        plan.game.id,
        plan.version,
        frames=compared,
        digests=(episode.digest,),
        first_difference=difference,
        errors=episode.errors,
        error_details=episode.error_details,
        likely_source=source,
        uses_threads="threads" in used,
        failed_loads=episode.failed_loads,
        never_changed=episode.never_changed,
        left_for=episode.left_for,
    )


def _compare(first: Session, second: Session, compared: int) -> tuple[int, Difference | None]:
    """The last frame compared, and how it differs. A page that was played again with paint repeats old frames."""
    runs = ([frame for frame in session.frame_checksums() if frame["frame"] > compared] for session in (first, second))
    for ours, theirs in zip(*runs, strict=False):
        compared = ours["frame"]
        if ours["sum"] != theirs["sum"]:
            raws = [session.raw_of_frame(compared) for session in (first, second)]
            found = _differs("raw", raws[0].value, raws[1].value) or _differs("raw.data", raws[0].data, raws[1].data)
            return compared, Difference(first.job.seed, compared, *found or ("raw", "one order of keys", "another"))
        for name in ("score", "ended"):
            if ours[name] != theirs[name]:
                return compared, Difference(first.job.seed, compared, name, ours[name], theirs[name])
    return compared, None


def _differs(path: str, first: Any, second: Any) -> tuple[str, Any, Any] | None:
    """The first place where two values differ, with both sides."""
    if isinstance(first, dict) and isinstance(second, dict):
        inner = ((f"{path}.{key}", first.get(key, _ABSENT), second.get(key, _ABSENT)) for key in first | second)
    elif isinstance(first, list | bytes) and isinstance(second, list | bytes):
        pairs = enumerate(zip_longest(first, second, fillvalue=_ABSENT))
        inner = ((f"{path}[{index}]", ours, theirs) for index, (ours, theirs) in pairs)
    else:
        return None if first == second and type(first) is type(second) else (path, first, second)
    return next(filter(None, (_differs(*each) for each in inner)), None)
