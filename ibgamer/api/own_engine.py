"""Lets a user's Python function be the engine."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, SupportsIndex

from ibgamer.engines import View
from ibgamer.errors import InputError, suggestion
from ibgamer.library.game import Game
from ibgamer.library.shelf import folded
from ibgamer.policy import Decision
from ibgamer.runtime import Job, Moment, Pool, Session

Answer = str | SupportsIndex | tuple[str, float, float] | None


@dataclass(frozen=True)
class Observation:
    """What your engine is given before each decision. It never holds the score."""

    raw: Any
    """What the game's perception saw. For `pixels`, `raw["data"]` is bytes."""
    state: Any
    """What the policy's extractor made of that, or None if the game has no policy."""
    actions: tuple[str, ...]
    """The names to answer with. The first is the idle action."""
    memory: dict[Any, Any]
    """Yours to change. It lasts for one episode."""
    seed: int
    game_ms: float


Function = Callable[[Observation], Answer]


def raw_of(moment: Moment) -> Any:
    raw = moment.raw
    return raw and (raw.value if raw.data is None else raw.value | {"data": raw.data})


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


@dataclass
class OwnEngine:
    """An engine's View has no raw input, so an OwnPool gives each episode a copy that can ask its session."""

    function: Function
    session: Session | None = None
    memory: dict[Any, Any] = field(default_factory=dict)

    def decide(self, view: View) -> Decision:
        assert self.session, "Only an OwnPool can play this engine."
        moment, game = self.session.moment, self.session.job.plan.game
        seen = Observation(raw_of(moment), moment.state, tuple(game.actions), self.memory, view.seed, moment.game_ms)
        return to_decision(self.function(seen), game)


class OwnPool(Pool):
    def session(self, job: Job, *, raws: bool = False, slot: int = 0, fresh: bool = False) -> Session:
        if not isinstance(job.plan.engine, OwnEngine):
            return super().session(job, raws=raws, slot=slot, fresh=fresh)
        engine = OwnEngine(job.plan.engine.function)
        job = replace(job, plan=replace(job.plan, engine=engine))
        engine.session = super().session(job, raws=True, slot=slot, fresh=fresh)
        return engine.session
