"""ibgamer learns to play browser games as black boxes.

The names in `__all__` are the whole public surface, with the `ibgamer/GAME` environments of Gymnasium, the
`open_game` fixture of pytest and `world.environment.parallel_env` for PettingZoo. Each is imported when first used, so
that the command line starts fast.
"""

import importlib
from typing import TYPE_CHECKING

from ibgamer.api import gym_hook as _gym_hook

if TYPE_CHECKING:
    from ibgamer.api.playing import check, measure, play
    from ibgamer.api.tester import GameUnderTest
    from ibgamer.api.training import Trained, train
    from ibgamer.engines import Observation
    from ibgamer.errors import IbgamerError, InputError
    from ibgamer.runtime import Checked, Episode, Measured, Played

__all__ = [
    "Checked",
    "Episode",
    "GameUnderTest",
    "IbgamerError",
    "InputError",
    "Measured",
    "Observation",
    "Played",
    "Trained",
    "check",
    "measure",
    "play",
    "train",
]

_NAMES_IN = {
    "engines": ("Observation",),
    "api.playing": ("check", "measure", "play"),
    "api.tester": ("GameUnderTest",),
    "api.training": ("Trained", "train"),
    "errors": ("IbgamerError", "InputError"),
    "runtime": ("Checked", "Episode", "Measured", "Played"),
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any name.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                return getattr(importlib.import_module(f"ibgamer.{module}"), name)
        raise AttributeError(f"module 'ibgamer' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


_gym_hook.register_when_imported()
