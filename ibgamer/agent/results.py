"""What a run gives back: each turn in four layers, and the whole."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from ibgamer.agent.answers import ReadAs
from ibgamer.llm import Tokens

StopReason = Literal["won", "over", "time", "steps", "tokens", "stopped", "error"]

STOP_REASONS: dict[StopReason, str] = {
    "won": "won",
    "over": "game over",
    "time": "out of game time",
    "steps": "stopped at the step limit",
    "tokens": "stopped at the token limit",
    "stopped": "stopped by the user",
    "error": "stopped by an error",
}


@dataclass(frozen=True)
class TurnPerception:
    """What the model was shown at `game_ms`. `change` is how a text view differs from the last one, and `captions`
    are a vision model's raw replies."""

    game_ms: float
    view: str
    change: str
    prompt: str
    captions: tuple[str, ...] = ()


@dataclass(frozen=True)
class TurnReply:
    raw: str
    why: str
    read_as: ReadAs
    problem: str = ""


@dataclass(frozen=True)
class SentInputs:
    """What was sent from `game_ms` on. `parts` has each set of inputs with its frames.

    `by` is whose move it was. If not the model's, `instead_of` is what the model wanted.
    """

    game_ms: float
    move: str
    by: Literal["model", "idle", "forced", "declined", "nobody"]
    parts: tuple[Mapping[str, Any], ...] = ()
    instead_of: str | None = None


@dataclass(frozen=True)
class MoveOutcome:
    """The game after the move."""

    game_ms: float
    score: float | None
    ended: str | None
    state: Any
    milestones: Mapping[str, float]
    change: str


@dataclass(frozen=True)
class AgentTurn:
    """One turn's record. `tokens` are the run's so far. `picture` is a PNG file of what was there to see."""

    step: int
    perception: TurnPerception
    reply: TurnReply
    inputs: SentInputs
    game: MoveOutcome
    tokens: Tokens
    picture: bytes = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "picture"}


@dataclass(frozen=True)
class AgentRun:
    """A run's result. `on_models_word`: only the model said that the game had ended. An unreached milestone is None."""

    game: str
    seed: int | None
    model: str
    see: str
    ended: StopReason
    on_models_word: bool
    score: float | None
    game_seconds: float
    steps: int
    unread: int
    failed: int
    forced: int
    milestones: Mapping[str, float | None]
    tokens: Tokens
    log: Path
    report: Path
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        tokens = asdict(self.tokens) | {"total": self.tokens.total}
        return asdict(self) | {"tokens": tokens, "log": str(self.log), "report": str(self.report)}
