"""The engine, and the search for a version's model."""

import math

import numpy as np
import onnxruntime

from ibgamer.engines.engine import Observation
from ibgamer.engines.laya.graph import INPUT, POINTS, PROBABILITIES
from ibgamer.engines.laya.model_file import LayaModel, read_model
from ibgamer.engines.laya.page_model import to_page_model
from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.library.registry import shipped
from ibgamer.policy import Decision
from ibgamer.policy.encoding import Encoder

_FATAL_ONLY = 4
# The last bits of a sum depend on the order of adding, and a point is part of the digest. So it is rounded, and not at
# one half, where round numbers fall. page/policy/laya.js does the same.
_POINT_STEPS, _ROUND_UP = 1e6, 0.501


class LayaEngine:
    """Decides by running a model on the encoded state, with ONNX Runtime. The page loop runs `page_model` instead."""

    def __init__(self, model: LayaModel) -> None:
        self.model, self.page_model = model, to_page_model(model)
        self._outputs = [PROBABILITIES, POINTS] if model.schema.aims else [PROBABILITIES]
        self._encode = Encoder(model.schema.features).encode
        options = onnxruntime.SessionOptions()
        # Waking another thread takes longer than one decision.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(model.data, options, providers=["CPUExecutionProvider"])
            usable = len(self.decide(Observation(state={})).probabilities or ()) == len(model.schema.actions)
        except Exception:  # ONNX Runtime's errors have no narrower base.
            usable = False
        if not usable:
            raise InputError(f"ONNX Runtime cannot run {model.name}.")

    def __reduce__(self) -> tuple[type["LayaEngine"], tuple[LayaModel]]:
        """For a cluster: ONNX Runtime's session cannot travel, but the model can."""
        return LayaEngine, (self.model,)

    def decide(self, observation: Observation) -> Decision:
        row = np.array([self._encode(observation.state)], np.float64)
        classes, *points = (output.tolist()[0] for output in self._session.run(self._outputs, {INPUT: row}))
        if len(classes) == 1:  # ONNX Runtime takes no softmax of one number.
            classes = [1.0]
        actions, aims = len(self.model.schema.actions), self.model.schema.aims
        best, probabilities = classes.index(max(classes)), classes[:actions]
        for action, probability in zip(aims, classes[actions:], strict=True):
            probabilities[action] += probability
        if best < actions:
            return Decision(best, probabilities=tuple(probabilities))
        aim = best - actions
        x, y = points[0][2 * aim : 2 * aim + 2]
        at = (_coordinate(x), _coordinate(y)) if math.isfinite(x) and math.isfinite(y) else None
        return Decision(aims[aim], at=at, probabilities=tuple(probabilities))


def _coordinate(value: float) -> float:
    return math.floor(min(max(value, 0), 1) * _POINT_STEPS + _ROUND_UP) / _POINT_STEPS


def load_laya(game: Game, version: Version) -> LayaEngine:
    """The model that learnt this very policy, under whatever number it is stored."""
    own = game.history.root / "models" / game.id / f"v{version.number}.onnx"
    # A history that was copied into the home still gains the models of a later release.
    others = [*sorted(own.parent.glob("v*.onnx")), *sorted((shipped() / "models" / game.id).glob("v*.onnx"))]
    problem = f"v{version.number} of {game.id} has no Laya model."
    for path in dict.fromkeys([own, *others] if own.exists() else others):
        try:
            model = read_model(path)
            if model.policy_hash != version.policy.hash:
                raise InputError(f"{path} learnt another policy than v{version.number} of {game.id}.")
            if model.schema.actions != list(game.actions):
                raise InputError(f"{path} learnt other actions than {game.id} has now.")
            return LayaEngine(model)
        except InputError as error:
            problem = str(error) if path == own else problem
    raise InputError(f"{problem}\nDistil one: ibgamer laya distill {game.reference} --version {version.number}")
