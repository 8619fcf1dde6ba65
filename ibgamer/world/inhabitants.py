"""The inhabitants: each one's fixed Persona, and the state that changes."""

import colorsys
import functools
import random
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model, read_yaml
from ibgamer.world.settings import FULL_ENERGY

Point = tuple[int, int]

NAME_STARTS = "Ba Ce Di Fo Gu Ha Jo Ki Lu Ma Ne Or Pi Qua Ro Su Ta Ul Vi Wa Xe Ya Ze".split()  # noqa: SIM905
NAME_ENDS = "ba bel dan do fi gor ka kin lo mi mon na nix pa ra ric sa sha to va vin zu".split()  # noqa: SIM905
TRAIT_SPREAD = 0.2
GOLDEN_RATIO = 0.618034  # Hues this far apart stay distinct however many there are.


class Personality(Model):
    name: str
    about: str
    boldness: float
    sociability: float


class _Personalities(Model):
    format: Literal[1]
    personalities: list[Personality]


@dataclass(frozen=True)
class Persona:
    id: int
    name: str
    colour: str
    personality: Personality
    home: Point


class Offer(NamedTuple):
    """`sender` would `sell` or `buy` some cells. It lapses after one turn."""

    sender: int
    kind: str
    cells: int
    price: float


@dataclass(slots=True)
class Inhabitant:
    persona: Persona
    x: int
    y: int
    horizon: Point
    """The place that it explores toward."""
    memory: deque[tuple[int, str]]
    """Recent events, each with its turn."""
    energy: float = FULL_ENERGY
    land: int = 0
    alive: bool = True
    note: str = ""
    known_food: Point | None = None
    last_spoke: int = 0
    bumped: bool = False
    heard: tuple[tuple[int, str], ...] = ()
    """Last turn's messages, each with its speaker."""
    offer: Offer | None = None


def new_inhabitant(number: int, home: Point, history: int, rng: random.Random) -> Inhabitant:
    kinds = _personalities()
    kind = kinds[number % len(kinds)]
    traits = {
        trait: round(getattr(kind, trait) + TRAIT_SPREAD * (rng.random() - 0.5), 2)
        for trait in ("boldness", "sociability")
    }
    shade = colorsys.hls_to_rgb(number * GOLDEN_RATIO % 1, (0.64, 0.55, 0.75)[number % 3], 0.75)
    colour = "#" + bytes(round(255 * part) for part in shade).hex()
    persona = Persona(number, _name(number), colour, kind.model_copy(update=traits), home)
    return Inhabitant(persona, *home, horizon=home, memory=deque(maxlen=history))


def find_inhabitant(name_or_id: str, population: int) -> int:
    names = [_name(number) for number in range(population)]
    for number, name in enumerate(names):
        if name_or_id.strip().casefold() in (name.casefold(), str(number)):
            return number
    raise InputError(
        f"Nobody is called {name_or_id!r}, and ids end at {population - 1}. {suggestion(name_or_id, names)}"
    )


def _name(number: int) -> str:
    # The two lengths share no factor, so no name repeats before their product.
    return NAME_STARTS[number % len(NAME_STARTS)] + NAME_ENDS[(7 * number + 1) % len(NAME_ENDS)]


@functools.cache
def _personalities() -> list[Personality]:
    return read_yaml(Path(__file__).with_name("personalities.yaml"), _Personalities).personalities
