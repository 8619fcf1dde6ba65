"""Uniform random play."""

import hashlib
import struct
from collections.abc import Iterable

from ibgamer.engines.engine import Observation
from ibgamer.library.game import Action
from ibgamer.policy import Decision

_WORDS = struct.Struct("<3I")
_RANGE = 2**32


def seeded_uniforms(stream: str, *key: int) -> tuple[float, float, float]:
    """Three numbers from 0 up to 1 that depend only on the arguments, on any machine."""
    first, second, third = _WORDS.unpack(hashlib.blake2s(f"{stream}{key}".encode(), digest_size=12).digest())
    return first / _RANGE, second / _RANGE, third / _RANGE


class RandomEngine:
    """Uniform random play: each action is as likely as any other, at every decision."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._aims = [action.aim for action in actions]

    def decide(self, observation: Observation) -> Decision:
        pick, x, y = seeded_uniforms("random", observation.seed, observation.index)
        action = int(pick * len(self._aims))
        return Decision(action, at=(round(x, 3), round(y, 3)) if self._aims[action] else None)
