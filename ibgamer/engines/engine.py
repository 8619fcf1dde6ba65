"""What an engine is given, and what it must do."""

from dataclasses import dataclass
from typing import Any, Protocol

from ibgamer.policy import Decision


@dataclass(frozen=True)
class View:
    """One moment of an episode. `state` is the guarded state, or None where there is no extractor."""

    seed: int
    index: int
    state: Any


class Engine(Protocol):
    """Turns a state into an action. Workers share one engine, so `decide` may run on several threads at once."""

    def decide(self, view: View) -> Decision: ...
