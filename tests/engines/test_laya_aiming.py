"""Laya learns where to aim the pointer."""

import json
import math
import random
import statistics
from dataclasses import replace

import onnx
import pytest
from support.games import policy, write_game
from support.node import call_in_node, needs_node

from ibgamer.distilling import distilling, episodes, improving
from ibgamer.distilling.aims import AimRegression
from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine
from ibgamer.engines.laya.model_file import parse_model
from ibgamer.errors import InputError
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game
from ibgamer.policy import to_python
from ibgamer.runtime import Lag, make_plan, play
from ibgamer.runtime.job import from_choice
from ibgamer.training.budget import Budget
from ibgamer.training.options import TrainingOptions

ACTIONS = ["wait", "tap", "move"]

# A duck flies for 20 frames. A shot takes 6 frames to arrive, and scores if it is then within 8 pixels of the duck.
DUCKS = """<!doctype html><script>
  const game = { score: 0, duck: null, shot: null };
  const between = (low, high) => low + Math.random() * (high - low);
  addEventListener("mousedown", (event) => (game.shot ??= { x: event.clientX, y: event.clientY, frames: 6 }));
  requestAnimationFrame(function frame() {
    const { duck, shot } = game;
    if (duck) Object.assign(duck, { x: duck.x + duck.speed, frames: duck.frames - 1 });
    else if (Math.random() < 0.2)
      game.duck = { x: between(150, 650), y: between(50, 550), speed: between(-6, 6), frames: 20 };
    if (duck?.frames === 0) game.duck = null;
    if (shot && --shot.frames === 0) {
      game.shot = null;
      if (duck && Math.hypot(duck.x - shot.x, duck.y - shot.y) < 8)
        Object.assign(game, { score: game.score + 1, duck: null });
    }
    requestAnimationFrame(frame);
  });
</script>"""
DUCKS_EXTRACTOR = "function extract(raw) { return { duck: raw.duck, loaded: !raw.shot }; }"
DUCKS_RULES = "rules: [{when: duck and loaded, do: shoot, at: [(duck.x + 6 * duck.speed) / 800, duck.y / 600]}]"


def some_state(rng):
    def thing():
        return {"x": rng.uniform(0, 800), "y": rng.uniform(0, 600), "speed": rng.uniform(-9, 9)}

    return {"a": thing(), "b": rng.choice([thing(), thing(), None]), "row": [thing() for _ in range(rng.randint(1, 3))]}


def taught(rules, budget=None):
    decide, rng = to_python(policy(rules=rules).rules, ACTIONS), random.Random(1)
    regression, states = AimRegression(decide, len(ACTIONS)), [some_state(rng) for _ in range(500)]
    assert regression.fit(states)
    student = Student(regression.label)
    student.fit(states, budget or Budget())
    return LayaEngine(parse_model(export(student, ACTIONS, "hash", regression), "model")), decide


@pytest.fixture(scope="module")
def piecewise():
    return taught("""rules:
      - {when: b and b.y > a.y, do: tap, at: [(b.x + 20 * b.speed) / 800, b.y / 600]}
      - {when: a.speed > 0, do: tap, at: ["min(a.x, 500) / 800", 0.25]}
      - {when: a.y > 400, do: move, at: ["row[-1].x / 800", 0.5]}
      - {when: a.y > 200, do: tap}
    """)


@pytest.mark.slow
def test_points_that_are_linear_in_pieces_are_learnt_exactly(piecewise):
    (engine, decide), rng = piecewise, random.Random(2)
    assert sorted(engine.model.schema.aims) == [1, 1, 1, 2]
    for state in (some_state(rng) for _ in range(1000)):
        ours, theirs = engine.decide(Observation(state=state)), decide(state)
        assert (ours.action, ours.at) == (theirs.action, pytest.approx(theirs.at, abs=1e-6))
        assert sum(ours.probabilities) == pytest.approx(1, abs=1e-5)
        assert len(ours.probabilities) == len(ACTIONS)


