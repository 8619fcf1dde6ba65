"""Summaries of the library: each game in a line, and one game's versions in full."""

from dataclasses import dataclass

from ibgamer import settings
from ibgamer.browser.site import needs_network
from ibgamer.errors import IbgamerError
from ibgamer.library.audits import Audit
from ibgamer.library.game import Game
from ibgamer.library.history import Record
from ibgamer.library.origin import origin_of
from ibgamer.library.registry import find_game, game_files
from ibgamer.packs.pack import perception_name
from ibgamer.policy.diff import diff
from ibgamer.runtime.scoreboard import scoreboard


@dataclass(frozen=True)
class GameSummary:
    """A game's line in the library's list. One that cannot be read has only its id and its `problem`.

    `source` is `shipped`, `yours`, or the pack that it came in. `models` are the versions that have a Laya model.
    `mean` and `blind_mean` are the active version's and blind play's on the game's scoreboard, once they are measured.
    `score` is the mean that the gate recorded for the active version, and `best` the highest such from episodes as long
    as its. That length is `scored_seconds`, if it is not the game's own. Those come from different seeds.
    `deciding` are the versions that decide in their extractor.
    """

    id: str
    name: str = ""
    url: str = ""
    goal: str = ""
    perception: str = ""
    source: str = ""
    versions: tuple[int, ...] = ()
    active: int | None = None
    score: float | None = None
    best: float | None = None
    scored_seconds: float | None = None
    models: tuple[int, ...] = ()
    needs_network: bool = False
    problem: str | None = None
    mean: float | None = None
    blind_mean: float | None = None
    deciding: tuple[int, ...] = ()


@dataclass(frozen=True)
class VersionSummary:
    """A version. Its `diff` is from the version `since`: its parent, or else the one before it, or else nothing."""

    number: int
    hash: str
    active: bool
    record: Record
    since: int | None
    diff: str
    audit: Audit | None
    flags: list[str]
    decides_in_extractor: bool


def list_games() -> list[GameSummary]:
    summaries = []
    for game_id in game_files():
        try:
            summaries.append(summarise(find_game(game_id)))
        except IbgamerError as error:
            summaries.append(GameSummary(game_id, problem=str(error)))
    return summaries


def summarise(game: Game) -> GameSummary:
    history, came, board = game.history, origin_of(game), scoreboard(game)
    numbers, active, versions = history.numbers(), history.active(), history.versions()
    scores = {version.number: version.record.scored for version in versions if version.record.scored}
    scored = scores.get(active or 0)
    seconds = scored.seconds if scored else game.definition.seconds
    is_shipped = game.file == game_files().get(game.id) and not game.file.is_relative_to(settings.home())
    return GameSummary(
        id=game.id,
        name=game.definition.name,
        url=game.definition.url,
        goal=game.definition.goal,
        perception=perception_name(game.definition),
        source=came.source if came else "shipped" if is_shipped else "yours",
        versions=tuple(numbers),
        active=active,
        score=scored.mean if scored else None,
        best=max((each.mean for each in scores.values() if each.seconds == seconds), default=None),
        scored_seconds=None if seconds == game.definition.seconds else seconds,
        models=tuple(number for number in numbers if (history.root / "models" / game.id / f"v{number}.onnx").is_file()),
        needs_network=needs_network(game),
        mean=board.mean_of(active),
        blind_mean=board.blind.mean if board.blind else None,
        deciding=tuple(each.number for each in versions if history.decides_in_extractor(each)),
    )


def show(game: Game) -> list[VersionSummary]:
    """Oldest first."""
    versions = {version.number: version for version in game.history.versions()}
    active, shown = game.history.active(), list[VersionSummary]()
    for number, version in versions.items():
        since = version.record.parent if version.record.parent in versions else shown[-1].number if shown else None
        changes = diff(versions[since].policy if since else None, version.policy)
        found = (game.history.audit(version), game.history.flags(version), game.history.decides_in_extractor(version))
        shown.append(
            VersionSummary(number, version.policy.hash, number == active, version.record, since, changes, *found)
        )
    return shown
