"""Lets a user's Python function be the engine."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import SupportsIndex

from ibgamer.engines.engine import Observation
from ibgamer.errors import InputError, suggestion
from ibgamer.library.game import Game
from ibgamer.library.registry import folded
from ibgamer.policy import Decision

Answer = str | SupportsIndex | tuple[str, float, float] | None


Function = Callable[[Observation], Answer]


def to_decision(answer: object, game: Game) -> Decision:
    """An action's name or index, None for the idle action, or (name, x, y) to aim it."""
    match answer:
        case None:
            return Decision(0)
        case str():
            names = {folded(name): index for index, name in enumerate(game.actions)}
            if folded(answer) not in names:
                raise InputError(f"{game.id} has no action {answer!r:.60}. {suggestion(answer, game.actions)}")
            return Decision(game.actions.index(answer) if answer in game.actions else names[folded(answer)])
        case (str(name), int() | float() as x, int() | float() as y) if 0 <= x <= 1 and 0 <= y <= 1:
            return replace(to_decision(name, game), at=(float(x), float(y)))
    try:
        return Decision(range(len(game.actions)).index(operator.index(answer)))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise InputError(
            f"{answer!r:.60} is not an action of {game.id}. Give one of {', '.join(game.actions)}, its index,\n"
            "or (name, x, y) with x and y from 0 to 1."
        ) from None


@dataclass(frozen=True)
class FunctionEngine:
    """A user's Python function as an engine. It is the only kind that is given the raw input."""

    function: Function
    game: Game

    def decide(self, observation: Observation) -> Decision:
        return to_decision(self.function(observation), self.game)
