"""What drives an inhabitant."""

import threading
from dataclasses import dataclass
from typing import Protocol

from ibgamer.world.actions import Action
from ibgamer.world.sight import View


@dataclass(frozen=True)
class Call:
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
class Choice:
    action: Action
    why: str
    call: Call | None = None


class Engine(Protocol):
    """One engine may drive many inhabitants, so all that it knows of one is in the view."""

    @property
    def name(self) -> str: ...

    def most_tokens(self, view: View) -> int:
        """The most that deciding could spend. Above 0, `decide` runs in a thread, beside others."""

    def decide(self, view: View, stop: threading.Event) -> Choice:
        """Choose an action, and give up soon after `stop` is set."""
