"""What to play, whatever the seed: the game, who decides, and the clock's settings."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

from ibgamer.engines import BlindEngine, Engine, ModelEngine, RandomEngine, RulesEngine
from ibgamer.engines.random import seeded_uniforms
from ibgamer.engines.registry import make_engine
from ibgamer.errors import InputError
from ibgamer.library.game import MAX_SECONDS, MAX_TICK_MS, Game
from ibgamer.policy import Policy

FRAME_MS = 1000 / 60
MAX_LAG_MS = 10_000
MAX_IDLE_FRAMES = 30

Loop = Literal["page", "host"]
# Who plays where no engine is named: a policy's rules, a player that ignores the screen, or with None, random play.
Player = Policy | BlindEngine | None


@dataclass(frozen=True)
class Lag:
    """How many game milliseconds late each input lands. A range is drawn once for each episode."""

    low: float = 0
    high: float = 0

    @classmethod
    def parse(cls, text: str) -> "Lag":
        match = re.fullmatch(r"\s*([0-9]+(?:\.[0-9]+)?)\s*(?:-\s*([0-9]+(?:\.[0-9]+)?)\s*)?", text)
        if not match or not float(match[1]) <= float(match[2] or match[1]) <= MAX_LAG_MS:
            raise InputError(f"Lag is milliseconds up to {MAX_LAG_MS:,}, as 45 or 45-60, not {text!r:.40}.")
        return cls(float(match[1]), float(match[2] or match[1]))

    def ms(self, seed: int) -> float:
        return round(self.low + (self.high - self.low) * seeded_uniforms("lag", seed)[0], 3)

    def __bool__(self) -> bool:
        return self.high > 0

    def __str__(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g}-{self.high:g}"


@dataclass(frozen=True)
class Plan:
    """The game, the player and the conditions that some episodes share.

    `policy` gives the extractor, and `engine` decides. `version` is the policy's number, if it has one.
    `tick` overrides the policy's and the game's. With `stagger`, play begins a few frames late, by the seed: that
    tells episodes apart in a game that has no randomness.

    Once it has started, a page that computes for `freeze_timeout_s` without a break is frozen.
    """

    game: Game
    engine: Engine
    policy: Policy | None
    seconds: float
    version: int | None = None
    tick: float | None = None
    lag: Lag = Lag()
    loop: Loop = "page"
    stagger: bool = False
    engine_name: str = "rules"
    freeze_timeout_s: float | None = None

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= MAX_SECONDS:
            raise InputError(f"An episode lasts more than 0 and at most {MAX_SECONDS:,} seconds, not {self.seconds:g}.")
        if self.tick is not None and not 0 < self.tick <= MAX_TICK_MS:
            raise InputError(f"A tick is more than 0 and at most {MAX_TICK_MS:,} milliseconds, not {self.tick:g}.")

    @property
    def tick_frames(self) -> int:
        tick = self.tick or (self.policy and self.policy.rules.tick) or self.game.definition.tick
        return max(1, math.floor(tick / FRAME_MS + 0.5))

    @property
    def frames(self) -> int:
        return max(1, round(self.seconds * 60))

    @property
    def decisions(self) -> int:
        """How many an episode has if it lasts."""
        return math.ceil(self.frames / self.tick_frames)

    @property
    def debugging(self) -> bool:
        """With any freeze timeout, even an infinite one, play is slower, and a freeze has a stack."""
        return self.freeze_timeout_s is not None

    @property
    def in_page(self) -> bool:
        return self.loop == "page" and isinstance(self.engine, RulesEngine | RandomEngine | BlindEngine | ModelEngine)

    @property
    def decides_in_extractor(self) -> bool:
        """Whether it plays a version that the audit has marked so."""
        history = self.game.history
        return self.version is not None and history.decides_in_extractor(history.version(self.version))

    def idle_frames(self, seed: int) -> int:
        return int(seeded_uniforms("stagger", seed)[0] * (MAX_IDLE_FRAMES + 1)) if self.stagger else 0

    def with_policy(self, policy: Player, version: int | None = None) -> "Plan":
        """The same conditions for another policy's rules, for a blind player, or for random play."""
        if isinstance(policy, BlindEngine):
            return replace(self, engine=policy, engine_name="blind", policy=None, version=None, loop="page")
        actions = self.game.definition.actions
        engine = RulesEngine(policy.rules, list(actions)) if policy else RandomEngine(actions.values())
        return replace(self, engine=engine, engine_name="rules" if policy else "random", policy=policy, version=version)

    def with_engine(self, name: str, number: int | None = None) -> "Plan":
        """The same conditions for the engine of that name, on that version or the active one."""
        engine, version = make_engine(name, self.game, number)
        policy, number = (version.policy, version.number) if version else (None, None)
        return replace(self, engine=engine, engine_name=name.lower(), policy=policy, version=number)


def make_plan(
    game: Game,
    engine: str = "rules",
    version: int | None = None,
    *,
    seconds: float | None = None,
    tick: float | None = None,
    lag: Lag | None = None,
    loop: Loop = "page",
) -> Plan:
    """What is not given comes from the game's definition and its active version."""
    seconds = game.definition.seconds if seconds is None else seconds
    random = RandomEngine(game.definition.actions.values())
    return Plan(game, random, None, seconds, tick=tick, lag=lag or Lag(), loop=loop).with_engine(engine, version)
