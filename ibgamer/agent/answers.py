"""From a model's reply to a move: read as a tool call, then as JSON, then by the action that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ibgamer.agent.moves import GameControls, Move, MoveError, MoveSpec
from ibgamer.llm import Reply
from ibgamer.llm.replies import MAX_READ, action_named, fold, given_fields, json_objects, one_line, without_thinking

ReadAs = Literal["tool", "json", "name", "unread", "failed"]

_SYNONYMS = {"key": "keys", "reason": "why", "duration": "ms", "duration_ms": "ms", "wait": "ms", "name": "tool"}
_WRAPPERS = ("arguments", "parameters", "input", "move")
_MOVING = tuple(MoveSpec.model_fields)


@dataclass(frozen=True)
class Answer:
    """A parsed reply: a `move`, or the arguments of `observe`, or the `problem` that left it with neither. `says_ended`
    is the model's own word that the game is won or over."""

    read_as: ReadAs
    move: Move | None = None
    observe: Mapping[str, Any] | None = None
    why: str = ""
    note: str = ""
    says_ended: Literal["won", "over"] | None = None
    problem: str = ""


def read_reply(reply: Reply, controls: GameControls) -> Answer:
    text = without_thinking(reply.text)
    if reply.ended == "refused":
        return Answer("unread", problem="The model refused.")
    calls = sorted(reply.calls, key=lambda call: call.name != "move")
    try:
        for call in calls[:1]:
            for arguments in json_objects(call.arguments or "{}"):
                return _answer("tool", _fields(arguments) | {"tool": call.name}, controls, text)
            text = call.arguments[-MAX_READ:]
        for fields in map(_fields, json_objects(text)):
            if fields.keys() & {"tool", "ended", *_MOVING}:
                return _answer("json", fields, controls, "")
    except MoveError as error:
        return Answer("unread", problem=str(error))
    if reply.ended == "cut off":
        return Answer("unread", problem="The reply was cut off at its token limit. Be briefer.")
    if name := action_named(text, controls.names):
        return Answer("name", controls.parse({"action": name}), why=one_line(text))
    return Answer("unread", problem="The reply held no move, nor the name of just one action.")


def _fields(written: dict[str, Any]) -> dict[str, Any]:
    """One flat set of fields, from the many ways in which models write a call."""
    fields = {_SYNONYMS.get(key, key): value for key, value in given_fields(written).items()}
    for wrapper in _WRAPPERS:
        if isinstance(inner := fields.get(wrapper), dict):
            fields |= _fields({key: value for key, value in inner.items() if key not in _WRAPPERS})
    if isinstance(fields.get("move"), str):
        fields.setdefault("action", fields["move"])
    if "x" in fields and "y" in fields:
        fields.setdefault("click", (fields["x"], fields["y"]))
    return fields


def _answer(read_as: ReadAs, fields: dict[str, Any], controls: GameControls, said: str) -> Answer:
    why, note = one_line(fields.get("why") or said), one_line(fields.get("note", ""))
    tool, action = fold(str(fields.get("tool", "move"))), fold(str(fields.get("action")))
    if action not in map(fold, controls.names) and action in ("observe", "move", "click", "key", "press"):
        tool = "observe" if action == "observe" else tool
        del fields["action"]
    if tool == "observe":
        return Answer(read_as, observe=fields, why=why, note=note)
    if tool != "move":
        fields.setdefault("action", tool)
    ended = fields.get("ended")
    if ended in ("won", "over"):
        moving = any(fields.get(name) for name in _MOVING)
        return Answer(read_as, controls.parse(fields) if moving else controls.idle(), None, why, note, ended)
    return Answer(read_as, controls.parse(fields), why=why, note=note)
