"""What an engine is given, and what it must do."""

from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from ibgamer.policy import Decision


@dataclass(frozen=True)
class Observation:
    """What an engine is given before each decision. It never holds the score."""

    raw: Any = None
    """What the game's perception saw, if the engine is a user's function. For `pixels`, `raw["data"]` is bytes."""
    state: Any = None
    """What the policy's extractor made of that, or None if the game has no policy."""
    actions: tuple[str, ...] = ()
    """The names to answer with. The first is the idle action."""
    memory: dict[Any, Any] = field(default_factory=dict)
    """The engine's to change. It lasts for one episode."""
    seed: int = 0
    game_ms: float = 0
    index: int = 0
    """The number of the decision, from 0."""


class Engine(Protocol):
    """Turns an observation into an action. Workers share one engine, so `decide` may run on several threads at once."""

    def decide(self, observation: Observation) -> Decision: ...


@runtime_checkable
class ModelEngine(Engine, Protocol):
    """An engine that the page can stand in for: page/policy/laya.js makes the same decisions from `page_model`."""

    page_model: dict[str, Any]
