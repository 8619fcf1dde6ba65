"""Makes the engine that `--engine` names."""

from ibgamer.engines.engine import Engine
from ibgamer.engines.random import RandomEngine
from ibgamer.engines.rules import RulesEngine
from ibgamer.errors import InputError, suggestion
from ibgamer.library.game import Game
from ibgamer.library.history import Version

NAMES = ("rules", "random")


def make_engine(name: str, game: Game, number: int | None = None) -> tuple[Engine, Version | None]:
    """The engine, and the version whose states it reads: that `number`, or the active one."""
    if name.lower() not in NAMES:
        raise InputError(f"Unknown engine {name!r}. {suggestion(name, NAMES)}")
    if name.lower() == "random":
        return RandomEngine(game.definition.actions.values()), None
    version = playable_version(game, number)
    return RulesEngine(version.policy.rules, game.actions), version


def playable_version(game: Game, number: int | None = None) -> Version:
    if not game.history.numbers():
        raise InputError(
            f"{game.id} has no policy yet. Have an LLM write one: ibgamer train {game.reference} --coder anthropic\n"
            f"Or write one from `ibgamer brief {game.reference}`, or play with --engine random."
        )
    version = game.history.version(number)
    version.policy.check(game.actions, f"Version {version.number} of {game.id}")
    return version
