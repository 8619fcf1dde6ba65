from pathlib import Path

import pytest
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy, write_game

from ibgamer.library.history import Record
from ibgamer.runtime import Lag, make_plan
from ibgamer.runtime.seeds import GATING, TUNING, parse_seeds
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Candidate
from ibgamer.training.submitting import submit

SURE, HOPELESS = (policy(rules=hurdles_rules(lead)) for lead in (6, 25))


def game_with(*policies, **definition):
    game = hurdles(**{"seconds": 4} | definition)
    return game, [game.history.save(each, Record(), activate=True) for each in policies]


def submitted(pool, game, candidate, parent=None, lag=None):
    return submit(pool, make_plan(game, "random", lag=lag), Candidate(candidate, "a test", "why"), parent, 0)


def test_a_first_version_that_beats_random_play_is_saved_with_its_record(cli):
    game = hurdles(seconds=4)
    Path("e.js").write_text(f"\ufeff{HURDLES_EXTRACTOR}\r\n")
    Path("r.yaml").write_text(hurdles_rules(6))
    ran = cli("submit", "hurdles", "--extractor", "e.js", "--rules", "r.yaml", "--no-tune", "--author", "me", "--json")
    assert (ran.status, ran.json["kept"], ran.json["version"], ran.json["stripped"]) == (0, True, 1, [])
    version = game.history.version()
    assert (version.record.author, version.record.parent, version.policy.params) == ("me", None, {"lead": 6})
    assert version.record.scored.mean > version.record.scored.against
    assert all(seed in GATING for seed in parse_seeds(version.record.scored.seeds))


def test_a_worse_candidate_changes_nothing(pool):
    game, (parent,) = game_with(SURE)
    verdict = submitted(pool, game, HOPELESS, parent)
    assert (verdict.outcome, verdict.pairs, game.history.numbers()) == ("worse", 8, [1])


def test_a_gain_on_an_old_version_is_kept_but_the_better_one_stays_active(pool):
    game, (old, _) = game_with(HOPELESS, SURE)
    first_two_rocks = policy(
        "function extract(raw, _, info) { return {r: info.nowMs < 2000 ? raw.rock : 99}; }",
        "rules: [{when: r <= 6, do: jump}]",
    )
    verdict = submitted(pool, game, first_two_rocks, old)
    assert (verdict.version, verdict.active, game.history.active()) == (3, False, 2)


def test_the_failures_that_a_version_fixed_become_its_regression_seeds(pool):
    game, (parent,) = game_with(HOPELESS)
    assert submitted(pool, game, SURE, parent).active
    seeds = game.history.version(2).record.regression_seeds
    assert len(seeds) == 8 and all(seed in TUNING for seed in seeds)


def test_a_version_for_lag_must_be_no_worse_without(pool):
    game, (parent,) = game_with(SURE, seconds=3)
    verdict = submitted(pool, game, policy(rules=hurdles_rules(18)), parent, Lag(200, 200))
    assert (verdict.outcome, game.history.numbers()) == ("worse", [1])
    assert "worse without" in verdict.reason


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("throw Error('oops')", "oops"),
        ("let x = 0; for (let i = 0; i < 1e6; i++) x += Math.sin(i); return {x}", "1 ms"),
    ],
)
def test_a_candidate_that_throws_or_is_slow_is_rejected(pool, body, cause):
    game = hurdles(seconds=0.2)
    verdict = submitted(pool, game, policy(f"function extract() {{ {body}; }}"))
    assert (verdict.outcome, game.history.numbers()) == ("broken", [])
    assert cause in verdict.reason and str(TUNING.start)[:5] not in verdict.reason


def test_a_version_that_no_longer_plays_can_be_replaced(pool):
    game, (parent,) = game_with(policy("function extract(raw) { return raw.renamed.field; }"), seconds=3)
    assert submitted(pool, game, SURE, parent).active


def test_the_evaluator_lengthens_episodes_that_a_policy_outlasts(pool):
    evaluator = Evaluator(
        pool, make_plan(hurdles(seconds=2, score="game.over ? 0 : Math.round(performance.now())"), "random")
    )
    evaluator.adjust_episodes(SURE, TUNING[:3])
    assert evaluator.play(SURE, TUNING[:1])[0].game_seconds == 8
    assert evaluator.remarks() == ["It outlasts nearly every episode, so they are lengthened to 8 s."]


def test_the_evaluator_varies_the_start_of_a_game_without_randomness(pool):
    game = write_game("steady", "", perception={"read": "performance.now()"}, score="performance.now()", seconds=0.1)
    evaluator = Evaluator(pool, make_plan(game, "random"))
    idle = policy("function extract() { return {}; }")
    evaluator.adjust_episodes(idle, TUNING[:6])
    assert len(set(evaluator.practice_scores(idle))) > 1 and "Seeds make no difference" in evaluator.remarks()[0]
