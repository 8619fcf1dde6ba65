"""What a failure leaves behind: a replay, and a screenshot of where it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ibgamer.formats import write_atomic
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Pool
from ibgamer.runtime.recording import make_recording, save_recording


@dataclass(frozen=True)
class Evidence:
    replay: Path
    screenshot: Path

    @classmethod
    def named(cls, folder: Path, name: str) -> "Evidence":
        return cls(folder / f"{name}.json", folder / f"{name}.png")


def leave_evidence(pool: Pool, job: Job, decisions: Sequence[Decision], fatal: bool, evidence: Evidence) -> None:
    """Plays the decisions again with paint. If the last is `fatal`, the picture is of the tick before it."""
    # First, so that the inputs are kept even if the page fails sooner this time.
    save_recording(make_recording(job, decisions), evidence.replay)
    session = pool.session(replace(job, forced=dict(enumerate(decisions)), paint=True))
    session.run(len(decisions) - fatal)
    write_atomic(evidence.screenshot, session.screenshot())
    if not fatal:
        save_recording(make_recording(job, decisions, session.result()), evidence.replay)
