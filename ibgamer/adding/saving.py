"""Tries a draft out, and writes it as a commented game.yaml with a screenshot."""

import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from ibgamer.adding.draft import GameDraft, Guess
from ibgamer.adding.findings import write_findings
from ibgamer.adding.guessing import without_file_name
from ibgamer.adding.location import check_replaceable, stamped
from ibgamer.errors import InputError, OutOfTimeError
from ibgamer.formats import dump_yaml, write_atomic
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Checked, Pool, check, make_plan

_CHECK_SECONDS = 5
# Not screenshot.png, which a game's own folder may well have.
_SCREENSHOTS = {"start": "game.screenshot.png", "play": "game.screenshot-play.png", "end": "game.screenshot-end.png"}
_ABOUT = {
    "goal": "What the player should do, in plain words.",
    "perception": "What a policy gets to see.",
    "start": "From the loaded page to the first decision. A wait is in game milliseconds.",
    "actions": "The first is the idle action. Rename the others for what they do, before you train.",
    "score": "A page expression, for measuring only. Higher is better.",
    "over": "A page expression that is true once the game has ended.",
    "bitmap_text": "The expressions also read text that is drawn glyph by glyph.",
    "tick": "Game milliseconds between decisions.",
    "seconds": "Game time of an episode.",
}
_EXAMPLES = {
    "goal": "Collect the coins and avoid the spikes.",
    "score": 'ibgamer.number("Score")',
    "over": 'ibgamer.shows("Game over")',
}


@dataclass(frozen=True)
class Added:
    """A game that was written. `reference` names it in a command. `checked` is a short random play, made twice.

    `screenshots` are the files of those that could be taken: "start", "play" and "end".
    """

    draft: GameDraft
    reference: str
    screenshots: Mapping[str, Path]
    checked: Checked | None
    backup: Path | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.draft.location.id,
            "file": str(self.draft.location.file),
            "verdict": self.draft.verdict,
            "cause": self.draft.cause or None,
            "candidates": self.draft.candidates_json(),
            "screenshot": str(self.screenshots["start"]) if "start" in self.screenshots else None,
            "screenshots": {moment: str(path) for moment, path in self.screenshots.items()},
            "definition": self.draft.definition.model_dump(mode="json", exclude_defaults=True),
            "reasons": dict(self.draft.reasons),
            "unsettled": dict(self.draft.doubts),
            "identical": self.checked and self.checked.identical,
        }


def save(pool: Pool, draft: GameDraft) -> Added:
    """Write the draft. A given entry that fails on the page is an InputError, and then nothing is written."""
    draft, checked = _checked(pool, draft)
    location, backup = draft.location, None
    check_replaceable(location)
    if location.force and location.file.is_file():
        names = (location.file.with_name("game.yaml" + ".old" * times) for times in count(1))
        backup = next(path for path in names if not path.exists())
        write_atomic(backup, location.file.read_bytes())
    pictures = _write_screenshots(draft)
    write_findings(draft)
    write_atomic(location.file, stamped("\n".join(_lines(draft)) + "\n", draft.given))
    in_library = game_files().get(location.id) == location.file
    reference = find_game(location.id).reference if in_library else shlex.quote(str(location.file.parent))
    return Added(draft, reference, pictures, checked, backup)


def _write_screenshots(draft: GameDraft) -> dict[str, Path]:
    """Those of an earlier `add` stay only if the game was not played anew."""
    pictures = {"start": draft.screenshot, **draft.later_screenshots}
    files = {moment: draft.location.file.with_name(name) for moment, name in _SCREENSHOTS.items()}
    for moment, file in files.items():
        if pictures.get(moment):
            write_atomic(file, pictures[moment])
        elif not {"start", "over"} <= {*draft.kept}:
            file.unlink(missing_ok=True)
    return {moment: file for moment, file in files.items() if file.is_file()}


def _checked(pool: Pool, draft: GameDraft) -> tuple[GameDraft, Checked | None]:
    plan = make_plan(draft.game, "random", seconds=_CHECK_SECONDS)
    try:
        checked = check(pool, plan, [1])
    except OutOfTimeError:
        return draft.doubting("replay", "The time ran out before a seed was played twice. Run `ibgamer check`."), None
    except InputError as error:
        failure = without_file_name(draft, error)
        key = str(failure).partition(":")[0]
        if key in draft.given or key not in ("score", "over") or key not in draft.entries:
            raise failure from None
        doubt = f"A guess failed on the page. Give --{key} EXPRESSION, or --{key}-text if it is on the screen."
        return _checked(pool, replace(draft, kept=()).guessing(key, Guess(None, "", doubt)))
    if found := checked.first_difference:
        draft = draft.doubting("replay", f"Two plays of a seed differ at frame {found.frame}. Run `ibgamer check`.")
    elif checked.frames <= 1 and "over" in draft.entries:
        draft = draft.doubting("over", "It is true as soon as play begins. Check it, and `start`.")
    if checked.errors:
        draft = draft.doubting("page", f"The page threw: {checked.errors[0]}")
    return draft, checked


def _lines(draft: GameDraft) -> Iterator[str]:
    definition = draft.definition
    values = definition.model_dump(mode="json", exclude_defaults=True)
    values |= definition.model_dump(mode="json", include={"format", "viewport", "tick", "seconds"})
    values.setdefault("start", [])
    yield "# Edit it freely: `add` replaces an edited file only with --force."
    yield from _comment(draft.cause and f"UNPLAYABLE: {draft.cause}")
    for key, doubt in draft.doubts.items():
        if key not in type(definition).model_fields:
            yield from _comment(f"UNSETTLED: {doubt}")
    for key in type(definition).model_fields:
        doubt = f"UNSETTLED: {draft.doubts[key]}" if key in draft.doubts else ""
        about = _ABOUT.get(key, "") if key in values or key in _EXAMPLES else ""
        notes = [about, draft.reasons.get(key, ""), doubt]
        if any(notes) or key == "viewport":
            yield ""
        for note in notes:
            yield from _comment(note)
        if key in values:
            yield entry_text(key, values[key])
        elif key in _EXAMPLES:
            yield f"# {key}: {_EXAMPLES[key]}"


def entry_text(key: str, value: Any) -> str:
    """One entry as YAML, with a line for each step or action."""
    if key == "start" and value:
        return "\n".join(["start:", *(f"  - {_inline(step)[1:-1]}" for step in value)])
    if key == "actions":
        return "\n".join(["actions:", *(f"  {_inline({name: each})[1:-1]}" for name, each in value.items())])
    if isinstance(value, list | float):
        return f"{key}: {_inline([value])[1:-1]}"
    return dump_yaml({key: value}).removesuffix("\n")


def _inline(value: Any) -> str:
    text = yaml.safe_dump(_whole(value), default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 20)
    return text.strip()


def _whole(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_whole(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _comment(text: str) -> list[str]:
    """The text as YAML comment lines. A page's words may be in it, and must not be able to end the comment."""
    plain = re.sub(r"\s+", " ", "".join(char if char.isprintable() else " " for char in text))
    return textwrap.wrap(plain, 118, initial_indent="# ", subsequent_indent="# ")
