"""The runs kept in the home: where a new one goes, which there are, and their JSON Lines logs.

A training is `runs/GAME/NAME/`, an agent's run `agent-runs/NAME/` and a world `worlds/NAME.jsonl`. Each NAME starts
with the second at which the run began.
"""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from filelock import BaseFileLock

from ibgamer import settings
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.registry import slug

MAX_LINE_BYTES = 1 << 28
_STAMP = "%Y%m%d-%H%M%S"
_STAMP_LENGTH = len("20300101-120000")


def new_training_folder(game_id: str) -> Path:
    return settings.home() / "runs" / game_id / f"{time.strftime(_STAMP, time.gmtime())}-{secrets.token_hex(2)}"


def new_agent_folder(game_id: str) -> Path:
    return settings.home() / "agent-runs" / f"{time.strftime(_STAMP)}-{slug(game_id)}-{secrets.token_hex(4)}"


def new_world_log() -> Path:
    return settings.home() / "worlds" / f"{time.strftime(_STAMP)}-{secrets.token_hex(2)}.jsonl"


def agent_lock(folder: Path) -> BaseFileLock:
    """The lock that an agent's run holds while it plays. One that was killed writes no last line, but lets this go."""
    return settings.lock(settings.home(), f"agent-{folder.name}")


def training_folders(game_id: str) -> list[Path]:
    """The folders of a game's training runs, newest first."""
    return _newest_first(settings.home() / "runs" / game_id, "run.json")


def agent_folders() -> list[Path]:
    """The folders of the agent's runs, newest first."""
    return _newest_first(settings.home() / "agent-runs", "log.jsonl")


def _newest_first(parent: Path, file_name: str) -> list[Path]:
    files = sorted(parent.glob(f"*/{file_name}"), key=lambda f: (f.parent.name[:_STAMP_LENGTH], f.stat().st_mtime))
    return [file.parent for file in reversed(files)]


def append_line(log: Path, line: Mapping[str, Any], compact: bool = False) -> None:
    """Add a line of JSON to a log at once, so that a run that is killed keeps all that it paid for."""
    try:
        with log.open("ab") as file:
            file.write(json.dumps(line, separators=(",", ":") if compact else None).encode() + b"\n")
    except OSError as error:
        raise IbgamerError(f"Cannot write {log}: {error.strerror}.") from None


def read_lines(log: Path, offset: int = 0) -> Iterator[bytes]:
    """A log's lines from a byte offset on, one at a time, since a long run's may not fit in memory.

    A last line with no line end is still being written, or was cut short by a crash.
    """
    try:
        with log.open("rb") as file:
            if offset:  # A pipe cannot seek.
                file.seek(offset)
            while line := file.readline(MAX_LINE_BYTES + 1):
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(f"{log} has a line of over {MAX_LINE_BYTES:,} bytes, so it is not a run's log.")
                yield line
    except OSError as error:
        raise InputError(f"Cannot read {log}: {error.strerror}. Check the path.") from None
