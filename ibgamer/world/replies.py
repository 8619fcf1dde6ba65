"""Reading a model's reply: as JSON, or else by the one action that it names."""

import contextlib
import json
import re
from typing import Any

import pydantic

from ibgamer.llm.blocks import THINKING_ENDS, THINKING_STARTS
from ibgamer.world.actions import KINDS, STEPS, Action, plain
from ibgamer.world.sight import View

# The search for JSON is quadratic at worst, and the answer comes last.
MAX_READ = 10_000
NEED_NO_DETAILS = {*STEPS, "wait", "paint", "accept"}


class _Answer(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    action: str
    direction: str = ""
    text: str = ""
    to: str = ""
    cells: int = pydantic.Field(0, ge=0, le=10**6)
    price: float = 0
    note: str = ""
    why: str = ""


def read_reply(reply: str, view: View) -> tuple[Action, str] | None:
    """The action and its reason, or None if the reply holds none."""
    text = THINKING_ENDS.split(reply)[-1]
    if THINKING_STARTS.match(text):
        return None
    text = text[-MAX_READ:]
    if fields := _last_answer(text):
        return _from_json(fields, view)
    named = _kinds_in(text)
    if len(named) == 1 and named[0].kind in NEED_NO_DETAILS:
        return named[0], plain(text)
    return None


def _last_answer(text: str) -> dict[str, Any] | None:
    for opening in reversed(list(re.finditer(r'\{\s*"', text))):
        with contextlib.suppress(ValueError, RecursionError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
            fields = {key.lower(): value for key, value in found.items() if value is not None}
            if "action" in fields:
                return fields
    return None


def _from_json(fields: dict[str, Any], view: View) -> tuple[Action, str] | None:
    try:
        answer = _Answer.model_validate(fields)
    except pydantic.ValidationError:
        return None
    named = _kinds_in(answer.action) or _kinds_in(answer.direction)
    if len(named) != 1:
        return None
    name = answer.to.strip().casefold()
    to = next((other for other in view.neighbours() if view.scene.personas[other].name.casefold() == name), None)
    action = Action(named[0].kind, plain(answer.text), to, answer.cells, answer.price, plain(answer.note))
    return action, plain(answer.why) or "It gave no reason."


def _kinds_in(text: str) -> list[Action]:
    words = set(re.findall("[a-z]+", text.lower()))
    return [Action(kind) for kind in KINDS if kind in words]
