"""What a run tells its caller: each turn as it is played, and a summary at the end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from ibgamer.world.actions import counted
from ibgamer.world.engine import ActionChoice, ModelCall
from ibgamer.world.scene import WorldScene
from ibgamer.world.settings import WorldSettings
from ibgamer.world.view_text import describe
from ibgamer.world.views import InhabitantView
from ibgamer.world.world import World

Ending = Literal["turns", "tokens", "extinct", "stopped", "failed"]


@dataclass(frozen=True)
class Totals:
    """Counts since the start of the run."""

    messages: int = 0
    trades: int = 0
    deaths: int = 0
    calls: int = 0
    failed_calls: int = 0
    unreadable_replies: int = 0
    estimated_calls: int = 0
    """Calls whose tokens the service did not count, so that we did."""
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def activity(self) -> str:
        return f"{counted(self.messages, 'message')}, {counted(self.trades, 'trade')}"

    def after(self, scene: WorldScene, choices: Mapping[int, ActionChoice]) -> "Totals":
        counts = Counter(vars(self))
        counts.update(f"{event.kind}s" for event in scene.events)
        for call in [choice.call for choice in choices.values() if choice.call]:
            counts.update(
                calls=1,
                failed_calls=call.reply is None,
                unreadable_replies=call.reply is not None and call.problem is not None,
                estimated_calls=call.estimated,
                input_tokens=call.input_tokens,
                output_tokens=call.output_tokens,
            )
        return Totals(**counts)


@dataclass(frozen=True)
class WorldTurn:
    """One turn. It never changes, so another thread may keep and read it. Its mappings hold those who acted, by id."""

    scene: WorldScene
    """The world afterwards."""
    engines: Sequence[str]
    views: Mapping[int, InhabitantView]
    choices: Mapping[int, ActionChoice]
    results: Mapping[int, str]
    totals: Totals

    @property
    def number(self) -> int:
        return self.scene.turn

    @property
    def calls(self) -> list[ModelCall]:
        return [choice.call for choice in self.choices.values() if choice.call]

    def picture(self) -> dict[str, Any]:
        """The canvas after this turn and the totals so far, ready for JSON."""
        return self.scene.picture() | {"totals": asdict(self.totals)}

    def inspect(self, inhabitant: int) -> dict[str, Any] | None:
        """What an inhabitant saw and why it acted, ready for JSON. None if it took no part in this turn."""
        if inhabitant not in self.views:
            return None
        view, choice = self.views[inhabitant], self.choices[inhabitant]
        return {
            "turn": self.number,
            "id": inhabitant,
            "name": view.persona.name,
            "personality": view.persona.personality.model_dump(),
            "engine": self.engines[inhabitant],
            "saw": describe(view),
            "state": view.state,
            **asdict(choice),
            "result": self.results[inhabitant],
        }


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    personality: str
    engine: str
    land: int
    energy: float
    alive: bool


@dataclass(frozen=True)
class WorldSummary:
    settings: WorldSettings
    turns: int
    ended: Ending
    digest: str
    totals: Totals
    inhabitants: tuple[Standing, ...]
    """The most land first."""
    log: Path | None
    error: str | None
    """Why the last failed call failed."""

    @property
    def failed(self) -> bool:
        """The run gave up on its model, or never had one reply."""
        never_answered = 0 < self.totals.calls == self.totals.failed_calls
        return self.ended == "failed" or (never_answered and self.ended != "stopped")

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"settings": self.settings.model_dump(), "log": self.log and str(self.log)}


class TurnRecorder:
    """Steps a world and keeps its totals, alike for a run and for its replay."""

    def __init__(self, world: World, engines: Sequence[str]) -> None:
        self.world = world
        self.totals = Totals()
        self._engines = tuple(engines)
        self._error: str | None = None

    def play(self, choices: Mapping[int, ActionChoice]) -> WorldTurn:
        views = self.world.views
        results = self.world.step({who: choice.action for who, choice in choices.items()})
        self.totals = self.totals.after(self.world.scene, choices)
        turn = WorldTurn(self.world.scene, self._engines, views, choices, results, self.totals)
        self._error = next((call.problem for call in turn.calls if call.reply is None), self._error)
        return turn

    def summary(self, ended: Ending, log: Path | None) -> WorldSummary:
        scene = self.world.scene
        standings = [
            Standing(who.id, who.name, who.personality.name, engine, body.land, round(body.energy, 1), body.alive)
            for who, body, engine in zip(scene.personas, scene.bodies, self._engines, strict=True)
        ]
        standings.sort(key=lambda standing: -standing.land)
        return WorldSummary(
            scene.settings, scene.turn, ended, scene.digest(), self.totals, tuple(standings), log, self._error
        )
