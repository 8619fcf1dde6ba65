"""The files that a failure leaves: a replay, and a screenshot of where it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ibgamer.formats import write_atomic
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Pool
from ibgamer.runtime.recording import make_recording, save_recording


@dataclass(frozen=True)
class FailureFiles:
    replay: Path
    screenshot: Path

    @classmethod
    def named(cls, folder: Path, name: str) -> "FailureFiles":
        return cls(folder / f"{name}.json", folder / f"{name}.png")


def save_failure(pool: Pool, job: Job, decisions: Sequence[Decision], fatal: bool, files: FailureFiles) -> None:
    """Plays the decisions again with paint. If the last is `fatal`, the picture is of the tick before it."""
    # First, so that the inputs are kept even if the page fails sooner this time.
    save_recording(make_recording(job, decisions), files.replay)
    session = pool.session(replace(job, forced=dict(enumerate(decisions)), paint=True))
    session.run(len(decisions) - fatal)
    write_atomic(files.screenshot, session.screenshot())
    if not fatal:
        save_recording(make_recording(job, decisions, session.result()), files.replay)
