import random
from pathlib import Path

import pytest
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy, write_game
from support.submitting import submit

from ibgamer.errors import PolicyError
from ibgamer.library.history import Record
from ibgamer.runtime import Lag, make_plan
from ibgamer.runtime.seeds import GATING, TUNING, parse_seeds
from ibgamer.training.comparing import block_of
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Candidate, gate
from ibgamer.training.screening import check_speed, screen

SURE, HOPELESS = (policy(rules=hurdles_rules(lead)) for lead in (6, 25))


def game_with(*policies, **definition):
    game = hurdles(**{"seconds": 4} | definition)
    return game, [game.history.save(each, Record(), activate=True) for each in policies]


def submitted(pool, game, candidate, parent=None, lag=None):
    return submit(pool, make_plan(game, "random", lag=lag), Candidate(candidate, "a test", "why"), parent, 0)


@pytest.mark.slow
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


@pytest.fixture
def played(pool, monkeypatch):
    """The policy's hash and the seed of each episode that an evaluator plays."""
    spread, asked = pool.spread, []

    def noting(work, jobs, on_done):
        asked.extend((job.plan.policy.hash, job.seed) for job in jobs if job.trace.every or not job.trace.micros)
        return spread(work, jobs, on_done)

    monkeypatch.setattr(pool, "spread", noting)
    return asked


def test_candidates_in_a_row_share_their_parents_episodes_and_are_screened_once(pool, played):
    game, (parent,) = game_with(SURE, seconds=2)
    evaluator, other = Evaluator(pool, make_plan(game, "random")), policy(rules=hurdles_rules(26))
    screen(evaluator, other)
    assert gate(evaluator, Candidate(HOPELESS, "a test"), parent).outcome == "worse"
    assert gate(evaluator, Candidate(other, "a test"), parent, [HOPELESS]).outcome == "worse"
    assert len(played) == len(set(played))
    assert sum(each == SURE.hash and seed in GATING for each, seed in played) == 8


def test_a_block_of_seeds_serves_four_candidates_and_a_retry_gets_the_same():
    policies = [policy(rules=hurdles_rules(lead)) for lead in range(9)]
    blocks = [block_of(each, policies[:index]) for index, each in enumerate(policies)]
    assert blocks == [policies[index].hash for index in (0, 0, 0, 0, 4, 4, 4, 4, 8)]
    assert [block_of(each, policies) for each in policies] == blocks


def test_an_episode_is_not_recalled_under_other_conditions(pool):
    evaluator = Evaluator(pool, make_plan(hurdles(seconds=1), "random"))
    assert [evaluator.recall(SURE, [1], lag)[0].score for lag in (None, Lag(200, 200))] == [2, 0]
    evaluator.plan = make_plan(evaluator.game, "random", seconds=2)
    assert evaluator.recall(SURE, [1])[0].game_seconds == 2


@pytest.mark.slow
def test_of_two_that_always_win_the_sooner_is_kept(pool):
    page = "<script>let won = false; addEventListener('keydown', () => won = true)</script>"
    game = write_game("button", page, won="won", perception={"read": "Math.random()"})
    extractor = "function extract(raw, _, info) { return {ms: info.nowMs - 100 * raw}; }"
    soon, late = (policy(extractor, f"rules: [{{when: ms > {ms}, do: jump}}]") for ms in (100, 300))
    verdict = submitted(pool, game, soon, game.history.save(late, Record(), activate=True))
    assert verdict.active and "wins sooner" in verdict.reason and "wins sooner" in game.history.version().record.why


@pytest.mark.slow
def test_of_two_that_always_survive_the_one_that_bears_more_lag_is_kept(pool):
    game, (parent,) = game_with(policy(rules=hurdles_rules(2)), seconds=0.6)
    verdict = gate(Evaluator(pool, make_plan(game, "random")), Candidate(SURE, "a test"), parent)
    assert verdict.active and verdict.mean == verdict.parent_mean and "50 ms of input latency" in verdict.reason


@pytest.mark.parametrize("interrupted", [0, 0.1, 0.8])
def test_the_speed_check_gives_one_answer_under_any_load(interrupted):
    rng = random.Random(1)

    def check(micros):
        def replay():
            return [spent + 8000 * (rng.random() < interrupted) for spent in micros]

        check_speed(replay(), replay)

    check([900] * 995 + [2000] * 5)
    for slow in (15, 1000):
        with pytest.raises(PolicyError, match="take 2 ms or more" if interrupted < 0.5 else "under 1 ms"):
            check([900] * (1000 - slow) + [2000] * slow)


def test_a_worse_candidate_changes_nothing(pool):
    game, (parent,) = game_with(SURE)
    verdict = submitted(pool, game, HOPELESS, parent)
    assert (verdict.outcome, verdict.pairs, game.history.numbers()) == ("worse", 8, [1])


@pytest.mark.slow
def test_a_gain_on_an_old_version_is_kept_but_the_better_one_stays_active(pool):
    game, (old, _) = game_with(HOPELESS, SURE)
    first_two_rocks = policy(
        "function extract(raw, _, info) { return {r: info.nowMs < 2000 ? raw.rock : 99}; }",
        "rules: [{when: r <= 6, do: jump}]",
    )
    verdict = submitted(pool, game, first_two_rocks, old)
    assert (verdict.version, verdict.active, game.history.active()) == (3, False, 2)


def test_a_plain_gain_is_kept_early_and_the_failures_that_it_fixed_become_regression_seeds(pool, played):
    game, (parent,) = game_with(HOPELESS)
    verdict = submitted(pool, game, SURE, parent)
    assert (verdict.active, verdict.pairs) == (True, 8)
    assert sum(seed in GATING for _, seed in played) == 2 * 8
    seeds = game.history.version(2).record.regression_seeds
    assert len(seeds) == 8 and all(seed in TUNING for seed in seeds)


@pytest.mark.slow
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


@pytest.mark.slow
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
