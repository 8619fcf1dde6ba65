"""Actions beyond those of a game.yaml: several at once, single keys, the mouse and the window's focus.

Such an action is named by its parts, as in `jump+key:ArrowLeft+mouse:down`. A game.yaml's names have no `+` or `:`.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from ibgamer.errors import InputError
from ibgamer.library.game import Action, Game
from ibgamer.library.keys import find_key


class Combination(Action):
    """An action that may also take the focus from the `window`, or hide it, until the next one."""

    window: Literal["blur", "hide"] | None = None


_MIDDLE = (0.5, 0.5)
_WHEEL_PIXELS = 100
MOUSE_PARTS = {
    "mouse:move": Action(move=_MIDDLE, aim=True),
    "mouse:down": Action(pointer=_MIDDLE, aim=True),
    "mouse:click": Action(click=_MIDDLE, aim=True),
    "mouse:right_click": Action(right_click=_MIDDLE, aim=True),
    "mouse:wheel_up": Action(wheel=-_WHEEL_PIXELS),
    "mouse:wheel_down": Action(wheel=_WHEEL_PIXELS),
}
WINDOW_PARTS = {"window:blur": Combination(window="blur"), "window:hide": Combination(window="hide")}
_NO_POINT = dict.fromkeys(("click", "right_click", "pointer", "move", "drag"))


def is_combination(name: str) -> bool:
    return "+" in name or ":" in name


def with_combinations(game: Game, names: Iterable[str]) -> Game:
    """The game with these actions after its own, in the order first named."""
    actions = dict(game.definition.actions)
    for name in names:
        if name not in actions:
            actions[name] = _combined([action_of_part(game, part) for part in name.split("+")])
    return replace(game, definition=game.definition.model_copy(update={"actions": actions}))


def action_of_part(game: Game, part: str) -> Action:
    if action := game.definition.actions.get(part) or MOUSE_PARTS.get(part) or WINDOW_PARTS.get(part):
        return action
    if not part.startswith("key:"):
        raise InputError(f"The recording uses {part!r:.60}, which is not an action of {game.file}.")
    try:
        find_key(part.removeprefix("key:"))
    except ValueError as error:
        raise InputError(f"The recording uses an {error}") from None
    return Action(hold=(part.removeprefix("key:"),))


def _combined(parts: list[Action]) -> Combination:
    """There is one mouse, so the last part with a point has it. A window without the focus gets no input."""
    fields: dict[str, Any] = {}
    for part in parts:
        if isinstance(part, Combination):
            return part
        keys = {kind: tuple(dict.fromkeys(fields.get(kind, ()) + getattr(part, kind))) for kind in ("hold", "press")}
        fields |= (_NO_POINT if part.point else {}) | part.model_dump(exclude_defaults=True) | keys
    return Combination(**fields)
