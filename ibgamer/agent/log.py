"""A run's folder: log.jsonl, with a heading, a line for each turn and the result; and each turn's picture."""

import json
import tempfile
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from ibgamer import settings
from ibgamer.agent.results import Run, Turn
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import FORMAT, write_atomic
from ibgamer.library.registry import slug


class Log:
    def __init__(self, folder: Path | None, heading: Mapping[str, Any]) -> None:
        parent = folder or settings.home() / "agent-runs"
        try:
            parent.mkdir(parents=True, exist_ok=True)
            if folder and any(folder.iterdir()):
                raise InputError(f"{folder} is not empty. Give --out a new folder.")
            name = f"{datetime.now():%Y%m%d-%H%M%S}-{slug(heading['game'])}-"
            self.path = Path(folder or tempfile.mkdtemp(prefix=name, dir=parent)).absolute() / "log.jsonl"
        except OSError as error:
            raise InputError(f"Cannot write to {parent}: {error.strerror}. Give --out another folder.") from None
        self._write({"format": FORMAT, "kind": "agent", **heading})

    def add(self, turn: Turn) -> None:
        self._write(turn.to_json() | {"picture": self._save(f"{turn.step:04}", turn.picture)})

    def finish(self, run: Run, system: str, picture: bytes | None) -> None:
        self._write({"result": run.to_json(), "system": system, "picture": picture and self._save("end", picture)})

    def _save(self, name: str, picture: bytes) -> str:
        relative = f"pictures/{name}.png"
        write_atomic(self.path.parent / relative, picture)
        return relative

    def _write(self, line: Mapping[str, Any]) -> None:
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(line) + "\n")
        except OSError as error:
            raise IbgamerError(f"Cannot write {self.path}: {error.strerror}.") from None
