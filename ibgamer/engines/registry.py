"""Makes the engine that `--engine` names."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ibgamer.engines.engine import Engine
from ibgamer.engines.random import RandomEngine
from ibgamer.engines.rules import RulesEngine
from ibgamer.engines.server_file import KIND, kind_of, read_server
from ibgamer.errors import InputError, suggestion
from ibgamer.library.engine_files import engine_files, find_engine_file
from ibgamer.library.game import Game
from ibgamer.library.history import Version

NAMES = ("rules", "random", "laya")


def make_engine(name: str, game: Game, number: int | None = None) -> tuple[Engine, Version | None]:
    """The engine, and the version whose states it reads: that `number`, or the active one."""
    if name.lower() == "random":
        return RandomEngine(game.definition.actions.values()), None
    path = None if name.lower() in NAMES else _server_file(name)
    version = playable_version(game, number)
    if name.lower() == "rules":
        return RulesEngine(version.policy.rules, game.actions), version
    if path:
        _refuse_aiming(game, version, path.stem)
        return _system_one(path, game, version), version
    from ibgamer.engines.laya import load_laya  # ONNX Runtime is slow to import.

    return load_laya(game, version), version


def engine_names() -> list[str]:
    """All that can play a game. The other files in engines/ are for the world and the agent."""
    names = list(NAMES)
    for name, path in sorted(engine_files().items()):
        with suppress(InputError):
            names += [name] if kind_of(path) == KIND and name not in NAMES else []
    return names


def _refuse_aiming(game: Game, version: Version, engine: str) -> None:
    if any(rule.at for rule in version.policy.rules.rules):
        raise InputError(
            f"v{version.number} of {game.id} aims the pointer with `at`, and {engine} only chooses among actions.\n"
            "Play it with --engine rules or laya, or give the game an action for each place."
        )


def playable_version(game: Game, number: int | None = None) -> Version:
    if not game.history.numbers():
        raise InputError(
            f"{game.id} has no policy yet. Have one learnt: ibgamer train {game.reference}\n"
            f"Or write one from `ibgamer brief {game.reference}`, or play with --engine random."
        )
    version = game.history.version(number)
    version.policy.check(game.actions, f"Version {version.number} of {game.id}")
    return version


def _server_file(name: str) -> Path:
    is_path = Path(name).suffix.lower() in (".yaml", ".yml") or Path(name).name != name
    if not is_path and name.casefold() not in engine_files():
        raise InputError(f"Unknown engine {name!r}. {suggestion(name, engine_names())}")
    path = find_engine_file(name)
    if (kind := kind_of(path)).startswith(("world-", "agent")):
        raise InputError(f"{name} is of kind {kind}, which plays no game. Choose from: {', '.join(engine_names())}.")
    return path


def _system_one(path: Path, game: Game, version: Version) -> Engine:
    if not find_spec("typesafe_sdk"):
        raise InputError(f"{path.stem} needs TypeSafe's SDK. Install it: pip install 'ibgamer[jev]'")
    from ibgamer.engines.system_one import SystemOneEngine

    return SystemOneEngine(read_server(path), game, version.policy.rules)
