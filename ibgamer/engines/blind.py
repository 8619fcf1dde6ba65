"""Players that ignore the screen. The best of them is the floor that a policy must beat."""

from collections.abc import Mapping
from dataclasses import dataclass

from ibgamer.engines.engine import Observation
from ibgamer.engines.random import seeded_uniforms
from ibgamer.library.game import Action
from ibgamer.policy import Decision

MAX_PLAYERS = 48

_RANDOM_HOLDS_MS = (0, 200, 800)
# In the order in which a game with many actions gets them. An action that is held comes at every decision.
_RHYTHMS_MS = (0, 500, 200, 750, 350, 100, 1200)


@dataclass(frozen=True)
class BlindEngine:
    """Takes `action` once in so many `ticks`, or with no `action`, keeps a random one for that long.

    `aims` says of each action whether it needs a point, which is then random. `description` says all this in words.
    """

    aims: tuple[bool, ...]
    action: int | None
    ticks: int
    description: str

    @property
    def hash(self) -> str:
        """Tells it from every other player of its game, as a policy's hash does."""
        return f"blind {self.action} {self.ticks}"

    def decide(self, observation: Observation) -> Decision:
        turn, ticks_since = divmod(observation.index, self.ticks)
        pick, x, y = seeded_uniforms("random", observation.seed, turn)
        action = int(pick * len(self.aims)) if self.action is None else 0 if ticks_since else self.action
        return Decision(action, at=(round(x, 3), round(y, 3)) if self.aims[action] else None)


def blind_players(actions: Mapping[str, Action], tick_ms: float) -> list[BlindEngine]:
    """Idling, random play with held choices, and each action held or tapped in a rhythm: the simplest first."""
    aims, names = tuple(action.aim for action in actions.values()), list(actions)

    def in_ticks(periods_ms: tuple[int, ...]) -> list[int]:
        return list(dict.fromkeys(max(1, round(period / tick_ms)) for period in periods_ms))

    players = [BlindEngine(aims, 0, 1, "idle")]
    for ticks in in_ticks(_RANDOM_HOLDS_MS) if len(names) > 1 else ():
        players.append(BlindEngine(aims, None, ticks, f"a random action every {ticks * tick_ms:.0f} ms"))
    for ticks in in_ticks(_RHYTHMS_MS):
        how = f"every {ticks * tick_ms:.0f} ms" if ticks > 1 else "all the time"
        players += [BlindEngine(aims, action, ticks, f"{names[action]} {how}") for action in range(1, len(names))]
    return players[:MAX_PLAYERS]
