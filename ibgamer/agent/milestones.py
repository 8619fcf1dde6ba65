"""milestones.yaml, beside a game.yaml: page expressions that say how far a run got. No model sees them."""

from typing import Annotated, Literal

from pydantic import Field

from ibgamer.formats import Model, read_yaml
from ibgamer.library.game import Expression, Game

FILE_NAME = "milestones.yaml"


class _MilestonesFile(Model):
    format: Literal[1] = 1
    milestones: dict[Annotated[str, Field(min_length=1, max_length=60)], Expression] = Field(max_length=50)


def read_milestones(game: Game) -> dict[str, str]:
    path = game.file.with_name(FILE_NAME)
    return read_yaml(path, _MilestonesFile).milestones if path.is_file() else {}
