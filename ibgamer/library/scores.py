"""The file that holds a game's measured scores: `scores/GAME.yaml`. It can always be measured again."""

import hashlib
from typing import Literal

from pydantic import Field

from ibgamer import settings
from ibgamer.formats import Model, dump_yaml, read_yaml, write_atomic
from ibgamer.library.game import Game
from ibgamer.library.registry import libraries


class Score(Model):
    """A player's `mean` with its 95% confidence interval, and how many episodes it `lost`. Or why it cannot play."""

    mean: float | None = None
    ci95: tuple[float, float] | None = None
    lost: int | None = None
    problem: str | None = None


class StoredScores(Model):
    """Scores on the same `seeds`, with those of versions under their policies' hashes.

    They hold for the game.yaml whose hash is `definition`, and for the page's `files` while they have these SHA-256s.
    """

    format: Literal[1] = 1
    definition: str
    seeds: str
    staggered: bool = False
    blind_player: str | None = None
    blind: Score | None = None
    policies: dict[str, Score] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)


def definition_hash(game: Game) -> str:
    """Names all of a game.yaml that can change an episode."""
    played = game.definition.model_dump_json(exclude={"name", "goal", "credits"}, exclude_defaults=True)
    return hashlib.sha256(played.encode()).hexdigest()[:16]


def read_scores(game: Game) -> StoredScores | None:
    """The user's, or else those that came with ibgamer."""
    files = (root / "scores" / f"{game.id}.yaml" for root in libraries())
    return next((read_yaml(file, StoredScores) for file in files if file.exists()), None)


def write_scores(game: Game, scores: StoredScores) -> None:
    write_atomic(settings.home() / "scores" / f"{game.id}.yaml", dump_yaml(scores.model_dump(exclude_none=True)))
