"""origin.yaml, which says which pack a game came in. It lies beside the game.yaml."""

from typing import Literal

from ibgamer.formats import Model, read_yaml
from ibgamer.library.game import Game

FILE_NAME = "origin.yaml"


class Origin(Model):
    """The pack that a game came in. The page of a `confined` game may reach no loopback or private address.

    `files` is a digest of the game's folder as it was installed, which tells whether the user has edited it since.
    """

    format: Literal[1] = 1
    source: str
    confined: bool = True
    commit: str | None = None
    files: str | None = None


def origin_of(game: Game) -> Origin | None:
    path = game.file.with_name(FILE_NAME)
    return read_yaml(path, Origin) if path.exists() else None
