"""The engine, and the search for a version's model."""

import math

import numpy as np
import onnxruntime

from ibgamer.engines.engine import Observation
from ibgamer.engines.laya.model_file import INPUT, OUTPUT, LayaModel, read_model
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.game import Game
from ibgamer.library.history import Version
from ibgamer.library.registry import shipped
from ibgamer.policy import Decision
from ibgamer.policy.encoding import Encoder

_FATAL_ONLY = 4


class LayaEngine:
    """Decides by running a model on the encoded state."""

    def __init__(self, model: LayaModel) -> None:
        self.model = model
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
        probabilities = self._session.run([OUTPUT], {INPUT: row})[0].tolist()[0]
        if not math.isfinite(sum(probabilities)):
            raise IbgamerError(f"{self.model.name} gave probabilities that are not numbers. Distil it again.")
        return Decision(probabilities.index(max(probabilities)), probabilities=tuple(probabilities))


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
