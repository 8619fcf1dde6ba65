"""What can be set about a run of the agent."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ibgamer.agent.pictures import PictureOptions
from ibgamer.errors import InputError
from ibgamer.llm import Client

MAX_GOAL = 4000
MAX_STEPS = 10_000


@dataclass(frozen=True)
class AgentSettings:
    """The options of a run. `goal` replaces the game's own. `captioner` is the vision model of `see="caption"`, by
    default the one that plays. `folder` takes the log and the report, by default a new one in the home."""

    goal: str | None = None
    see: Literal["screen", "state", "caption"] = "screen"
    steps: int = 100
    tokens: int = 400_000
    realtime: bool = False
    native_tools: bool = True
    picture_options: PictureOptions = field(default_factory=PictureOptions)
    captioner: Client | None = None
    folder: Path | None = None

    def __post_init__(self) -> None:
        if len(self.goal or "") > MAX_GOAL:
            raise InputError(f"The goal is longer than the limit of {MAX_GOAL:,} characters. Shorten it.")
