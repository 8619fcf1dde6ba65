"""The student and its ONNX form, without a browser."""

import random

import pytest
from support.games import policy

from ibgamer.distilling.exporting import export
from ibgamer.distilling.student import Student
from ibgamer.engines import Observation
from ibgamer.engines.laya import LayaEngine
from ibgamer.engines.laya.model_file import parse_model
from ibgamer.policy import to_python
from ibgamer.training.budget import Budget

ACTIONS = ["wait", "left", "right", "unused"]


def some_state(rng):
    def way():
        return None if rng.random() < 0.2 else {"food": rng.randint(0, 9), "danger": rng.randint(0, 4)}

    return {
        "gap": rng.uniform(0, 500),
        "speed": rng.uniform(5, 15),
        "kind": rng.choice(["bird", "cactus", "höhle", None]),
        "rocks": [{"x": rng.uniform(0, 100)} for _ in range(rng.randrange(4))],
        "tags": rng.sample(["wet", "dark", "cold"], rng.randrange(3)),
        "ways": {"left": way(), "right": way()},
    }


def taught(rules):
    decide, rng = to_python(policy(rules=rules).rules, ACTIONS), random.Random(1)
    student = Student(lambda state: decide(state).action)
    student.fit([some_state(rng) for _ in range(1000)], Budget())
    return LayaEngine(parse_model(export(student, ACTIONS, "hash"), "model")), decide


@pytest.mark.parametrize(
    "rules",
    [
        "rules: [{when: gap - 17.3 * speed < 41.7 and kind == 'höhle', do: left}, {when: kind is None, do: right}]",
        "rules: [{when: \"len(rocks) > 1 and rocks[1].x < 30.5 and 'wet' in tags\", do: left}]",
        "rules: [{choose: {left: ways.left.food - 3 * ways.left.danger,"
        " right: ways.right.food - 3 * ways.right.danger}}]",
    ],
    ids=["sums, categories and nulls", "lists", "scores with ties"],
)
@pytest.mark.slow
def test_linear_rules_are_learnt_exactly(rules):
    engine, decide = taught(rules)
    rng = random.Random(2)
    states = [some_state(rng) for _ in range(3000)]
    assert [engine.decide(Observation(state=state)).action for state in states] == [
        decide(state).action for state in states
    ]


def test_a_model_reads_only_what_matters_and_takes_any_state():
    engine, _ = taught("rules: [{when: gap < 100 and kind != 'bird', do: left}]")
    assert {feature.path for feature in engine.model.schema.features} == {("gap",), ("kind",)}
    assert engine.decide(Observation(state={"gap": 99.9999, "kind": "never seen", "new": [1]})).action == 1
    assert engine.decide(Observation(state={"gap": 100.0001, "kind": "cactus"})).action == 0
    for state in [{}, None, {"gap": "far", "kind": {"a": 1}}, {"gap": 1e308, "kind": [[]]}]:
        decision = engine.decide(Observation(state=state))
        assert sum(decision.probabilities) == pytest.approx(1, abs=1e-5)
        assert decision.probabilities[ACTIONS.index("unused")] < 1e-9


def test_rules_that_always_do_one_thing_give_a_model():
    engine, _ = taught("rules: [{do: right}]")
    assert engine.decide(Observation(state={"gap": 1})).action == 2


def test_scores_that_bend_are_learnt_from_a_few_pieces():
    worth = "2.3 * min(ways.X.food, 6) - max(ways.X.danger, 2) + min(gap, 100 * speed / 7) * Y"
    left, right = worth.replace("X", "left").replace("Y", "0.01"), worth.replace("X", "right").replace("Y", "0")
    decide, rng = (
        to_python(policy(rules=f"rules: [{{choose: {{left: '{left}', right: '{right}'}}}}]").rules, ACTIONS),
        random.Random(1),
    )
    student = Student(lambda state: decide(state).action)
    for _ in range(2):
        student.fit([some_state(rng) for _ in range(500)], Budget(0))
    assert student.trees[1, 2].curves
    engine = LayaEngine(parse_model(export(student, ACTIONS, "hash"), "model"))
    states = [some_state(rng) for _ in range(1000)]
    assert sum(engine.decide(Observation(state=state)).action != decide(state).action for state in states) <= 10
