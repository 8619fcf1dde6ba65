"""A draft's candidates as the Add dialog offers them: the guess among them, and each named in plain words."""

import json
import re
from dataclasses import replace
from typing import Any

from ibgamer.adding.draft import Candidate, GameDraft
from ibgamer.adding.scoring import SECONDS_SURVIVED

_STRING = r'("(?:[^"\\]|\\.)*")'
_NAMES = {
    rf"ibgamer\.number\({_STRING}\)": "The number beside “{}”",
    rf"ibgamer\.number\(\{{in: {_STRING}\}}\)": "The number in {}",
    r"ibgamer\.number\(\{near: [^}]*\}\)": "A number on the screen",
    rf"ibgamer\.shows\({_STRING}\)": "The screen says “{}”",
    re.escape(SECONDS_SURVIVED): "The seconds survived",
}
_VARIABLE = re.compile(r'ibgamer\.variable\("([\w$]+)"[^)]*\)')


def choices(draft: GameDraft) -> dict[str, list[dict[str, Any]]]:
    offered = {
        key: [vars(each) | {"name": name_of(each.value)} for each in candidates(draft, key)]
        for key in ("score", "over")
    }
    return offered | {"start": draft.candidates_json()["start"]}


def candidates(draft: GameDraft, key: str) -> list[Candidate]:
    """Those for `score` or `over`. The entry itself is one, and takes the place of the one whose peak it is."""
    entry = draft.entries.get(key)
    found = [
        replace(each, value=entry) if entry == f"ibgamer.peak({each.value})" else each
        for each in draft.candidates.get(key, ())
    ]
    is_missing = entry and all(each.value != entry for each in found)
    return [Candidate(entry, draft.reasons.get(key, "")), *found] if entry and is_missing else found


def name_of(expression: str) -> str:
    """In words if it only reads the screen, and otherwise as the page's own program would write it."""
    if peak := re.fullmatch(r'ibgamer\.peak\((.*?)(, "score")?\)', expression):
        return f"{name_of(peak[1])}, at its highest"
    for pattern, name in _NAMES.items():
        if match := re.fullmatch(pattern, expression):
            try:
                return name.format(*map(json.loads, match.groups()))
            except ValueError:  # JavaScript has escapes that JSON lacks.
                break
    return _VARIABLE.sub(r"\1", expression).replace("ibgamer.", "")
