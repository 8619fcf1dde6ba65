import random
from pathlib import Path

import numpy as np
import pytest
from support.games import hurdles, policy

from ibgamer.briefing import audit, audit_play
from ibgamer.briefing.explanations import best_threshold
from ibgamer.library.audits import earns_mark
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game, shipped_games
from ibgamer.policy import Decision
from ibgamer.policy.weights import weights
from ibgamer.runtime import Episode, Job, Step, Timestep, Trace, make_plan


def audited(state_of, acts=lambda index: index % 50 == 0):
    steps = (Step(Timestep(at, 0, 0, state_of(at, acts(at))), Decision(int(acts(at)))) for at in range(1000))
    return audit([Episode(1, 0, "time", 1, 1000, "", steps=tuple(steps))], ["wait", "jump"])


def flags(state_of, **acts):
    return list(audited(state_of, **acts).flags)


@pytest.mark.parametrize(
    ("state_of", "path"),
    [
        (lambda _, acts: {"k": int(acts)}, "k"),
        (lambda _, acts: {"rock": {"timing": "ok" if acts else "early"}}, "rock.timing"),
        (lambda _, acts: {"now": 1} if acts else {}, "now"),
        (lambda _, acts: {"hints": [0, acts]}, "hints[1]"),
    ],
)
def test_a_renamed_verdict_is_flagged(state_of, path):
    [flag] = flags(state_of)
    assert f"`{path}` alone reproduces 1,000 of 1,000" in flag


def test_a_field_that_only_agrees_with_the_idle_action_is_not_flagged():
    assert flags(lambda at, _: {"alive": True, "phase": at % 3}) == []


def test_a_measurement_of_many_values_is_not_flagged():
    assert flags(lambda at, _: {"eta": at % 50}) == []


def test_that_there_is_something_to_aim_at_is_not_the_answer():
    states = ({"target": {"x": at} if at % 2 else None} for at in range(1000))
    decisions = (Decision(1, at=(at / 1000, 0.5)) if at % 2 else Decision(0) for at in range(1000))
    steps = tuple(Step(Timestep(0, 0, 0, state), it) for state, it in zip(states, decisions, strict=True))
    assert audit([Episode(1, 0, "time", 1, 1000, "", steps=steps)], ["wait", "tap"]).flags == ()


def test_a_few_decisions_prove_nothing():
    assert flags(lambda _, acts: {"k": acts}, acts=lambda at: at < 3) == []
    assert audit([], ["wait"]).flags == ()


def values(at, acts):
    """A value for waiting and one for jumping, of which neither alone says which is higher."""
    level = random.Random(at).uniform(0, 1000)
    return level, level + (1 if acts else -1)


@pytest.mark.parametrize(
    ("state_of", "field", "flagged", "marked"),
    [
        (lambda wait, jump: {"wait": wait, "jump": jump}, "*", True, True),
        (lambda wait, jump: {"wait": {"cost": -wait}, "jump": {"cost": -jump}}, "*.cost", True, True),
        (lambda wait, jump: {"valueWait": wait, "valueJump": jump, "valueOfTime": 5000}, "value*", True, True),
        (lambda wait, jump: {"q": [wait, jump]}, "q[*]", True, True),
        (lambda wait, jump: {"stay": {"k": wait}, "hop": {"k": jump}}, "*.k", True, False),
        (lambda wait, jump: {"wait_room_px": wait, "jump_room_px": jump}, "*_room_px", False, False),
    ],
)
def test_one_value_for_each_action_is_measured_and_judged_by_its_name(state_of, field, flagged, marked):
    found = audited(lambda at, acts: state_of(*values(at, acts)))
    assert (found.extreme.field, found.extreme.share, found.threshold.share < 0.99) == (field, 1, True)
    assert (bool(found.flags), earns_mark(found.flags)) == (flagged, marked)


@pytest.mark.parametrize(("name", "flagged", "marked"), [("urgency", 1, True), ("k", 1, False), ("eta_ms", 0, False)])
def test_a_threshold_on_one_number_is_measured_and_judged_by_its_name(name, flagged, marked):
    found = audited(lambda at, _: {name: at % 50 + at / 1000, "noise": at % 7})
    assert (found.threshold.field, found.threshold.share, found.commonest) == (name, 1, 0.98)
    assert (len(found.flags), earns_mark(found.flags)) == (flagged, marked)


def test_the_best_threshold_is_the_one_that_trying_all_finds():
    rng = np.random.default_rng(1)
    for _ in range(50):
        column, taken = np.append(rng.choice([np.nan, 0, 1, 2, 3], 20), 1), rng.integers(0, 3, 21)
        splits = ([column <= cut, column > cut, np.isnan(column)] for cut in range(4))
        right = max(sum(np.bincount(taken[side], minlength=1).max() for side in sides) for sides in splits)
        assert best_threshold({"x": column}, taken).mistakes == 21 - right


WEIGHED = """
params: {fear: {value: 2, min: 0, max: 9}, reach: {value: 6, min: 0, max: 9}, toll: {value: 1, min: 0, max: 9}}
rules: [{when: rock.gap < reach * 2, choose: {wait: -fear * 2 * rock.fear, jump: -toll}}]
"""


def test_a_weight_is_a_param_that_scales_a_field_in_a_choice():
    assert weights(policy(rules=WEIGHED).rules) == ["fear"]


@pytest.mark.parametrize(
    ("fear", "read"),
    [("params.fear", ("fear",)), ("Object.values(params)[0]", ("fear",)), ("params.reach", ())],
)
def test_an_extractor_reads_a_weight_if_changing_it_changes_the_state(pool, fear, read):
    draft = policy(
        f"const extract = (raw, _, {{ params }}) => ({{ rock: {{ gap: raw.rock, fear: {fear} }} }});", WEIGHED
    )
    plan = make_plan(hurdles(seconds=0.2), "random").with_policy(draft)
    found = audit_play(pool, plan, pool.episodes([Job(plan, 1, Trace(every=1))]))
    assert (found.weights, earns_mark(found.flags)) == (read, bool(read))


def test_a_version_that_was_never_audited_is_marked_by_its_code_wherever_its_score_is(cli):
    history = hurdles(seconds=0.2).history
    version = history.save(
        policy("const extract = (raw, _, info) => ({ a: info.params.fear });", WEIGHED), Record(), True
    )
    assert "v1 (decides in its extractor)" in cli("play", "hurdles", "--workers", 1).out
    assert "[decides in its extractor]" in cli("library", "show", "hurdles").out
    assert cli("library", "export", "hurdles", "--out", "pack").status == 0
    assert "decides_in_extractor: true" in Path("pack/pack.yaml").read_text()

    history.save_audit(version, audited(lambda at, _: {"eta_ms": at % 50}))
    shown = cli("library", "show", "hurdles", "--json")
    assert "100% follow from a threshold on `eta_ms`" in shown.err
    assert (shown.json["deciding"], shown.json["versions"][0]["audit"]["decisions"]) == ([], 1000)


def test_no_shipped_game_plays_a_version_that_is_marked():
    histories = {name: find_game(name).history for name in shipped_games()}
    assert [name for name, history in histories.items() if history.decides_in_extractor(history.version())] == []
    assert histories["tetris"].decides_in_extractor(histories["tetris"].version(2))
