"""The observations of a Gymnasium environment: a vector of the state's fields, or the screen's pixels."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from ibgamer.distilling.states import more_features
from ibgamer.errors import InputError
from ibgamer.policy.encoding import Encoder, Feature
from ibgamer.runtime import Job, Plan, Pool, Session, Timestep, Trace, make_plan
from ibgamer.runtime.recording import definition_hash
from ibgamer.runtime.seeds import TUNING

_SAMPLED_SEEDS = TUNING[:2]
_SAMPLED_SECONDS = 30
_LARGEST = np.finfo(np.float32).max

_known: dict[tuple[object, ...], list[Feature]] = {}


def screen(session: Session) -> NDArray[np.uint8]:
    return np.array(Image.open(io.BytesIO(session.screenshot())).convert("RGB"))


class PixelObserver:
    names: tuple[str, ...] = ()

    def __init__(self, plan: Plan) -> None:
        width, height = plan.game.definition.viewport
        self.space = spaces.Box(0, 255, (height, width, 3), np.uint8)

    def observe(self, session: Session) -> NDArray[Any]:
        return screen(session)


class VectorObserver:
    """Encodes the state, or the raw input if there is no policy, as a vector. `names` says what each number is."""

    def __init__(self, pool: Pool, plan: Plan) -> None:
        key = (plan.game.file, definition_hash(plan.game), plan.policy and plan.policy.hash)
        if key not in _known:
            _known[key] = _features(pool, plan)
        self.names = tuple(map(_name, _known[key]))
        self.space = spaces.Box(-_LARGEST, _LARGEST, (len(self.names),), np.float32)
        self._plan, self._encoder = plan, Encoder(_known[key])
        self._row = [0.0] * len(self.names)

    def observe(self, session: Session) -> NDArray[Any]:
        # Nothing is perceived once an episode has ended, so its last observation repeats the one before.
        if not session.timestep.ended:
            self._row = self._encoder.encode(_fields(self._plan, session.timestep))
        return np.array(self._row, np.float64).clip(-_LARGEST, _LARGEST).astype(np.float32)


def _fields(plan: Plan, timestep: Timestep) -> dict[str, Any]:
    return {"state": timestep.state} if plan.policy else {"raw": timestep.raw and timestep.raw.value}


def _features(pool: Pool, plan: Plan) -> list[Feature]:
    """A state has no schema, so its fields are learnt from a few episodes. They are the same ones in every process."""
    game = plan.game
    if not plan.policy and game.definition.perception == "pixels":
        raise InputError(f'{game.id} has no policy to make a state of its pixels. Use obs_type="pixels".')
    random_play = replace(make_plan(game, "random", seconds=_SAMPLED_SECONDS), policy=plan.policy)
    players = [random_play, random_play.with_policy(plan.policy)] if plan.policy else [random_play]
    trace = Trace(every=1 if plan.policy else 5, raws=not plan.policy)
    states = []
    for job in (Job(player, seed, trace) for player in players for seed in _SAMPLED_SEEDS):
        session = pool.session(job)
        session.run()
        states += [_fields(plan, step.timestep) for step in session.result().steps]
    return [feature for feature in more_features([], states) if feature.path]


def _name(feature: Feature) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in feature.path)[1:]
    return {"number": path, "type": f"type({path})", "text": f"{path} is {feature.text!r}"}[feature.measure]
