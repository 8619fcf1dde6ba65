"""Replays as regression tests: one fails if its inputs lead to a fault in today's game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ibgamer.errors import InputError
from ibgamer.fuzzing.faults import STALL_SECONDS, STILL_PAGE, Fault, FaultFinder, watch
from ibgamer.fuzzing.inputs import inputs_of
from ibgamer.library.game import Game
from ibgamer.runtime import Pool
from ibgamer.runtime.recording import Recording
from ibgamer.runtime.replaying import replay_job


@dataclass(frozen=True)
class Retested:
    """The faults of one replay. It was `cut_short` if the episode ended before the last input."""

    replay: Path
    game: str
    faults: tuple[Fault, ...]
    cut_short: bool

    def to_json(self) -> dict[str, Any]:
        faults = [fault.to_json() for fault in self.faults]
        return vars(self) | {"replay": str(self.replay), "passed": not faults, "faults": faults}


def replay_files(paths: Sequence[Path]) -> list[Path]:
    """These files, and the .json files in these folders. A folder with none is refused, so that it cannot pass."""
    files = []
    for path in paths:
        if not (found := sorted(path.glob("*.json")) if path.is_dir() else [path]):
            raise InputError(f"{path} has no replays. `ibgamer fuzz GAME --out {path}` writes one for each finding.")
        files += found
    return list(dict.fromkeys(files))


def retest(
    pool: Pool, file: Path, recording: Recording, game: Game, freeze_timeout_s: float, ignored: Sequence[str] = ()
) -> Retested:
    """Any fault counts, not only the one that was recorded: a fix that turns one error into another is none."""
    job = replay_job(recording, game)
    job = replace(job, plan=replace(job.plan, freeze_timeout_s=freeze_timeout_s))
    session = pool.session(job, raws=True)
    faults, last = list(watch(session)), session.timestep
    if not any(it.fatal for it in faults) and last.game_ms >= STALL_SECONDS * 1000 and session.result().never_changed:
        faults.append(STILL_PAGE)
    finder, inputs = FaultFinder(pool, replace(job.plan, game=game), job.seed), inputs_of(job)
    real = (it for it in faults if not it.is_among(ignored) and finder.confirm(it, inputs) is not None)
    return Retested(file, game.id, tuple(real), cut_short=bool(last.ended) and last.index < len(inputs))
