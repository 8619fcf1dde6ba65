"""A run's folder: log.jsonl, with a heading, a line for each turn and the result; and each turn's picture."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ibgamer.agent.results import AgentRun, AgentTurn
from ibgamer.errors import InputError
from ibgamer.formats import FORMAT, write_atomic
from ibgamer.library.runs import agent_lock, append_line, new_agent_folder


class AgentLog:
    def __init__(self, folder: Path | None, heading: Mapping[str, Any]) -> None:
        self.path = (folder or new_agent_folder(heading["game"])).absolute() / "log.jsonl"
        try:
            self.path.parent.mkdir(0o777 if folder else 0o700, parents=True, exist_ok=True)
            if folder and any(folder.iterdir()):
                raise InputError(f"{folder} is not empty. Give --out a new folder.")
        except OSError as error:
            parent = folder or self.path.parents[1]
            raise InputError(f"Cannot write to {parent}: {error.strerror}. Give --out another folder.") from None
        self._lock = None if folder else agent_lock(self.path.parent).acquire().lock
        append_line(self.path, {"format": FORMAT, "kind": "agent", **heading})

    def add(self, turn: AgentTurn) -> None:
        append_line(self.path, turn.to_json() | {"picture": self._save(f"{turn.step:04}", turn.picture)})

    def finish(self, run: AgentRun, system: str, picture: bytes | None) -> None:
        saved = picture and self._save("end", picture)
        append_line(self.path, {"result": run.to_json(), "system": system, "picture": saved})
        if self._lock:
            self._lock.release()

    def _save(self, name: str, picture: bytes) -> str:
        relative = f"pictures/{name}.png"
        write_atomic(self.path.parent / relative, picture)
        return relative
