"""The routes for the library: its games, one game's versions, and packs from Hugging Face."""

import dataclasses
from contextlib import suppress
from typing import Any

from starlette.responses import FileResponse, Response

from ibgamer import settings
from ibgamer.browser.site import needs_network
from ibgamer.engines.registry import engine_names
from ibgamer.errors import InputError
from ibgamer.library.registry import find_game, game_files
from ibgamer.packs import catalog, installing, previews
from ibgamer.packs.pack import Listing, Pack
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.scoreboard import scoreboard
from ibgamer.ui.app_state import AppState, library_game
from ibgamer.ui.tasks import Task


def games(app: AppState) -> list[catalog.GameSummary]:
    summaries = [_with_mirrors(app, each) for each in catalog.list_games()]
    # Opening the UI must not visit a site that the user has not asked to play.
    app.thumbnails.want(find_game(each.id) for each in summaries if not each.problem and not each.needs_network)
    return summaries


def describe(app: AppState, game: str) -> dict[str, Any]:
    found = library_game(game)
    rules = {version.number: version.policy.rules for version in found.history.versions()}
    return vars(_with_mirrors(app, catalog.summarise(found))) | {
        **found.definition.model_dump(include={"viewport", "tick", "seconds", "credits"}),
        "actions": found.actions,
        "engines": engine_names(),
        "scoreboard": scoreboard(found).to_json(),
        "history": [vars(shown) | {"rules": rules.get(shown.number)} for shown in catalog.show(found)],
    }


def _with_mirrors(app: AppState, summary: catalog.GameSummary) -> catalog.GameSummary:
    """The catalogue knows the settings, but not this command's --mirror."""
    is_online = summary.needs_network and needs_network(find_game(summary.id), app.options)
    return dataclasses.replace(summary, needs_network=is_online)


def thumbnail(app: AppState, game: str, key: str = "") -> Response:
    """`key` only makes the browser ask again."""
    file = app.thumbnails.file(game)
    return FileResponse(file) if file and file.exists() else Response(status_code=404)


def use(app: AppState, game: str, version: int) -> None:
    library_game(game).history.use(version)


def measure(app: AppState, game: str) -> dict[str, Any]:
    """Play whatever the game's scoreboard lacks."""
    found = library_game(game)
    require_score(found)

    def work(task: Task) -> None:
        def on_progress(stage: str, done: float) -> None:
            task.check()
            task.show(stage=stage, done=done)

        with task.browsers(app.options) as pool:
            scoreboard(found, pool, on_progress)

    busy = f"{found.id} is being measured already."
    return app.tasks.start("measure", found.id, work, busy=busy, stage="starting", done=0).view


def default_repo(app: AppState) -> str:
    return settings.get("IBGAMER_HF_REPO") or ""


def browse(app: AppState, repo: str) -> object:
    from ibgamer.packs import hub  # The Hub's client is slow to import.

    listed = hub.browse(repo).items()
    return {game_id: each.model_dump() | {"lacking": _lacking(game_id, each)} for game_id, each in listed}


def _lacking(game_id: str, listing: Listing) -> int | None:
    """How many of its versions the library lacks, or None if it does not have the game."""
    with suppress(InputError):
        if game_id in game_files() and (game := find_game(game_id)).definition.name == listing.name:
            return len(set(listing.versions) - {version.policy.hash for version in game.history.versions()})
    return None


@dataclasses.dataclass
class Download:
    """The task that fetches and checks a pack, which then waits for the user to read what it would run."""

    repo: str
    games: list[str]
    pack: Pack | None = None

    def __call__(self, task: Task) -> None:
        from ibgamer.packs import hub

        def on_bytes(received: int, total: int) -> None:
            task.check()
            task.show(received=received, total=total)

        self.pack = hub.fetch(self.repo, self.games, progress=on_bytes)


def download(app: AppState, repo: str, games: list[str]) -> dict[str, Any]:
    busy = "Another download is running. Wait for it, or stop it."
    task = app.tasks.start("download", None, Download(repo, games), busy=busy, stage="downloading", repo=repo)
    for earlier in app.tasks.all("download"):
        if earlier is not task:
            app.tasks.worker(earlier.id, Download).pack = None
    return task.view


def preview(app: AppState, task: str, replace: bool = False) -> dict[str, Any]:
    pack = _pack(app, task)
    engines = {name: text.decode(errors="replace") for name, text in pack.engines.items()}
    games = [
        vars(shown) | {"extractors": {version.number: version.policy.extractor for version in game.versions}}
        for shown, game in zip(previews.preview(pack, replace), pack.games, strict=True)
    ]
    return {"games": games, "engines": engines, "source": pack.source, "commit": pack.commit}


def install(app: AppState, task: str, replace: bool = False) -> installing.Installed:
    installed = installing.install(_pack(app, task), replace)
    app.tasks.worker(task, Download).pack = None
    return installed


def _pack(app: AppState, task: str) -> Pack:
    if pack := app.tasks.worker(task, Download).pack:
        return pack
    raise InputError("That download is no longer here. Download it again.")
