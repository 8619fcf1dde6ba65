"""A label's controls, and the actions that provide them. A control is a key's code, or a use of the mouse."""

from collections.abc import Iterable, Mapping, Sequence

from ibgamer.library.game import Action
from ibgamer.library.keys import find_key

_MIDDLE = (0.5, 0.5)
_MOUSE = {
    "click": Action(click=_MIDDLE),
    "aim": Action(click=_MIDDLE, aim=True),
    "pointer": Action(pointer=_MIDDLE, aim=True),
    "move": Action(move=_MIDDLE, aim=True),
    "drag": Action(drag=(_MIDDLE, _MIDDLE), aim=True),
    "right_click": Action(right_click=_MIDDLE, aim=True),
    "wheel": Action(wheel=100),
    "move_by": Action(move_by=(20, 0)),
}


def control_name(name: str) -> str:
    """One name for each control, or a ValueError."""
    return name if name in _MOUSE else find_key(name).code


def action_for(control: str) -> Action:
    return _MOUSE.get(control) or Action(hold=(control,))


def controls_of(action: Action) -> set[str]:
    controls = {control_name(key) for key in (*action.hold, *action.press)}
    controls |= {kind for kind in ("move", "drag", "right_click", "wheel", "move_by") if getattr(action, kind)}
    if action.click or action.pointer:
        controls |= {"click", "aim", "move"} if action.aim else {"click"}
    return controls | ({"pointer"} if action.pointer and action.aim else set())


def missing_controls(needed: Mapping[str, Sequence[str]], actions: Iterable[Action]) -> list[str]:
    """The first alternative of each needed control that no action provides."""
    provided = {control for action in actions for control in controls_of(action)}
    return [alternatives[0] for alternatives in needed.values() if provided.isdisjoint(alternatives)]


def kind_of(control: str) -> str:
    return f"`{control}`" if control in _MOUSE else "a key"
