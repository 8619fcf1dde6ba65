"""The world at one moment, which later turns do not change."""

import hashlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ibgamer.world.canvas import Grid
from ibgamer.world.inhabitants import Persona
from ibgamer.world.settings import WorldSettings


class Body(NamedTuple):
    x: int
    y: int
    energy: float
    land: int
    alive: bool


class Event(NamedTuple):
    """A "message" with its words, a "trade" from seller `who` to buyer `other`, or a "death"."""

    kind: str
    who: int
    other: int | None
    text: str


@dataclass(frozen=True, eq=False)
class WorldScene:
    settings: WorldSettings
    turn: int
    """Turns played so far."""
    owner: Grid
    occupant: Grid
    food: Grid
    personas: tuple[Persona, ...]
    bodies: tuple[Body, ...]
    events: tuple[Event, ...]
    """What happened in the turn that led here."""

    def digest(self) -> str:
        content = hashlib.sha256(self.owner.astype("<i2").tobytes())
        content.update(np.packbits(self.food > 0).tobytes())
        content.update(np.array([value for body in self.bodies for value in body], "<f8").tobytes())
        content.update(ascii([tuple(event) for event in self.events]).encode())
        return content.hexdigest()[:16]

    def headline(self, event: Event) -> str:
        return f"{self.personas[event.who].name}: {event.text}" if event.kind == "message" else event.text

    def picture(self) -> dict[str, Any]:
        """All that it takes to draw the canvas, ready for JSON. `owners[y][x]` is an inhabitant's id, or -1."""
        return {
            "turn": self.turn,
            "size": self.settings.size,
            "radius": self.settings.radius,
            "owners": self.owner.tolist(),
            "food": np.argwhere(self.food.T).tolist(),
            "inhabitants": [
                {"id": who.id, "name": who.name, "colour": who.colour, "personality": who.personality.name}
                | body._replace(energy=round(body.energy, 1))._asdict()
                for who, body in zip(self.personas, self.bodies, strict=True)
            ],
            "events": [event._asdict() for event in self.events],
        }