@pytest.mark.slow
def test_a_curved_point_is_approximated():
    engine, decide = taught("rules: [{do: tap, at: [(a.x + a.speed * a.y / 60) / 800, 0.5]}]", Budget(0))
    rng = random.Random(2)
    states = [some_state(rng) for _ in range(1000)]
    misses = [800 * math.dist(engine.decide(Observation(state=state)).at, decide(state).at) for state in states]
    assert statistics.fmean(misses) < 4  # One plane would miss by 11 pixels.


@needs_node
@pytest.mark.slow
def test_the_page_aims_at_the_very_point_that_onnx_runtime_does(piecewise):
    (engine, _), rng = piecewise, random.Random(3)
    states = [some_state(rng) for _ in range(1000)]
    states += json.loads(json.dumps(states), parse_float=lambda text: round(float(text) * 4) / 4)
    run = "({ makeLaya }, [model, states]) => states.map(makeLaya(model))"
    [choices] = call_in_node("policy/laya.js", run, [(engine.page_model, states)])
    for ours, state in zip(map(from_choice, choices), states, strict=True):
        reference = engine.decide(Observation(state=state))
        assert (ours.action, ours.at) == (reference.action, reference.at)
        assert ours.probabilities == pytest.approx(reference.probabilities, abs=1e-6)


def test_the_regression_is_checked_as_strictly_as_the_classifier(piecewise):
    spoilt = [onnx.load_model_from_string(piecewise[0].model.data) for _ in range(5)]
    assert spoilt[0].metadata_props[0].value == "2"
    spoilt[0].metadata_props[0].value = "1"
    spoilt[1].graph.node[-1].op_type = "Loop"
    spoilt[2].graph.node[-1].attribute.append(onnx.helper.make_attribute("alpha", 2.0))
    spoilt[3].graph.initializer[-1].external_data.add(key="location", value="points.bin")
    spoilt[4].metadata_props[2].value = spoilt[4].metadata_props[2].value.replace('"aims": [', '"aims": [9')
    for model in spoilt:
        with pytest.raises(InputError, match="is not a Laya model"):
            parse_model(model.SerializeToString(), "spoilt")


@pytest.mark.slow
def test_an_aiming_game_is_distilled_gated_played_and_packed(cli, pool, home, tmp_path, monkeypatch):
    monkeypatch.setattr(episodes, "_ROLLOUTS", range(1, 3))
    monkeypatch.setattr(distilling, "_VALIDATION_SEEDS", 2)
    monkeypatch.setattr(improving, "_SEEDS", 2)
    actions = {"wait": {}, "shoot": {"click": [0.5, 0.5], "aim": True}}
    definition = {"perception": {"read": "({duck: game.duck, shot: game.shot})"}, "viewport": [800, 600], "seconds": 3}
    game = write_game(home / "games" / "ducks", DUCKS, actions=actions, score="game.score", **definition)
    game.history.save(policy(DUCKS_EXTRACTOR, DUCKS_RULES), Record(), activate=True)

    improved = improving.improve(pool, game, TrainingOptions(), pytest.fail, print, print)
    assert improved.kept == (1,)
    assert improved.after > improved.before + 5

    assert cli("library", "export", "ducks").status == 0
    monkeypatch.setenv("IBGAMER_HOME", str(tmp_path / "another"))
    assert cli("library", "import", "ducks.zip", "--yes").status == 0
    laya, rules = (make_plan(find_game("ducks"), engine, lag=Lag(10, 10)) for engine in ("laya", "rules"))
    assert laya.engine.model.name.startswith(str(tmp_path / "another"))
    played = play(pool, laya, [1, 2])
    assert played.scores == play(pool, rules, [1, 2]).scores
    assert played.episodes == play(pool, replace(laya, loop="host"), [1, 2]).episodes
