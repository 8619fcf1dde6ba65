"""Parses a model's reply, for the agent and the world: its text without the thinking, its JSON and the names in it."""

import contextlib
import json
import re
from typing import Any

THINKING_STARTS = re.compile(r"\s*<think(?:ing)?>", re.IGNORECASE)
THINKING_ENDS = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
# The search for JSON is quadratic at worst, and the answer comes last.
MAX_READ = 10_000


def without_thinking(text: str) -> str:
    """The end of a reply, after its <think> section. Empty if that section is never closed."""
    text = THINKING_ENDS.split(text)[-1]
    return "" if THINKING_STARTS.match(text) else text[-MAX_READ:]


def json_objects(text: str, nested: bool = False) -> list[dict[str, Any]]:
    """The JSON objects in a text, the last one first. Those inside another are listed only with `nested`."""
    text, found, end = text[-MAX_READ:], [], 0
    for opening in re.finditer(r'\{\s*["}]', text):
        if nested or opening.start() >= end:
            with contextlib.suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
                found.append(value)
    return found[::-1]


def given_fields(written: dict[str, Any]) -> dict[str, Any]:
    """An object's fields with keys in lower case, and without those that are null."""
    return {key.lower(): value for key, value in written.items() if value is not None}


def action_named(text: str, names: list[str]) -> str | None:
    """The one action that the text names, or else the one after its last "action:". `jump right` is not `jump`."""
    by_words = {fold(name): name for name in names if fold(name)}
    pattern = "|".join(map(re.escape, sorted(by_words, key=len, reverse=True)))
    # A console's button A is not the word "a".
    named = {name for name in re.findall(rf"\b(?:{pattern})\b", fold(text)) if len(name) > 1 or name == fold(text)}
    labelled = re.findall(rf"\baction ({pattern})\b", fold(text))
    return by_words.get(named.pop() if len(named) == 1 else labelled[-1] if labelled else "")


def fold(text: str) -> str:
    """Words in the form in which they are compared: `Jump-Right` equals `jump_right`."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def one_line(value: object, limit: int = 300) -> str:
    """Untrusted text as one short line that is safe to print."""
    return "".join(filter(str.isprintable, " ".join(str(value).split())))[:limit]
