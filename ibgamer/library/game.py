"""game.yaml: how to reach, start and score a game, never how to play it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ibgamer.errors import suggestion
from ibgamer.formats import Model
from ibgamer.library.history import History
from ibgamer.library.keys import find_key

MAX_SECONDS = 86_400
MAX_TICK_MS = 60_000

Builtin = Literal["canvas2d", "dom", "pixels", "phaser", "pixi", "cocos", "three"]


def _known_key(name: str) -> str:
    find_key(name)
    return name


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _source(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


def _action_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        raise ValueError("an action's name is up to 40 letters, digits, spaces, dashes and underscores")
    return name


def _perception_name(value: object) -> object:
    if isinstance(value, str) and value.lower() not in get_args(Builtin):
        hint = suggestion(value, [*get_args(Builtin), "{read: EXPRESSION}"])
        raise ValueError(f"unknown perception {value!r:.40}. {hint}")
    return value.lower() if isinstance(value, str) else value


def _address(url: str) -> str:
    parts = urlsplit(url)
    # A one-letter scheme is a Windows drive.
    if len(parts.scheme) > 1 and parts.scheme != "file" and not (parts.scheme in ("http", "https") and parts.hostname):
        raise ValueError("should be an http:// or https:// address, or a path relative to this file")
    return url


Keys = Annotated[tuple[Annotated[str, AfterValidator(_known_key)], ...], BeforeValidator(_listed)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Point = tuple[Fraction, Fraction]
Pixels = Annotated[int, Field(ge=1, le=4096)]
Expression = Annotated[str, BeforeValidator(_source), Field(min_length=1)]


class Action(Model):
    """Keys to `hold` or `press`, and a point to `click`, keep the `pointer` down on, or `move` to.

    With `aim`, random play picks a point anywhere. A rule's `at` may always give one.
    """

    hold: Keys = ()
    press: Keys = ()
    click: Point | None = None
    pointer: Point | None = None
    move: Point | None = None
    aim: bool = False

    @model_validator(mode="after")
    def _one_point(self) -> Self:
        points = sum(point is not None for point in (self.click, self.pointer, self.move))
        if points > 1 or (self.aim and not points):
            raise ValueError("an action has at most one of `click`, `pointer` and `move`, and `aim` needs one")
        return self


class StartStep(Model):
    """One step of `start` or `resume`. `wait` is in game milliseconds; `until` waits for a page expression."""

    press: Keys | None = None
    click: Point | None = None
    wait: float | None = Field(default=None, ge=0, le=600_000)
    until: Expression | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError("a step is one of `press`, `click`, `wait` and `until`. Give each a `-` line of its own")
        return self


Steps = Annotated[tuple[StartStep, ...], BeforeValidator(lambda steps: steps or ())]


class Read(Model):
    """The perception that gives the value of a page expression."""

    read: Expression


class Definition(Model):
    """The content of a game.yaml. docs/your-game.md describes each key."""

    format: Literal[1] = 1
    name: str = Field(min_length=1, max_length=200)
    url: Annotated[str, Field(min_length=1), AfterValidator(_address)]
    goal: str = Field(default="", max_length=4000)
    credits: str | None = Field(default=None, max_length=4000)
    viewport: tuple[Pixels, Pixels] = (800, 600)
    frame: str | None = None
    perception: Annotated[Builtin | Read, BeforeValidator(_perception_name)]
    resolution: tuple[Annotated[Pixels, Field(le=1024)], Annotated[Pixels, Field(le=1024)]] | None = None
    input: Annotated[Literal["synthetic", "trusted"], BeforeValidator(lambda name: str(name).lower())] = "synthetic"
    start: Steps = ()
    waiting: Expression | None = None
    resume: Steps = ()
    actions: dict[
        Annotated[str, AfterValidator(_action_name)], Annotated[Action, BeforeValidator(lambda action: action or {})]
    ] = Field(min_length=1, max_length=256)
    score: Expression | None = None
    over: Expression | None = None
    won: Expression | None = None
    tick: float = Field(default=33, gt=0, le=MAX_TICK_MS)
    seconds: float = Field(default=60, gt=0, le=MAX_SECONDS)

    @model_validator(mode="after")
    def _resume_has_a_cue(self) -> Self:
        if self.resume and not self.waiting:
            raise ValueError("`resume` needs `waiting`, a page expression that is true between levels")
        return self


@dataclass(frozen=True)
class Game:
    """A definition, the `file` that it came from, and the versions filed under its `id`.

    `reference` names it in a command that we suggest: its id, or its path, quoted for a shell.
    """

    id: str
    reference: str
    file: Path
    definition: Definition
    history: History

    @property
    def actions(self) -> list[str]:
        return list(self.definition.actions)

    @property
    def is_local(self) -> bool:
        """Whether the page is a file on this machine."""
        return urlsplit(self.definition.url).scheme not in ("http", "https")
