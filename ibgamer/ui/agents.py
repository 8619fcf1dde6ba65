"""Agent runs, read from their logs while these grow, so that a run in any terminal can be watched."""

import json
import threading
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import Annotated, Any

import filelock
from pydantic import Field
from starlette.responses import FileResponse, Response

from ibgamer.errors import InputError
from ibgamer.formats import FORMAT
from ibgamer.library.runs import agent_folders, agent_lock, read_lines
from ibgamer.ui.app_state import AppState

_LISTED = 50
_LINES_AT_ONCE = 200
# Two requests that tried a run's lock at once would take each other for the run.
_TRYING = threading.Lock()


def runs(app: AppState) -> list[dict[str, Any]]:
    """The latest runs' headings, newest first. A log that cannot be read is left out."""
    listed = []
    for folder in agent_folders()[:_LISTED]:
        with suppress(InputError, OSError, ValueError, KeyError, TypeError):
            heading = json.loads(next(read_lines(log := folder / "log.jsonl"), b""))
            if heading["format"] == FORMAT:
                listed.append(heading | {"id": folder.name, "changed": log.stat().st_mtime})
    return listed


def read(app: AppState, run: str, offset: Annotated[int, Field(ge=0, lt=2**62)] = 0) -> dict[str, Any]:
    """The whole lines from that byte on, the offset to go on from, and whether more may come."""
    is_running = _is_running(_folder(run))
    first = islice(read_lines(_folder(run) / "log.jsonl", offset), _LINES_AT_ONCE)
    lines = list(takewhile(lambda line: line.endswith(b"\n"), first))
    end = offset + sum(map(len, lines))
    try:
        return {"lines": [json.loads(line) for line in lines], "offset": end, "running": is_running}
    except ValueError:
        raise InputError(f"The log of {run} is damaged.") from None


def picture(app: AppState, run: str, name: Annotated[str, Field(pattern=r"^pictures/\w+\.png$")]) -> Response:
    file = _folder(run) / name
    return FileResponse(file) if file.is_file() else Response(status_code=404)


def _is_running(folder: Path) -> bool:
    with suppress(filelock.Timeout), _TRYING, agent_lock(folder).acquire(blocking=False):
        return False
    return True


def _folder(run: str) -> Path:
    for folder in agent_folders():
        if folder.name == run:
            return folder
    raise InputError(f"There is no agent run {run!r:.80}.")
