"""Reads a reply: as a tool call, then as JSON, then by the action that it names."""

import contextlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ibgamer.agent.moves import Controls, Move, MoveError, fold
from ibgamer.llm import Reply
from ibgamer.llm.blocks import THINKING_ENDS, THINKING_STARTS

# The search for JSON is quadratic at worst, and the answer comes last.
MAX_READ = 10_000
MAX_WHY = 300

Way = Literal["tool", "json", "name", "unread", "failed"]

_SYNONYMS = {"key": "keys", "reason": "why", "duration": "ms", "duration_ms": "ms", "wait": "ms", "name": "tool"}
_WRAPPERS = ("arguments", "parameters", "input", "move")
_MOVING = ("action", "keys", "click", "ms")


@dataclass(frozen=True)
class Answer:
    """A `move`, or the arguments of `observe`, or the `problem` that left it with neither.

    `says_ended` is the model's own word that the game is won or over.
    """

    way: Way
    move: Move | None = None
    observe: Mapping[str, Any] | None = None
    why: str = ""
    note: str = ""
    says_ended: Literal["won", "over"] | None = None
    problem: str = ""


def read_reply(reply: Reply, controls: Controls) -> Answer:
    text = visible(reply.text)
    if reply.ended == "refused":
        return Answer("unread", problem="The model refused.")
    calls = sorted(reply.calls, key=lambda call: call.name != "move")
    try:
        for call in calls[:1]:
            for arguments in json_objects(call.arguments[-MAX_READ:] or "{}"):
                return _answer("tool", _fields(arguments) | {"tool": call.name}, controls, text)
            text = call.arguments[-MAX_READ:]
        for fields in map(_fields, json_objects(text)):
            if fields.keys() & {"tool", "ended", *_MOVING}:
                return _answer("json", fields, controls, "")
    except MoveError as error:
        return Answer("unread", problem=str(error))
    if reply.ended == "cut off":
        return Answer("unread", problem="The reply was cut off at its token limit. Be briefer.")
    if name := _action_named(text, controls.names):
        return Answer("name", controls.parse({"action": name}), why=one_line(text))
    return Answer("unread", problem="The reply held no move, nor the name of just one action.")


def visible(text: str) -> str:
    """A reply without its thinking."""
    text = THINKING_ENDS.split(text)[-1]
    return "" if THINKING_STARTS.match(text) else text[-MAX_READ:]


def json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost JSON objects in a text, the last one first."""
    found: list[dict[str, Any]] = []
    end = 0
    for opening in re.finditer(r'\{\s*["}]', text):
        if opening.start() >= end:
            with contextlib.suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
                found.append(value)
    return found[::-1]


def one_line(value: object, limit: int = MAX_WHY) -> str:
    return "".join(filter(str.isprintable, " ".join(str(value).split())))[:limit]


def _fields(written: Mapping[str, Any]) -> dict[str, Any]:
    """One flat set of fields, from the many ways in which models write a call."""
    fields = {_SYNONYMS.get(key.lower(), key.lower()): value for key, value in written.items() if value is not None}
    for wrapper in _WRAPPERS:
        if isinstance(inner := fields.get(wrapper), dict):
            fields |= _fields({key: value for key, value in inner.items() if key not in _WRAPPERS})
    if isinstance(fields.get("move"), str):
        fields.setdefault("action", fields["move"])
    if "x" in fields and "y" in fields:
        fields.setdefault("click", (fields["x"], fields["y"]))
    return fields


def _answer(way: Way, fields: dict[str, Any], controls: Controls, said: str) -> Answer:
    why, note = one_line(fields.get("why") or said), one_line(fields.get("note", ""))
    tool, action = fold(str(fields.get("tool", "move"))), fold(str(fields.get("action")))
    if action not in map(fold, controls.names) and action in ("observe", "move", "click", "key", "press"):
        tool = "observe" if action == "observe" else tool
        del fields["action"]
    if tool == "observe":
        return Answer(way, observe=fields, why=why, note=note)
    if tool != "move":
        fields.setdefault("action", tool)
    ended = fields.get("ended")
    if ended in ("won", "over"):
        moving = any(fields.get(name) for name in _MOVING)
        return Answer(way, controls.parse(fields) if moving else controls.idle(), None, why, note, ended)
    return Answer(way, controls.parse(fields), why=why, note=note)


def _action_named(text: str, names: list[str]) -> str | None:
    """The one action that the text names, or else the one after its last "action:". `jump right` is not `jump`."""
    by_words = {fold(name): name for name in names if fold(name)}
    pattern = "|".join(map(re.escape, sorted(by_words, key=len, reverse=True)))
    # A console's button A is not the word "a".
    named = {name for name in re.findall(rf"\b(?:{pattern})\b", fold(text)) if len(name) > 1 or name == fold(text)}
    labelled = re.findall(rf"\baction ({pattern})\b", fold(text))
    return by_words.get(named.pop() if len(named) == 1 else labelled[-1] if labelled else "")
