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
            "parent": run.options.start,
            "candidates": len(run.rounds),
            "kept": [each.verdict.version for each in run.rounds if each.verdict.version],
        }
        for run in islice(_with_candidates(game), _LISTED)
    ]


def read(app: AppState, game: str, run: str) -> list[dict[str, Any]]:
    found = library_game(game)
    folders = {folder.name: folder for folder in training_folders(found.id)}
    return candidates(TrainingRun(found, folders[one_of(run, list(folders), "run")]))


def last_run(app: AppState, game: str) -> list[dict[str, Any]]:
    return next(map(candidates, _with_candidates(game)), [])


def candidates(run: TrainingRun) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", include={"number", "repair", "why", "diff", "verdict"}) for each in run.rounds]


def _with_candidates(game: str) -> Iterator[TrainingRun]:
    """Newest first. A run that cannot be read is left out."""
    found = library_game(game)
    for folder in training_folders(found.id):
        with suppress(InputError):
            if (run := TrainingRun(found, folder)).rounds:
                yield run
