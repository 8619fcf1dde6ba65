"""The state that all routes share, and the routes that read or stop any task."""

from typing import Annotated, Any

from pydantic import Field

from ibgamer.errors import InputError, suggestion
from ibgamer.library.game import Game
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Options
from ibgamer.ui.tasks import Tasks
from ibgamer.ui.thumbnails import Thumbnails

# It may become an argument of a coder's program, so it cannot start with a dash.
ModelName = Annotated[str, Field(pattern=r"^\w[\w.:/@+\[\]-]*$", max_length=200)]


class AppState:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.tasks = Tasks()
        self.thumbnails = Thumbnails(self.tasks, options)


def one_of(name: str, known: list[str], what: str) -> str:
    """The command line takes paths and programs where it takes names. A page may only pick from a list."""
    if name not in known:
        raise InputError(f"Unknown {what} {name!r:.80}. {suggestion(name, known)}")
    return name


def library_game(name: str) -> Game:
    return find_game(one_of(name, list(game_files()), "game"))


def status(app: AppState) -> dict[str, Any]:
    names = ("id", "kind", "game", "status", "stage", "reason")
    tasks = [{name: task.view.get(name) for name in names} for task in app.tasks.all()]
    return {"tasks": tasks, "thumbnails": dict(app.thumbnails.ready)}


def read_task(app: AppState, task: str, after: int = -1) -> dict[str, Any]:
    return app.tasks.find(task).read(after)


def stop_task(app: AppState, task: str) -> None:
    app.tasks.find(task).stop()
