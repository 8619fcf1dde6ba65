"""A Gymnasium environment, such as an emulator, as a Screen."""

import contextlib
import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from ibgamer.agent.pictures import to_png
from ibgamer.agent.screen import GameInfo, GameStatus, HeldInputs
from ibgamer.errors import GameError, InputError
from ibgamer.llm.replies import one_line
from ibgamer.runtime.plan import FRAME_MS
from ibgamer.runtime.results import Ended

if TYPE_CHECKING:
    import gymnasium

MAX_ACTIONS = 256
MAX_STATE_NUMBERS = 256
_WINS = ("is_success", "flag_get")  # Gymnasium has no word for a win. These are what environments put in `info`.


class GymScreen:
    """An episode of `gymnasium.make(env_id, **arguments)`. Rewards sum to the score; a small observation is the
    state."""

    def __init__(self, env_id: str, seed: int, seconds: float, arguments: Mapping[str, Any]) -> None:
        try:
            self._env, frame_ms = _make(env_id, arguments)
            observation, _ = self._env.reset(seed=seed)
            self.look()
        except InputError:
            raise
        except Exception as error:  # An environment is the user's own code, and may raise anything.
            raise InputError(f"Cannot open gym:{env_id}: {one_line(error)}\nCheck its id and --gym-arg.") from None
        self._names = _action_names(self._env)
        self._limit_ms, self._action, self._frames = seconds * 1000, 0, 0
        self.about = GameInfo(
            f"gym:{env_id}", "", dict.fromkeys(self._names, ""), frame_ms, keyboard=False, detects_end=True, seed=seed
        )
        self.status = GameStatus(score=0, state=_state(observation))

    def look(self) -> bytes:
        return to_png(Image.fromarray(np.asarray(self._env.render())))

    def hold(self, held: HeldInputs) -> None:
        self._action = self._names.index(held.action) if held.action else 0

    def advance(self, frames: int) -> None:
        for _ in range(frames):
            if self.status.ended:
                return
            first = int(getattr(self._env.action_space, "start", 0))
            try:
                observation, reward, terminated, truncated, info = self._env.step(first + self._action)
            except Exception as error:
                raise GameError(f"{self.about.id} failed in a step: {one_line(repr(error))}") from None
            self._frames += 1
            game_ms = round(self._frames * self.about.frame_ms, 1)
            ended: Ended | None = "over" if terminated else "time" if truncated or game_ms >= self._limit_ms else None
            ended = "won" if any(info.get(name) for name in _WINS) else ended
            self.status = GameStatus(game_ms, (self.status.score or 0) + float(reward), ended, _state(observation))

    def close(self) -> None:
        self._env.close()


def _make(env_id: str, arguments: Mapping[str, Any]) -> tuple["gymnasium.Env[Any, Any]", float]:
    """The environment, and the game milliseconds of one of its steps."""
    try:
        import gymnasium
    except ImportError:
        raise InputError("gym: needs Gymnasium. Run: pip install 'ibgamer[gym]'") from None
    if env_id not in gymnasium.registry:
        with contextlib.suppress(ImportError):
            importlib.import_module("ale_py")  # Importing it registers the Atari games.
    spec = gymnasium.registry.get(env_id.rpartition(":")[2])
    if spec is None and env_id.startswith("ALE/") and not any(name.startswith("ALE/") for name in gymnasium.registry):
        raise InputError(f"gym:{env_id} needs the Atari emulator. Run: pip install ale-py")
    # The Atari games skip frames, and state a frame rate that is not the console's.
    skip = {"frameskip": arguments.get("frameskip", 1)} if spec and "frameskip" in spec.kwargs else {}
    env = gymnasium.make(env_id, disable_env_checker=True, **{**skip, **arguments, "render_mode": "rgb_array"})
    if not isinstance(env.action_space, gymnasium.spaces.Discrete) or env.action_space.n > MAX_ACTIONS:
        raise InputError(f"gym:{env_id} needs a Discrete space of up to {MAX_ACTIONS} actions. Wrap it to have one.")
    return env, FRAME_MS * skip["frameskip"] if skip else 1000 / env.metadata.get("render_fps", 60)


def _action_names(env: "gymnasium.Env[Any, Any]") -> list[str]:
    count = int(env.action_space.n)  # type: ignore[attr-defined]
    meanings = env.get_wrapper_attr("get_action_meanings")() if env.has_wrapper_attr("get_action_meanings") else []
    names = ["_".join(str(meaning).lower().split()) for meaning in meanings]
    return names if len(set(names)) == len(names) == count else [f"action_{index}" for index in range(count)]


def _state(observation: Any) -> Any:
    if isinstance(observation, Mapping):
        return {str(name): _state(value) for name, value in observation.items()}
    if isinstance(observation, tuple):
        return [_state(value) for value in observation]
    numbers = np.asarray(observation)
    return numbers.tolist() if numbers.size <= MAX_STATE_NUMBERS else None
