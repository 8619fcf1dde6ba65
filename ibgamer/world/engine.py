"""What drives an inhabitant."""

import threading
from dataclasses import dataclass
from typing import Protocol

from ibgamer.world.actions import WorldAction
from ibgamer.world.views import InhabitantView


@dataclass(frozen=True)
class ModelCall:
    """One exchange with a model. `system` and `prompt` are exactly what was sent."""

    system: str
    prompt: str
    reply: str | None
    """None if the call failed."""
    input_tokens: int
    output_tokens: int
    estimated: bool
    problem: str | None = None
    """Why the call failed, or why its reply named no action."""


@dataclass(frozen=True, slots=True)
class ActionChoice:
    action: WorldAction
    why: str
    call: ModelCall | None = None


class WorldEngine(Protocol):
    """Chooses inhabitants' actions. One engine may drive many, so all that it knows of one is in the view."""

    name: str

    def most_tokens(self, view: InhabitantView) -> int:
        """The most that deciding could spend. Above 0, `decide` runs in a thread, beside others."""
        return 0

    def allow(self, spare_tokens: int) -> None:
        """Let each decision of the coming turn spend this much more than `most_tokens`."""
        return

    def decide(self, view: InhabitantView, stop: threading.Event) -> ActionChoice:
        """Choose an action, and give up soon after `stop` is set."""
