"""What an inhabitant can do in a turn."""

from dataclasses import dataclass
from typing import Literal, get_args

from ibgamer.llm.replies import one_line
from ibgamer.world.settings import MAX_TEXT

Kind = Literal["wait", "north", "east", "south", "west", "paint", "say", "sell", "buy", "accept"]
KINDS: tuple[Kind, ...] = get_args(Kind)
STEPS: dict[Kind, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@dataclass(frozen=True, slots=True)
class WorldAction:
    """An action. `say` takes `text`; `sell` and `buy` offer the inhabitant `to` `cells` for `price` in energy."""

    kind: Kind = "wait"
    text: str = ""
    to: int | None = None
    cells: int = 0
    price: float = 0
    note: str = ""
    """Replaces the note that the inhabitant keeps for itself. It goes with any kind."""


WAIT = WorldAction()


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def short_text(text: str) -> str:
    """Untrusted text as one printable line, no longer than a message."""
    return one_line(text, MAX_TEXT)
