"""Registers our environments as soon as both ibgamer and Gymnasium are imported, in either order.

Gymnasium has loaded no plugins since 1.0, and importing it ourselves would slow down every command.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def register_when_imported() -> None:
    if sys.modules.get("gymnasium"):
        _register()
    else:
        sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gymnasium" else None
        if spec and spec.loader:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_register(module: ModuleType) -> None:
                run(module)
                _register()

            loader.exec_module = run_and_register
        return spec


def _register() -> None:
    from contextlib import suppress

    import gymnasium

    from ibgamer.errors import IbgamerError
    from ibgamer.library.registry import game_files

    environments: dict[str, dict[str, str]] = {"game": {}}
    # Neither a broken setting nor an id that Gymnasium refuses may stop an import. `ibgamer/game` still takes any game.
    with suppress(IbgamerError):
        environments |= {game_id: {"game": game_id} for game_id in game_files()}
    for name, arguments in environments.items():
        with suppress(gymnasium.error.Error):
            gymnasium.register(f"ibgamer/{name}", "ibgamer.api.environment:GameEnv", kwargs=arguments)
