"""All that the agent knows of a game: something to look at, to hold inputs on, and to let run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from ibgamer.library.game import Action
from ibgamer.runtime.results import Ended

Point = tuple[float, float]


@dataclass(frozen=True)
class GameInfo:
    """What never changes in an episode.

    `actions` has the game's own actions with what each does, the idle one first. `keyboard` says that it also takes
    any key and click, and `detects_end` that it can tell a win or a game over by itself.
    """

    id: str
    goal: str
    actions: Mapping[str, str]
    frame_ms: float
    keyboard: bool
    detects_end: bool
    milestones: tuple[str, ...] = ()
    seed: int | None = None


@dataclass(frozen=True)
class HeldInputs:
    """The inputs in force: an action (None is the idle one), keys, and the mouse button, down at a `point`.

    A point is in fractions of the screen. With an action that aims, it is where it aims. `mouse` is done once.
    """

    action: str | None = None
    keys: tuple[str, ...] = ()
    point: Point | None = None
    mouse: Action | None = None


@dataclass(frozen=True)
class GameStatus:
    """Where the game stands. Only `state` and `notice` are for a model's eyes; the rest measures.

    `milestones` has the game milliseconds by which each was reached.
    """

    game_ms: float = 0
    score: float | None = None
    ended: Ended | None = None
    state: Any = None
    milestones: Mapping[str, float] = field(default_factory=dict)
    notice: str = ""


class Screen(Protocol):
    """One episode, on a clock that moves only in `advance`. Use it on the thread that opened it."""

    about: GameInfo
    status: GameStatus

    def look(self) -> bytes:
        """The whole screen as a PNG file."""

    def hold(self, held: HeldInputs) -> None:
        """Put these inputs in force, and let go of all others."""

    def advance(self, frames: int) -> None:
        """Let this many frames pass, or fewer if the game ends."""
