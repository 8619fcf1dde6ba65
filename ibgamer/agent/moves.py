"""A move: what a model writes, checked against a screen and laid out frame by frame."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

import pydantic
from pydantic import BeforeValidator, Field

from ibgamer.agent.pictures import PictureOptions
from ibgamer.agent.screen import GameInfo, HeldInputs, Point
from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model
from ibgamer.library.game import Action
from ibgamer.library.keys import find_key
from ibgamer.llm.replies import fold

MAX_MOVE_MS = 10_000
MAX_KEYS = 16
TAP_MS = 50
ACTION_MS = 250
# A click happens as the button comes up, and the game needs a moment to show what it did.
AFTER_CLICK_FRAMES = 2
MOUSE_FIELDS = ("right_click", "drag", "move_by", "wheel")

_KEY_NAMES = {name: f"Arrow{name}" for name in ("left", "right", "up", "down")}
_KEY_NAMES |= {"spacebar": "Space", "esc": "Escape", "return": "Enter", "ctrl": "Control"}

Ms = Annotated[float, Field(ge=0, le=MAX_MOVE_MS)]


class MoveError(InputError):
    """A move cannot be made. The message says why, in words for whoever wrote it."""


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _xy(value: object) -> object:
    return (value.get("x"), value.get("y")) if isinstance(value, dict) else value


Pair = Annotated[tuple[float, float], BeforeValidator(_xy)]


class KeySpec(Model):
    key: str
    at: Ms = 0
    ms: Ms | None = None


class MoveSpec(Model):
    """A move as it is written. Everything in it starts together, but for keys that say `at`."""

    action: str | None = None
    keys: Annotated[
        tuple[Annotated[KeySpec, BeforeValidator(lambda key: key if isinstance(key, dict) else {"key": key})], ...],
        BeforeValidator(_listed),
    ] = Field(default=(), max_length=MAX_KEYS)
    click: Pair | None = None
    right_click: Pair | None = None
    drag: tuple[Pair, Pair] | None = None
    move_by: Pair | None = None
    wheel: float | None = None
    ms: Ms | None = None


@dataclass(frozen=True)
class Move:
    """Inputs over time: `parts` follow one another, each held for its number of frames. `label` says it in words."""

    label: str
    parts: tuple[tuple[HeldInputs, int], ...]

    @property
    def inputs(self) -> frozenset[HeldInputs]:
        """What it holds, however long. Two moves with the same inputs are no different to a stuck game."""
        return frozenset(held for held, _ in self.parts)


class GameControls:
    """Turns what a model writes into moves for one game. `combinations` are named sequences of moves."""

    def __init__(
        self,
        about: GameInfo,
        combinations: Mapping[str, tuple[MoveSpec, ...]] | None = None,
        picture_options: PictureOptions | None = None,
    ) -> None:
        self.about, self._picture_options = about, picture_options or PictureOptions()
        self.picture_size: tuple[int, int] | None = None
        """That of the last picture shown. Once it is set, a click may also be in its pixels."""
        self.combinations: dict[str, Move] = {}
        for name, specs in (combinations or {}).items():
            moves = [self.make(spec) for spec in specs]
            parts = tuple(part for move in moves for part in move.parts)
            self.combinations[name] = Move(", then ".join(move.label for move in moves), parts)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.about.actions, *self.combinations]))

    def idle(self, ms: float = ACTION_MS) -> Move:
        return self.make(MoveSpec(ms=ms))

    def parse(self, fields: Mapping[str, Any]) -> Move:
        """The move that the arguments of the `move` tool give, or a MoveError. Other fields are passed over."""
        given = {name: fields[name] for name in MoveSpec.model_fields if fields.get(name) not in (None, "", [])}
        if not given:
            raise MoveError("A move needs an action, keys or a click, or just ms to wait.")
        try:
            return self.make(MoveSpec.model_validate(given))
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise MoveError(f"{first['loc'][0]}: {first['msg']}".rstrip(".") + ".") from None

    def make(self, spec: MoveSpec) -> Move:
        action = self._named(spec.action)
        if action in self.combinations:
            return Move(action, self.combinations[action].parts)
        mouse = self._mouse(spec)
        if (spec.keys or spec.click or mouse) and not self.about.keyboard:
            raise MoveError(f"This game takes no keys or clicks. Choose an action: {', '.join(self.names)}.")
        usual_ms = spec.ms if spec.ms is not None else TAP_MS if (spec.keys or spec.click) and not action else ACTION_MS
        usual = range(self._frames(usual_ms))
        point = spec.click and self._point(spec.click)
        # Keys outlast the button by a frame, so that Shift and a click make a Shift-click.
        keys_ms = min(usual_ms + self.about.frame_ms * bool(point), MAX_MOVE_MS)
        keys = [(_key(key.key), self._span(key, keys_ms)) for key in spec.keys]
        lasts = bool(action or point or mouse or spec.ms or not keys)
        after = AFTER_CLICK_FRAMES if point else 0
        least = self._frames(ACTION_MS) if spec.drag or spec.right_click else 0  # Until the button is up again.
        length = max([least, len(usual) + after if lasts else 0, *(span.stop for _, span in keys)])

        def held_in(frame: int) -> HeldInputs:
            down = tuple(dict.fromkeys(key for key, span in keys if frame in span))
            return HeldInputs(action, down, point) if frame in usual else HeldInputs(keys=down)

        words = [f"{action} {self._when(usual)}"] if action else []
        words += [f"key {key} {self._when(span)}" for key, span in keys]
        words += [f"click at {spec.click[0]:g}, {spec.click[1]:g}"] if spec.click else []
        words += [f"{name} {getattr(spec, name)}" for name in MOUSE_FIELDS if getattr(spec, name)]
        (first, frames), *rest = (
            (held, len(list(run))) for held, run in itertools.groupby(map(held_in, range(length)))
        )
        return Move(" + ".join(words) or f"wait {self._when(usual)}", ((replace(first, mouse=mouse), frames), *rest))

    def _mouse(self, spec: MoveSpec) -> Action | None:
        """What the mouse does once, as the move begins."""
        if sum(map(bool, (spec.click, spec.right_click, spec.drag))) > 1:
            raise MoveError("A move has at most one of click, right_click and drag.")
        if not any(getattr(spec, name) for name in MOUSE_FIELDS):
            return None
        drag = spec.drag and (self._point(spec.drag[0]), self._point(spec.drag[1]))
        right_click = spec.right_click and self._point(spec.right_click)
        return Action(drag=drag, right_click=right_click, move_by=spec.move_by, wheel=spec.wheel)

    def _named(self, name: str | None) -> str | None:
        """The action of that name, or None for the idle one."""
        if name is None:
            return None
        known = {fold(known): known for known in self.names}
        found = name if name in self.names else known.get(fold(name))
        if found is None and fold(name) != "wait":
            raise MoveError(f"There is no action {name!r:.40}. {suggestion(name[:40], self.names)}")
        return None if found == self.names[0] else found

    def _point(self, click: Point) -> Point:
        x, y = click
        if max(click) > 1 and self.picture_size:
            x, y = x / self.picture_size[0], y / self.picture_size[1]
        if not (0 <= x <= 1 and 0 <= y <= 1):
            raise MoveError("The click is outside the picture. Give x and y as fractions from 0 to 1.")
        return self._picture_options.to_screen((x, y))

    def _frames(self, ms: float) -> int:
        return max(1, round(ms / self.about.frame_ms))

    def _span(self, key: KeySpec, usual_ms: float) -> range:
        ms = usual_ms if key.ms is None else key.ms
        if key.at + ms > MAX_MOVE_MS:
            raise MoveError(f"A move lasts at most {MAX_MOVE_MS:,} ms.")
        first = round(key.at / self.about.frame_ms)
        return range(first, first + self._frames(ms))

    def _when(self, span: range) -> str:
        after = f" after {span.start * self.about.frame_ms:.0f} ms" if span.start else ""
        return f"for {len(span) * self.about.frame_ms:.0f} ms{after}"


def _key(name: str) -> str:
    try:
        key = find_key(_KEY_NAMES.get(name.casefold(), name))
    except ValueError as error:
        raise MoveError(f"keys: {error}") from None
    return name if len(name.strip()) == 1 else key.code
