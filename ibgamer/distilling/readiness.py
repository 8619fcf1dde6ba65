"""`laya setup`: whether models can be made and run here, and which games have one."""

from dataclasses import dataclass

import onnxruntime

from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine
from ibgamer.engines.laya.model_file import parse_model
from ibgamer.engines.registry import make_engine
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.registry import find_game
from ibgamer.training.budget import Budget


@dataclass(frozen=True)
class Readiness:
    """Whether Laya can play a game's active version. If not, `problem` says why, and what to do."""

    game: str
    version: int | None
    problem: str | None


def check_runtime() -> str:
    """Trains, exports and runs a tiny model. Gives ONNX Runtime's version."""
    student = Student(lambda state: int(state["x"] is not None and state["x"] > 2))
    student.fit([{"x": x} for x in range(6)], Budget(0))
    engine = LayaEngine(parse_model(export(student, ["low", "high"], ""), "a test model"))
    if [engine.decide(Observation(state={"x": x})).action for x in (0, 5)] != [0, 1]:
        raise IbgamerError("ONNX Runtime gave wrong answers. Reinstall it: pip install --force-reinstall onnxruntime")
    return str(onnxruntime.__version__)


def readiness(game_id: str) -> Readiness:
    version = None
    try:
        game = find_game(game_id)
        version = game.history.active()
        make_engine("laya", game)
    except InputError as error:
        return Readiness(game_id, version, str(error))
    return Readiness(game_id, version, None)
