import pytest
from support.games import hurdles, hurdles_rules, policy

from ibgamer.library.history import Record
from ibgamer.runtime import make_plan
from ibgamer.runtime.seeds import TUNING
from ibgamer.training import sweeping
from ibgamer.training.budget import Budget
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.options import TrainingOptions
from ibgamer.training.sweeping import sweep
from ibgamer.training.training import train


@pytest.fixture(autouse=True)
def few_episodes(monkeypatch):
    monkeypatch.setattr("ibgamer.runtime.halving._ROUNDS", [TUNING[:1]])
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)
    monkeypatch.setattr(sweeping, "_LOOKS", [(4, 1.0)])


def game_with(*leads):
    game = hurdles(seconds=0.6, over=None, perception={"read": "({rock: game.rock, noise: Math.random()})"})
    for lead in leads:
        game.history.save(policy(rules=hurdles_rules(lead)), Record(), activate=True)
    return game


def test_plain_train_ends_soon_with_evidence_where_tuning_has_nothing_to_gain(cli, monkeypatch):
    for module in ("training", "coders.search"):
        monkeypatch.setattr(f"ibgamer.training.{module}.MINUTES_WITHOUT_LLM", 1000)
    game = game_with(6)
    ran = cli("train", game.file, "--workers", 1, "--json")
    assert (ran.status, ran.json["kept"], ran.json["candidates"]) == (0, [], [])
    assert [ran.json["plateau"][key] for key in ("settings", "gain", "mean", "lost")] == [7, 0, 1, 0]
    assert "unlikely to improve v1. Of 7 other values of lead" in ran.json["ended"]
    assert all(step in ran.err for step in ("--coder anthropic", "--lag 100", "--minutes 10"))


def test_a_sweep_gives_the_tuner_a_better_start(pool):
    game = game_with(14)
    evaluator, poor = Evaluator(pool, make_plan(game)), game.history.version().policy
    assert [evaluator.play(each, [1])[0].score for each in (poor, sweep(evaluator, poor))] == [0, 1]


def test_a_sweep_that_does_not_fit_in_the_budget_claims_nothing(pool):
    game = game_with(6)
    evaluator, good = Evaluator(pool, make_plan(game), budget=Budget(episodes=100)), game.history.version().policy
    evaluator.parent_cost = 1
    assert sweep(evaluator, good) is good and evaluator.budget.spent == 0


@pytest.mark.parametrize("flags", [{"minutes": 10}, {"episodes": 10_000}, {"start": 1}])
def test_more_time_or_an_older_parent_goes_straight_to_the_search(pool, monkeypatch, flags):
    def stop(progress):
        stages.append(progress.stage)
        raise KeyboardInterrupt

    stages = []
    monkeypatch.setattr(Evaluator, "adjust_episodes", lambda *_: None)
    train(pool, game_with(5, 6), TrainingOptions(**flags), on_progress=stop)
    assert stages == ["trying the candidate"]
