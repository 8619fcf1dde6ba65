"""A game as a Gymnasium environment."""

import weakref
from typing import Any, Literal, Unpack

import gymnasium
from numpy.typing import NDArray

from ibgamer.api.choices import GameName, PlanKeywords, checked, game_of, options_of, plan_of
from ibgamer.api.observers import PixelObserver, VectorObserver, screen
from ibgamer.engines.function import to_decision
from ibgamer.errors import InputError
from ibgamer.library.game import Read
from ibgamer.runtime import Job, Pool, Session
from ibgamer.runtime.playing import require_score
from ibgamer.runtime.seeds import GATING, TUNING


class GameEnv(gymnasium.Env[NDArray[Any], Any]):
    """A game as a Gymnasium Env, with its own browser. A step is one tick, and its reward is the score gained.

    `reset(seed=7)` begins the episode of `ibgamer play --seed 7`. Later resets draw their seeds from the tuning
    range, so the seeds that `ibgamer measure` reports on stay unseen.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}  # noqa: RUF012 (Gymnasium declares it per instance)

    def __init__(
        self,
        game: GameName | None = None,
        obs_type: Literal["state", "pixels"] | None = None,
        render_mode: str | None = None,
        **choices: Unpack[PlanKeywords],
    ) -> None:
        if game is None:
            raise InputError('Name the game: gymnasium.make("ibgamer/game", game="path/to/game.yaml")')
        if obs_type not in (None, "state", "pixels"):
            raise InputError(f'obs_type is "state" or "pixels", not {obs_type!r:.40}.')
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode is "rgb_array" or None, not {render_mode!r:.40}.')
        choices, found = checked(choices, PlanKeywords), game_of(game)
        require_score(found)
        plan = self._plan = plan_of(found, None, choices)
        has_state = plan.policy or isinstance(found.definition.perception, Read)
        self._pool = Pool(options_of(choices))
        self._close = weakref.finalize(self, self._pool.close)
        self._session: Session | None = None
        wants_state = obs_type == "state" or (obs_type is None and has_state)
        self._observer = VectorObserver(self._pool, plan) if wants_state else PixelObserver(plan)

        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": 60 / plan.tick_frames}
        self.action_names = tuple(found.actions)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_names = self._observer.names
        self.observation_space = self._observer.space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        super().reset(seed=seed)
        chosen = int(self.np_random.integers(TUNING.start, TUNING.stop)) if seed is None else seed % GATING.stop
        is_vector = isinstance(self._observer, VectorObserver)
        job = Job(self._plan, chosen, paint=bool(self.render_mode) or not is_vector)
        self._session = self._pool.session(job, raws=is_vector and not self._plan.policy)
        if self._session.timestep.ended:
            raise InputError(f"{self._plan.game.file}: the game is over as it starts. Check `start`, `over` and `won`.")
        return self._observer.observe(self._session), self._info(self._session)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        session = self._session
        if not session or session.timestep.ended:
            raise gymnasium.error.ResetNeeded("No episode is in progress. Call reset().")
        before = session.timestep.score
        timestep = session.step(to_decision(action, self._plan.game))
        if timestep.ended:
            self._pool.site(self._plan.game).finish()
        terminated, truncated = timestep.ended in ("over", "won"), timestep.ended == "time"
        reward = float(timestep.score - before)
        return self._observer.observe(session), reward, terminated, truncated, self._info(session)

    def render(self) -> Any:
        return screen(self._session) if self.render_mode and self._session else None

    def close(self) -> None:
        self._close()

    def _info(self, session: Session) -> dict[str, Any]:
        # A vector environment takes each key's type from its first value, so a score is always a float.
        return {
            "seed": session.job.seed,
            "score": float(session.timestep.score),
            "won": session.timestep.ended == "won",
        }
