"""game.yaml: how to reach, start and score a game, never how to play it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model
from ibgamer.library.history import History
from ibgamer.library.keys import find_key

MAX_SECONDS = 86_400
MAX_TICK_MS = 60_000

_VERBS = {"click": "clicks", "right_click": "right-clicks", "pointer": "holds the mouse button at", "move": "points at"}

Builtin = Literal["canvas2d", "dom", "pixels", "phaser", "pixi", "cocos", "three"]


def _known_key(name: str) -> str:
    find_key(name)
    return name


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _source(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


def _typed(text: object) -> object:
    if isinstance(text, str) and not text.isprintable():
        raise ValueError("should be one line of text. For Enter or Tab, add a `press` step")
    return unicodedata.normalize("NFC", text) if isinstance(text, str) else text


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
Distance = Annotated[float, Field(ge=-10_000, le=10_000)]
Pixels = Annotated[int, Field(ge=1, le=4096)]
Expression = Annotated[str, BeforeValidator(_source), Field(min_length=1)]


class Action(Model):
    """What one decision does: keys to `hold` or `press`, and what the mouse does meanwhile.

    With `aim`, random play picks the point anywhere. A rule's `at` may always give one. For a drag, it is the end.
    """

    hold: Keys = ()
    press: Keys = ()
    click: Point | None = None
    right_click: Point | None = None
    pointer: Point | None = None
    move: Point | None = None
    drag: tuple[Point, Point] | None = None
    move_by: tuple[Distance, Distance] | None = None
    wheel: Distance | None = None
    aim: bool = False

    @property
    def point(self) -> Point | None:
        """Where it takes the mouse, unless it is aimed elsewhere."""
        return self.click or self.right_click or self.pointer or self.move or (self.drag[1] if self.drag else None)

    def held_part(self) -> "Action":
        """What goes on after its first frame."""
        once = dict.fromkeys(("click", "right_click", "drag", "move_by", "wheel")) | {"press": ()}
        part = self.model_copy(update=once)
        return part.model_copy(update={"aim": self.aim and part.point is not None})

    def describe(self) -> str:
        """In words, for a model."""
        keys = (("holds", self.hold), ("presses", self.press))
        words = [f"{verb} {' and '.join(names)}" for verb, names in keys if names]
        words += [f"{verb} {at[0]:g}, {at[1]:g}" for kind, verb in _VERBS.items() if (at := getattr(self, kind))]
        words += ["drags from {:g}, {:g} to {:g}, {:g}".format(*self.drag[0], *self.drag[1])] if self.drag else []
        words += ["moves the mouse by {:g}, {:g} pixels".format(*self.move_by)] if self.move_by else []
        words += [f"turns the wheel by {self.wheel:g} pixels"] if self.wheel else []
        return ", ".join(words)

    @model_validator(mode="after")
    def _one_point(self) -> Self:
        points = sum(map(bool, (self.click, self.right_click, self.pointer, self.move, self.drag)))
        if points > 1 or (self.aim and not points):
            raise ValueError(
                "an action has at most one of `click`, `right_click`, `pointer`, `move` and `drag`, and `aim` needs one"
            )
        return self


class StartStep(Model):
    """One step of `start` or `resume`. `wait` is in game milliseconds; `until` waits for a page expression."""

    press: Keys | None = None
    type: Annotated[str, BeforeValidator(_typed), Field(min_length=1, max_length=200)] | None = None
    click: Point | None = None
    right_click: Point | None = None
    drag: tuple[Point, Point] | None = None
    move_by: tuple[Distance, Distance] | None = None
    wheel: Distance | None = None
    wait: float | None = Field(default=None, ge=0, le=600_000)
    until: Expression | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            kinds = ", ".join(f"`{kind}`" for kind in type(self).model_fields)
            raise ValueError(f"a step is one of {kinds}. Give each a `-` line of its own")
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
    touch: bool = False
    bitmap_text: bool = False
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

    def at(self, url: str | None) -> "Game":
        """The same game with its page at this address, or this path from the working folder, if one is given."""
        if url is None:
            return self
        try:
            parts = urlsplit(url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            address = url if is_address else str(Path(url or "\0").expanduser().resolve(strict=True))
        except (OSError, ValueError, RuntimeError):
            raise InputError(
                f"The url {url!r:.200} is neither an address, such as http://localhost:5173/, nor a path that exists."
            ) from None
        return replace(self, definition=self.definition.model_copy(update={"url": address}))

    @property
    def is_local(self) -> bool:
        """Whether the page is a file on this machine."""
        return urlsplit(self.definition.url).scheme not in ("http", "https")
