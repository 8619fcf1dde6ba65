"""Agent runs, read from their logs while these grow, so that a run in any terminal can be watched."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from starlette.responses import FileResponse, Response

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import FORMAT
from ibgamer.ui.app_state import AppState

_LISTED = 50
_LINES_AT_ONCE = 200


def runs(app: AppState) -> list[dict[str, Any]]:
    """Newest first. A log that cannot be read is left out."""
    listed = []
    for name, log in sorted(_logs().items(), reverse=True)[:_LISTED]:
        with suppress(OSError, ValueError, KeyError, TypeError), log.open("rb") as file:
            heading = json.loads(file.readline())
            if heading["format"] == FORMAT:
                listed.append(heading | {"id": name, "changed": log.stat().st_mtime})
    return listed


def read(app: AppState, run: str, offset: Annotated[int, Field(ge=0, lt=2**62)] = 0) -> dict[str, Any]:
    """The whole lines from that byte on, and the offset to go on from."""
    lines: list[object] = []
    with _log(run).open("rb") as file:
        file.seek(offset)
        while len(lines) < _LINES_AT_ONCE and (line := file.readline()).endswith(b"\n"):
            try:
                lines.append(json.loads(line))
            except ValueError:
                raise InputError(f"The log of {run} is damaged.") from None
            offset += len(line)
    return {"lines": lines, "offset": offset}


def picture(app: AppState, run: str, name: Annotated[str, Field(pattern=r"^pictures/\w+\.png$")]) -> Response:
    file = _log(run).parent / name
    return FileResponse(file) if file.is_file() else Response(status_code=404)


def _logs() -> dict[str, Path]:
    return {log.parent.name: log for log in settings.home().glob("agent-runs/*/log.jsonl")}


def _log(run: str) -> Path:
    if log := _logs().get(run):
        return log
    raise InputError(f"There is no agent run {run!r:.80}.")
