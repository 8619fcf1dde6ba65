"""A run's log, in JSON Lines: a heading, a line for each turn, and how it ended."""

import contextlib
import functools
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import pydantic

from ibgamer.errors import InputError
from ibgamer.formats import FORMAT
from ibgamer.library.runs import append_line, read_lines
from ibgamer.world.actions import WorldAction, short_text
from ibgamer.world.engine import ActionChoice, ModelCall
from ibgamer.world.reports import Ending, WorldTurn
from ibgamer.world.settings import WorldSettings


class LogHeading(pydantic.BaseModel):
    format: Literal[1]
    kind: Literal["world"]
    settings: WorldSettings
    engines: list[str]

    @pydantic.model_validator(mode="after")
    def _an_engine_each(self) -> Self:
        if len(self.engines) != self.settings.population:
            raise ValueError("needs an engine for each inhabitant")
        return self


class LoggedAction(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(allow_inf_nan=False)

    id: int
    action: WorldAction
    why: str
    result: str
    call: ModelCall | None = None

    def choice(self) -> ActionChoice:
        return ActionChoice(self.action, self.why, self.call)


class LoggedTurn(pydantic.BaseModel):
    turn: int
    digest: str
    acts: list[LoggedAction]


class LoggedEnd(pydantic.BaseModel):
    ended: Ending


Line = TypeVar("Line", LogHeading, LoggedTurn, LoggedEnd)


class WorldLog:
    """Writes a run's log to a new file, each line as it comes."""

    def __init__(self, path: Path, settings: WorldSettings, engines: Sequence[str]) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError as error:
            raise InputError(f"Cannot create the log {path}: {error.strerror}. Choose another path.") from None
        self._append = functools.partial(append_line, path, compact=True)
        self._append({"format": FORMAT, "kind": "world", "settings": settings.model_dump(), "engines": engines})

    def turn(self, turn: WorldTurn) -> None:
        acts = [_act(who, choice, turn.results[who]) for who, choice in turn.choices.items()]
        self._append({"turn": turn.number, "digest": turn.scene.digest(), "acts": acts})

    def end(self, ended: Ending) -> None:
        self._append({"ended": ended})


def read_log(path: Path) -> tuple[LogHeading, Iterator[LoggedTurn | LoggedEnd]]:
    """The heading now, and the other lines as they are asked for, since a long run's log may not fit in memory."""
    lines = read_lines(path)
    complaint = f"{path} is not a world log of format {FORMAT}. Give one that this version wrote."
    heading = _parse(next(lines, b""), LogHeading, complaint)

    def entries() -> Iterator[LoggedTurn | LoggedEnd]:
        for number, text in enumerate(lines, 2):
            damaged = f"{path}, line {number} is damaged. Cut the log before that line to replay the rest."
            try:
                if text.strip():
                    yield _parse(text, LoggedTurn, damaged) if b'"acts"' in text else _parse(text, LoggedEnd, damaged)
            except InputError:
                if text.endswith(b"\n"):  # Only a last line with no line end can be one that a crash cut short.
                    raise

    return heading.model_copy(update={"engines": [short_text(name) for name in heading.engines]}), entries()


def _parse(text: bytes, model: type[Line], complaint: str) -> Line:
    with contextlib.suppress(ValueError, RecursionError):
        return model.model_validate(json.loads(text))
    raise InputError(complaint)


def _act(who: int, choice: ActionChoice, result: str) -> dict[str, Any]:
    action = choice.action
    written: dict[str, Any] = {"kind": action.kind}
    if action.text or action.note or action.to is not None or action.cells or action.price:
        written = asdict(action)
    act = {"id": who, "action": written, "why": choice.why, "result": result}
    return act | {"call": asdict(choice.call)} if choice.call else act
