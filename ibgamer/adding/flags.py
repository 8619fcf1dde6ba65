"""The short forms in which a command line gives steps and actions."""

import re
from collections.abc import Sequence
from typing import Any

from ibgamer.errors import InputError

_PART = re.compile(r"\s*(\w+)\s*[:\s]\s*(.+)", re.DOTALL)
STEP_FORMS = "press:Space, click:0.5,0.5, wait:500 or until:EXPRESSION"
ACTION_FORMS = "jump=hold:Space, fire=press:x, tap=click:0.5,0.5, pointer:X,Y, move:X,Y or aim:X,Y"


def parse_start(texts: Sequence[str]) -> list[dict[str, Any]]:
    if [text.lower() for text in texts] == ["none"]:
        return []
    kinds = ("press", "click", "wait", "until")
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
        kinds = ("hold", "press", "click", "pointer", "move", "aim")
        action = _part(rest if _PART.match(rest) else f"hold:{rest}", kinds, usage)
        actions[name] = {"click": action["aim"], "aim": True} if "aim" in action else action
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
    if kind == "until":
        return {kind: value}
    if kind in ("hold", "press"):
        return {kind: re.split(r"(?<=.)\+(?=.)", value)}
    try:
        return {kind: float(value) if kind == "wait" else [float(part) for part in value.strip("[]").split(",")]}
    except ValueError:
        raise InputError(usage) from None
