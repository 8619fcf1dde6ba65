"""The short forms in which a command line gives steps and actions."""

import re
from collections.abc import Sequence
from typing import Any

from ibgamer.errors import InputError

_PART = re.compile(r"\s*(\w+)\s*[:\s]\s*(.+)", re.DOTALL)
_MOUSE = ("click", "right_click", "drag", "move_by", "wheel")
_MOUSE_FORMS = "click:X,Y, right_click:X,Y, drag:X,Y,X,Y, move_by:DX,DY, wheel:PIXELS"
STEP_FORMS = f"press:Space, type:TEXT, {_MOUSE_FORMS}, wait:500 or until:EXPRESSION"
ACTION_FORMS = f"jump=hold:Space, press:x, {_MOUSE_FORMS}, pointer:X,Y, move:X,Y or aim:X,Y, or several joined by +"
_ACTION_KINDS = ("hold", "press", "pointer", "move", "aim", *_MOUSE)
_NEXT_PART = re.compile(rf"(?<=[^:+])\s*\+\s*(?=(?:{'|'.join(_ACTION_KINDS)})\s*:)", re.IGNORECASE)


def parse_start(texts: Sequence[str]) -> list[dict[str, Any]]:
    if [text.lower() for text in texts] == ["none"]:
        return []
    kinds = ("press", "type", *_MOUSE, "wait", "until")
    return [_part(text, kinds, f"--start takes one step, such as {STEP_FORMS}, not {text!r:.60}.") for text in texts]


def parse_actions(texts: Sequence[str]) -> dict[str, dict[str, Any]]:
    """The actions by name, after an idle one."""
    actions: dict[str, dict[str, Any]] = {"wait": {}}
    for text in texts:
        name, equals, rest = (part.strip() for part in text.partition("="))
        usage = f"--action takes a name and an input, such as {ACTION_FORMS}, not {text!r:.60}."
        if not equals or not rest:
            raise InputError(usage)
        if name in actions:
            raise InputError(f"There is an action called {name!r:.40} already. Give each --action its own name.")
        joined = _NEXT_PART.split(rest)
        parts = [_part(part if _PART.match(part) else f"hold:{part}", _ACTION_KINDS, usage) for part in joined]
        action = {kind: value for part in parts for kind, value in part.items()}
        if len(action) < len(parts) or action.keys() >= {"aim", "click"}:
            raise InputError(f"The action {name!r:.40} has one kind of input twice. For two keys, write hold:a+b.")
        actions[name] = action | {"click": action["aim"], "aim": True} if "aim" in action else action
    return actions


def parse_size(text: str) -> list[int]:
    size = re.fullmatch(r"\s*([0-9]{1,9})\s*[x,]\s*([0-9]{1,9})\s*", text.lower())
    if not size:
        raise InputError(f"--viewport takes a width and a height, such as 800x600, not {text!r:.40}.")
    return [int(size[1]), int(size[2])]


def _part(text: str, kinds: Sequence[str], usage: str) -> dict[str, Any]:
    match = _PART.fullmatch(text)
    if not match or match[1].lower() not in kinds:
        raise InputError(usage)
    kind, value = match[1].lower(), match[2].strip()
    if kind in ("until", "type"):
        return {kind: value}
    if kind in ("hold", "press"):
        return {kind: re.split(r"(?<=.)\+(?=.)", value)}
    try:
        if kind in ("wait", "wheel"):
            return {kind: float(value)}
        numbers = [float(part.strip("[] ")) for part in value.split(",")]
    except ValueError:
        raise InputError(usage) from None
    return {kind: [numbers[:2], numbers[2:]] if kind == "drag" else numbers}
