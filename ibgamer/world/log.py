"""A run's log, in JSON Lines: a heading, a line for each turn, and how it ended."""

import contextlib
import json
import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import pydantic

from ibgamer import settings as user_settings
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import FORMAT
from ibgamer.world.actions import Action, plain
from ibgamer.world.engine import Call, Choice
from ibgamer.world.reports import Ending, Turn
from ibgamer.world.settings import Settings

MAX_LINE_BYTES = 1 << 28


class Heading(pydantic.BaseModel):
    format: Literal[1]
    kind: Literal["world"]
    settings: Settings
    engines: list[str]

    @pydantic.model_validator(mode="after")
    def _an_engine_each(self) -> Self:
        if len(self.engines) != self.settings.population:
            raise ValueError("needs an engine for each inhabitant")
        return self


class Act(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(allow_inf_nan=False)

    id: int
    action: Action
    why: str
    result: str
    call: Call | None = None

    def choice(self) -> Choice:
        return Choice(self.action, self.why, self.call)


class Played(pydantic.BaseModel):
    turn: int
    digest: str
    acts: list[Act]


class Ended(pydantic.BaseModel):
    ended: Ending


Line = TypeVar("Line", Heading, Played, Ended)


def new_log_path() -> Path:
    """A fresh name in the home's `worlds` folder."""
    return user_settings.home() / "worlds" / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.jsonl"


class LogWriter:
    """Each line is written as it comes, so a run that is killed keeps all that it paid for."""

    def __init__(self, path: Path, settings: Settings, engines: Sequence[str]) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError as error:
            raise InputError(f"Cannot create the log {path}: {error.strerror}. Choose another path.") from None
        self._write({"format": FORMAT, "kind": "world", "settings": settings.model_dump(), "engines": engines})

    def turn(self, turn: Turn) -> None:
        acts = [_act(who, choice, turn.results[who]) for who, choice in turn.choices.items()]
        self._write({"turn": turn.number, "digest": turn.scene.digest(), "acts": acts})

    def end(self, ended: Ending) -> None:
        self._write({"ended": ended})

    def _write(self, line: dict[str, Any]) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(json.dumps(line, separators=(",", ":"), check_circular=False).encode() + b"\n")
        except OSError as error:
            raise IbgamerError(f"Cannot write {self._path}: {error.strerror}.") from None


def read_log(path: Path) -> tuple[Heading, Iterator[Played | Ended]]:
    """The heading now, and the other lines as they are asked for, since a long run's log may not fit in memory."""
    lines = _lines(path)
    complaint = f"{path} is not a world log of format {FORMAT}. Give one that this version wrote."
    heading = _parse(next(lines, b""), Heading, complaint)

    def entries() -> Iterator[Played | Ended]:
        for number, text in enumerate(lines, 2):
            damaged = f"{path}, line {number} is damaged. Cut the log before that line to replay the rest."
            try:
                if text.strip():
                    yield _parse(text, Played, damaged) if b'"acts"' in text else _parse(text, Ended, damaged)
            except InputError:
                if text.endswith(b"\n"):  # Only a last line with no line end can be one that a crash cut short.
                    raise

    return heading.model_copy(update={"engines": [plain(name) for name in heading.engines]}), entries()


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while line := file.readline(MAX_LINE_BYTES + 1):
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(f"{path} has a line of over {MAX_LINE_BYTES:,} bytes. Give a world's log.")
                yield line
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _parse(text: bytes, model: type[Line], complaint: str) -> Line:
    with contextlib.suppress(ValueError, RecursionError):
        return model.model_validate(json.loads(text))
    raise InputError(complaint)


def _act(who: int, choice: Choice, result: str) -> dict[str, Any]:
    action = choice.action
    written: dict[str, Any] = {"kind": action.kind}
    if action.text or action.note or action.to is not None or action.cells or action.price:
        written = asdict(action)
    act = {"id": who, "action": written, "why": choice.why, "result": result}
    return act | {"call": asdict(choice.call)} if choice.call else act
