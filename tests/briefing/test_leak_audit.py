import pytest

from ibgamer.briefing import audit
from ibgamer.policy import Decision
from ibgamer.runtime import Episode, Step, Timestep


def flags(state_of, acts=lambda index: index % 50 == 0):
    steps = (Step(Timestep(at, 0, 0, state_of(at, acts(at))), Decision(int(acts(at)))) for at in range(1000))
    return audit([Episode(1, 0, "time", 1, 1000, "", steps=tuple(steps))], ["wait", "jump"])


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


def test_a_few_decisions_prove_nothing():
    assert flags(lambda _, acts: {"k": acts}, acts=lambda at: at < 3) == []
    assert audit([], ["wait"]) == []
