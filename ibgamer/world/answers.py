"""From a model's reply to an action: read as JSON, or else by the one action that it names."""

import re
from typing import Any

import pydantic

from ibgamer.llm.replies import given_fields, json_objects, without_thinking
from ibgamer.world.actions import KINDS, STEPS, Kind, WorldAction, short_text
from ibgamer.world.views import InhabitantView

NEED_NO_DETAILS = {*STEPS, "wait", "paint", "accept"}


class _ActionFields(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    action: str
    direction: str = ""
    text: str = ""
    to: str = ""
    cells: int = pydantic.Field(0, ge=0, le=10**6)
    price: float = 0
    note: str = ""
    why: str = ""


def read_reply(reply: str, view: InhabitantView) -> tuple[WorldAction, str] | None:
    """The action and its reason, or None if the reply holds none."""
    text = without_thinking(reply)
    for fields in map(given_fields, json_objects(text, nested=True)):
        if "action" in fields:
            return _from_json(fields, view)
    named = _kinds_in(text)
    return (WorldAction(named[0]), short_text(text)) if len(named) == 1 and named[0] in NEED_NO_DETAILS else None


def _from_json(fields: dict[str, Any], view: InhabitantView) -> tuple[WorldAction, str] | None:
    try:
        answer = _ActionFields.model_validate(fields)
    except pydantic.ValidationError:
        return None
    named = _kinds_in(answer.action) or _kinds_in(answer.direction)
    if len(named) != 1:
        return None
    name = answer.to.strip().casefold()
    to = next((other for other in view.neighbours() if view.scene.personas[other].name.casefold() == name), None)
    action = WorldAction(named[0], short_text(answer.text), to, answer.cells, answer.price, short_text(answer.note))
    return action, short_text(answer.why) or "It gave no reason."


def _kinds_in(text: str) -> list[Kind]:
    words = set(re.findall("[a-z]+", text.lower()))
    return [kind for kind in KINDS if kind in words]
