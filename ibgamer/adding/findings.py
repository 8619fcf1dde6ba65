"""game.survey.yaml: the evidence for a game.yaml, kept beside it so that adding the page again can build on it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from ibgamer.adding.draft import Candidate, GameDraft, Guess
from ibgamer.formats import Model, dump_yaml, read_yaml, write_atomic
from ibgamer.library.game import Definition

_FILE_NAME = "game.survey.yaml"
_AFTER_START = ("perception", "actions", "score", "over", "goal")
_GUESSED = ("name", "frame", "viewport", "touch", "input", "start", *_AFTER_START)
# What must be found again when an entry is given. An entry that is not listed affects them all.
_AFFECTS = {
    "start": _AFTER_START,
    "actions": ("score", "over"),
    **dict.fromkeys(("score", "over", "name", "goal", "perception"), ()),
}


class _Candidate(Model):
    value: Any
    reason: str
    values: tuple[Any, ...] = ()


class _Findings(Model):
    format: Literal[1] = 1
    verdict: str
    cause: str = ""
    has_bitmap_text: bool = False
    reasons: dict[str, str]
    doubts: dict[str, str]
    candidates: dict[str, tuple[_Candidate, ...]]


def _file(draft: GameDraft) -> Path:
    return draft.location.file.with_name(_FILE_NAME)


def write_findings(draft: GameDraft) -> None:
    found: dict[str, Any] = {
        "format": 1,
        "verdict": draft.verdict,
        "cause": draft.cause,
        "has_bitmap_text": draft.has_bitmap_text,
    }
    found |= {"reasons": dict(draft.reasons), "doubts": dict(draft.doubts), "candidates": draft.candidates_json()}
    write_atomic(_file(draft), dump_yaml(found))


def read_findings(game_file: Path) -> tuple[str, dict[str, str]]:
    """Why the last `add` found this game unplayable, if it did, and its doubts."""
    if not (file := game_file.with_name(_FILE_NAME)).is_file():
        return "", {}
    findings = read_yaml(file, _Findings)
    return findings.cause, findings.doubts


def with_earlier_findings(draft: GameDraft, newly_given: Sequence[str]) -> GameDraft:
    """With what the last `add` found, as far as the newly given entries leave it true. With none, all is found anew."""
    location = draft.location
    if not newly_given or location.force or not (location.file.is_file() and _file(draft).is_file()):
        return draft
    findings = read_yaml(_file(draft), _Findings)
    old = read_yaml(location.file, Definition).model_dump(mode="json", exclude_defaults=True)
    new = draft.definition.model_dump(mode="json", exclude_defaults=True)
    changed = [key for key in newly_given if old.get(key) != new.get(key)]
    affected = {each for key in changed for each in _AFFECTS.get(key, _GUESSED)}
    if findings.cause or "time" in findings.doubts:
        return draft
    kept = [key for key in _GUESSED if key not in affected and key not in draft.given]
    for key in kept:
        candidates = tuple(Candidate(**dict(each)) for each in findings.candidates.get(key, ()))
        value = old.get(key, [] if key == "start" else None)
        draft = draft.guessing(
            key, Guess(value, findings.reasons.get(key, ""), findings.doubts.get(key, ""), candidates)
        )
    return replace(draft, kept=tuple(kept), has_bitmap_text=findings.has_bitmap_text)
