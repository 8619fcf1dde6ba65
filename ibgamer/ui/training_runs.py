"""The routes that read a game's stored training runs, which may be from the command line or an earlier server."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from ibgamer.errors import InputError
from ibgamer.library.runs import training_folders
from ibgamer.training.runs import TrainingRun
from ibgamer.ui.app_state import AppState, library_game, one_of

_LISTED = 30


def runs(app: AppState, game: str) -> list[dict[str, Any]]:
    return [
        {
            "id": run.folder.name,
            "coder": run.options.coder.partition(":")[0],
            "parent": run.options.parent,
            "candidates": len(run.rounds),
            "discoveries": int(bool(run.discovery)),
            "kept": [each.verdict.version for each in run.rounds if each.verdict.version],
        }
        for run in islice(_worth_showing(game), _LISTED)
    ]


def read(app: AppState, game: str, run: str) -> list[dict[str, Any]]:
    return candidates(_named(game, run))


def discovery(app: AppState, game: str, run: str) -> dict[str, Any] | None:
    found = _named(game, run)
    if not (latest := found.discovery):
        return None
    return {"facts": latest.facts, "curve": latest.curve, "picture": found.discovery_picture}


def last_run(app: AppState, game: str) -> list[dict[str, Any]]:
    return next((candidates(run) for run in _worth_showing(game) if run.rounds), [])


def candidates(run: TrainingRun) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", include={"number", "repair", "why", "diff", "verdict"}) for each in run.rounds]


def _named(game: str, run: str) -> TrainingRun:
    found = library_game(game)
    folders = {folder.name: folder for folder in training_folders(found.id)}
    return TrainingRun(found, folders[one_of(run, list(folders), "run")])


def _worth_showing(game: str) -> Iterator[TrainingRun]:
    """Those with a candidate or a discovery, newest first. A run that cannot be read is left out."""
    found = library_game(game)
    for folder in training_folders(found.id):
        with suppress(InputError):
            run = TrainingRun(found, folder)
            if run.discovery or run.rounds:
                yield run
