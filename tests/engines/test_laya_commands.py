import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import onnx
import pytest
from support.games import hurdles, hurdles_rules, policy

from ibgamer.distilling import distilling, episodes, improving
from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.library.history import History, Record
from ibgamer.runtime import Lag, make_plan, play
from ibgamer.training.budget import Budget
from ibgamer.training.options import TrainingOptions


@pytest.fixture
def game(home, monkeypatch):
    monkeypatch.setattr(episodes, "_ROLLOUTS", range(1, 3))
    monkeypatch.setattr(distilling, "_VALIDATION_SEEDS", 2)
    monkeypatch.setattr(improving, "_SEEDS", 2)
    game = hurdles(home / "games" / "hurdles", seconds=3)
    game.history.save(policy(rules=hurdles_rules(6)), Record(), activate=True)
    return game


def give_model(game, lead, number=1, stored_as=None):
    """A model for that version which jumps at `lead`, whatever the rules say."""
    student = Student(lambda state: int((state["frames_to_rock"] or 0) <= lead))
    student.fit([{"frames_to_rock": frames} for frames in range(50)], Budget(0))
    data = export(student, game.actions, game.history.version(number).policy.hash)
    game.history.save_model(stored_as or number, data)
    return game.history.root / "models" / game.id / f"v{stored_as or number}.onnx"


def test_a_distilled_model_plays_as_its_rules_do(cli, game, pool):
    assert "hurdles" in cli("laya", "setup", "--json").json["missing"]
    distilled = cli("laya", "distill", "hurdles", "--json", "--workers", 1).json
    assert distilled["share"] == 1
    assert Path(distilled["model"]).stat().st_size == distilled["bytes"]
    assert "hurdles" in cli("laya", "setup", "--json").json["ready"]
    laya, rules = (make_plan(game, engine, lag=Lag(45, 45)) for engine in ("laya", "rules"))
    assert play(pool, laya, [1, 2]).episodes == play(pool, rules, [1, 2]).episodes
    assert laya.engine.decide(Observation(state={"frames_to_rock": 3})).probabilities[1] > 0.99


def test_a_model_belongs_to_its_policy_and_not_to_a_number(cli, game):
    game.history.save(policy(rules=hurdles_rules(7)), Record(), activate=True)
    give_model(game, 6, number=1, stored_as=2)
    ran = cli("play", "hurdles", "--engine", "laya")
    assert ran.status == 2
    assert "learnt another policy than v2" in ran.err
    assert "ibgamer laya distill hurdles --version 2" in ran.err
    assert make_plan(game, "laya", 1).version == 1


def test_a_model_for_a_shipped_version_keeps_the_shipped_history(game, home, tmp_path):
    shipped = History("hurdles", tmp_path / "shipped", None)
    for lead in (5, 6):
        shipped.save(policy(rules=hurdles_rules(lead)), Record(), activate=True)
    game = type(game)(**vars(game) | {"history": History("hurdles", tmp_path / "empty", tmp_path / "shipped")})
    give_model(game, 6, number=2)
    assert game.history.numbers() == [1, 2]
    assert make_plan(game, "laya").version == 2


def external_data(model):
    model.graph.initializer[0].data_location = onnx.TensorProto.EXTERNAL
    model.graph.initializer[0].external_data.add(key="location", value="weights.bin")


def other_operator(model):
    model.graph.node[0].op_type = "Loop"


def cycle(model):
    next(each for each in model.graph.node[-1].attribute if each.name == "nodes_truenodeids").ints[1] = 0


def no_metadata(model):
    del model.metadata_props[:]


def later_format(model):
    model.metadata_props[0].value = "3"


def wrong_width(model):
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_value = 77


def too_large(model):
    model.doc_string = "x" * 2_000_000


@pytest.mark.parametrize(
    "spoil", [external_data, other_operator, cycle, no_metadata, later_format, wrong_width, too_large, None]
)
def test_a_spoilt_model_is_refused_with_the_remedy(cli, game, spoil):
    path = give_model(game, 6)
    model = onnx.load(path)
    if spoil:
        spoil(model)
    path.write_bytes(model.SerializeToString() if spoil else b"\x80\x04 not a model")
    ran = cli("play", "hurdles", "--engine", "laya")
    assert (ran.status, len(ran.err.splitlines())) == (2, 2)
    assert str(path) in ran.err
    assert "ibgamer laya distill hurdles" in ran.err


def test_playing_imports_no_trainer(game):
    give_model(game, 6)
    code = (
        "import sys; from ibgamer.cli import main; assert main(['play', 'hurdles', '--engine', 'laya']) == 0;"
        "assert not {'sklearn', 'ibgamer.training', 'typesafe_sdk'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def train(pool, game, train_rules):
    return improving.improve(pool, game, TrainingOptions(), train_rules, print, print).to_json()


def keeping(game, *leads):
    """Stands in for the ordinary training."""

    def train_rules(_):
        saved = [game.history.save(policy(rules=hurdles_rules(lead)), Record(), activate=True) for lead in leads]
        return SimpleNamespace(kept=[version.number for version in saved], interrupted=False, to_json=dict)

    return train_rules


@pytest.mark.slow
def test_a_losing_student_is_distilled_again_and_the_rules_are_left_alone(pool, game):
    give_model(game, 0)
    result = train(pool, game, lambda _: pytest.fail("the rules were trained"))
    assert (result["loser"], result["kept"], result["active"]) == ("student", (1,), 1)
    assert result["after"] > result["before"]


def test_losing_rules_are_trained_and_then_distilled(pool, game):
    game.history.save(policy(rules=hurdles_rules(0)), Record(), activate=True)
    give_model(game, 0, number=2)
    result = train(pool, game, keeping(game, 7))
    assert (result["loser"], result["kept"], result["active"]) == ("rules", (3,), 3)
    assert result["after"] > result["before"]
    assert make_plan(game, "laya").version == 3


def test_without_a_gain_nothing_changes(pool, game):
    path = give_model(game, 6)
    model = path.read_bytes()
    result = train(pool, game, keeping(game))
    assert (result["kept"], result["after"], path.read_bytes()) == ((), result["before"], model)
