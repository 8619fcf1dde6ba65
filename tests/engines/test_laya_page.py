"""Laya in the page, held to ONNX Runtime."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
from releases.playing import play_back, read_json
from support.node import call_in_node, needs_node

from ibgamer.distilling.states import vary, walk, with_value
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine
from ibgamer.engines.laya.model_file import parse_model, read_model
from ibgamer.errors import InputError
from ibgamer.library.registry import find_game, shipped
from ibgamer.policy.encoding import Encoder, Feature
from ibgamer.runtime import Job, Lag, Trace, make_plan
from ibgamer.runtime.job import from_choice

PINNED = Path(__file__).parents[1] / "releases" / "4235615" / "raws"
MODELS = sorted((shipped() / "models").glob("*/v*.onnx"))
ODD_VALUES = [None, True, False, 0, -1, 1e30, "", "😀é", "toString", [], ["up", None], [[1]], {}, {"0": 1, "length": 2}]


def states_for(pool, path, rng):
    """Its version's states, of the game's pinned raw inputs or else of some play. Then varied ones."""
    if pinned := max(PINNED.glob(f"{path.parent.name}.v*.json.xz"), default=None):
        run = read_json(pinned)
        real = run["states"]
        if run["conditions"]["version"] != (version := int(path.stem[1:])):
            real, _ = play_back(path.parent.name, run | {"conditions": run["conditions"] | {"version": version}})
    else:
        plan = make_plan(find_game(path.parent.name), version=int(path.stem[1:]), seconds=5)
        real = [step.timestep.state for step in pool.episode(Job(plan, 1, Trace(every=1))).steps]
    varied = [vary(rng.choice(real), real, rng) for _ in range(400)]
    changed = [state for state in varied[:150] if state]
    odd = [with_value(state, rng.choice(list(walk(state)))[0], rng.choice(ODD_VALUES)) for state in changed]
    return [*real, *varied, *odd, {}, None]


@needs_node
@pytest.mark.parametrize("models", [MODELS[::4], pytest.param(MODELS, marks=pytest.mark.slow)], ids=["some", "all"])
def test_shipped_models_decide_in_the_page_as_in_onnx_runtime(pool, models):
    rng = random.Random(1)
    engines = [LayaEngine(read_model(path)) for path in models]
    cases = [(engine.page_model, states_for(pool, path, rng)) for engine, path in zip(engines, models, strict=True)]
    choices = call_in_node("policy/laya.js", "({ makeLaya }, [model, states]) => states.map(makeLaya(model))", cases)
    assert len(MODELS) >= 15
    for engine, (_, states), chosen in zip(engines, cases, choices, strict=True):
        ours, reference = list(map(from_choice, chosen)), [engine.decide(Observation(state=each)) for each in states]
        assert [each.action for each in ours] == [each.action for each in reference], engine.model.name
        probabilities = ([each.probabilities for each in decisions] for decisions in (ours, reference))
        np.testing.assert_allclose(*probabilities, atol=1e-6, err_msg=engine.model.name)


@needs_node
def test_both_encoders_measure_any_value_alike():
    steps = ["a", "0", "length", "toString", "__proto__", 0, 1, -1, -3]
    paths = [(), ("a",), *(("a", step) for step in steps), ("a", 0, 0)]
    measures = [("number", ""), ("type", ""), ("text", "up"), ("text", ""), ("text", "toString")]
    features = [Feature(path, *measure) for path in paths for measure in measures]
    states = [None, *({"a": value} for value in ODD_VALUES)]
    encode = "({ encode }, [features, state], row = []) => (encode(features, state, row), row)"
    rows = call_in_node("policy/encoding.js", encode, [(features, state) for state in states])
    assert rows == list(map(Encoder(features).encode, states))


def ensemble_of(model):
    return {each.name: each for each in model.graph.node[-1].attribute}


@needs_node
@pytest.mark.parametrize(("second_vote", "action"), [(0, 0), (1e-9, 0), (1e-6, 1)])
def test_votes_that_float32_cannot_tell_apart_are_a_tie_that_the_first_action_wins(second_vote, action):
    model = onnx.load(shipped() / "models" / "flappy-bird" / "v2.onnx")
    votes = ensemble_of(model)["target_weights"].floats
    votes[:] = [-0.7, -0.7, *[0, second_vote] * (len(votes) // 2 - 1)]
    engine = LayaEngine(parse_model(model.SerializeToString(), "tied"))
    [choice] = call_in_node("policy/laya.js", "({ makeLaya }, model) => makeLaya(model)({})", [engine.page_model])
    assert from_choice(choice).action == engine.decide(Observation(state={})).action == action


def test_both_loops_play_alike_and_trace_the_probabilities_and_the_rules(pool):
    plan = make_plan(find_game("dino"), "laya", seconds=3, lag=Lag(45, 45))
    assert plan.in_page
    page, host = (pool.episode(Job(replace(plan, loop=loop), 7, Trace(every=1))) for loop in ("page", "host"))
    assert page.digest == host.digest
    for ours, reference in zip(page.steps, host.steps, strict=True):
        assert ours.timestep == reference.timestep
        assert ours.decision.rule is None
        assert ours.decision.probabilities == pytest.approx(reference.decision.probabilities, abs=1e-6)
    assert any(step.timestep.ruled.rule is not None for step in page.steps)


def test_a_graph_that_the_page_would_run_otherwise_is_refused():
    def add_attribute(model):
        model.graph.node[-1].attribute.append(onnx.helper.make_attribute("aggregate_function", "MAX"))

    def setting(name, value):
        def spoil(model):
            attribute = ensemble_of(model)[name]
            (attribute.ints or attribute.floats or attribute.strings)[3] = value

        return spoil

    def claim_to_aim(model):
        model.metadata_props[0].value = "2"

    settings = {
        "nodes_modes": b"BRANCH_GT",
        "nodes_nodeids": 5,
        "nodes_featureids": 999,
        "nodes_falsenodeids": 999,
        "target_ids": -1,
        "target_nodeids": 0,
        "target_weights": float("nan"),
    }
    for spoil in [add_attribute, claim_to_aim, *(setting(*each) for each in settings.items())]:
        model = onnx.load(shipped() / "models" / "dino" / "v2.onnx")
        spoil(model)
        with pytest.raises(InputError, match="is not a Laya model"):
            parse_model(model.SerializeToString(), "spoilt")
