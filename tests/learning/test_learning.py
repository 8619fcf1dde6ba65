"""The learner, from nothing to a version."""

from dataclasses import replace

import pytest
from support.games import policy
from support.rain import RAIN, rain

from ibgamer.learning.families import propose
from ibgamer.library.registry import find_game
from ibgamer.runtime import Episode, make_plan
from ibgamer.training.budget import Budget
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Verdict
from ibgamer.training.options import TrainingOptions
from ibgamer.training.runs import TrainingRun
from ibgamer.training.training import train


@pytest.fixture
def few_episodes(monkeypatch):
    monkeypatch.setattr("ibgamer.runtime.blind_play.best_of", lambda plans, *_: plans[2])
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)
    monkeypatch.setattr("ibgamer.training.training._tuning_effort", lambda *_: (0, 0.1))
    monkeypatch.setattr("ibgamer.training.screening.LIMIT_US", 10**6)
    monkeypatch.setattr("ibgamer.training.collecting._MOST_EPISODES", 12)
    monkeypatch.setattr("ibgamer.training.coders.learn._MOST_PASSES", 1)
    monkeypatch.setattr("ibgamer.training.racing._ROUNDS", ((1, 5, 4), (2, 5, 2)))


def learn(pool, game, episodes=200):
    return train(pool, game, TrainingOptions.of(coder="learn", start="none", episodes=episodes, seed=1, iterations=1))


def test_a_small_game_is_learnt_from_nothing_and_twice_alike(pool, few_episodes):
    games = [rain("first"), rain("second")]
    trained = [learn(pool, game) for game in games]
    assert [each.kept for each in trained] == [(1,), (1,)]
    assert trained[0].after > max(8, 3 * trained[0].before)
    first, second = (game.history.version(1) for game in games)
    assert first.policy == second.policy and not games[0].history.decides_in_extractor(first)
    report = trained[0].report.read_text()
    wanted = ("The player: rect #fff ~16.", "Rewards: rect #0f0 ~16.", "Dangers: rect #f00 ~16.", "data:image/png")
    assert [each for each in wanted if each not in report] == []


def test_the_facts_are_those_of_the_candidate_when_the_winner_of_the_race_is_too_slow(pool, few_episodes, monkeypatch):
    refused = []

    def passes(_, policy):
        refused[:] = refused or [policy.extractor]
        return policy.extractor not in refused

    def numbered(known):
        return [replace(it, summary=f"Proposal {number}.") for number, it in enumerate(propose(known)[:2])]

    monkeypatch.setattr("ibgamer.training.coders.learn._passes", passes)
    monkeypatch.setattr("ibgamer.training.coders.learn.propose", numbered)
    monkeypatch.setattr("ibgamer.training.coders.learn.race", lambda _, policies, *__: [(it, 1) for it in policies])
    monkeypatch.setattr("ibgamer.training.training.gate", lambda *_: Verdict("worse", ""))
    trained = learn(pool, game := rain("second-best"))
    assert trained.rounds[0].why.startswith("Proposal 1.")
    assert TrainingRun(game, trained.report.parent).discovery.facts[-1] == "Proposal 1."


def test_it_says_which_step_failed(pool, few_episodes):
    trained = learn(pool, rain("blank", "<canvas></canvas><script>game = { score: 0, over: false }</script>"))
    assert trained.kept == () and trained.ended.startswith("The learner saw no objects in play.")


@pytest.mark.slow
def test_a_game_that_ignores_its_keys_has_no_player(pool, few_episodes):
    deaf = RAIN.replace("onkeydown = onkeyup =", "").replace("(game.over = true)", "0").replace("game.score++", "0")
    assert learn(pool, rain("deaf", deaf)).ended.startswith("The learner found no player")


@pytest.mark.slow
def test_flappy_bird_is_learnt_in_a_few_hundred_episodes(pool, cli):
    ran = cli("train", "flappy-bird", "--from", "none", "--episodes", 500, "--seed", 1, "--seconds", 30, "--json")
    assert ran.json["kept"] and ran.json["after"] > 15 > ran.json["before"]


@pytest.mark.slow
def test_a_maze_is_learnt_from_its_pixels(pool, few_episodes, monkeypatch):
    monkeypatch.setattr("ibgamer.training.collecting._MOST_EPISODES", 24)
    options = TrainingOptions.of(coder="learn", start="none", episodes=200, seed=1, iterations=1, seconds=20)
    trained = train(pool, find_game("pacman"), options)
    assert trained.rounds[0].why.startswith("It finds paths") and trained.after > max(800, 3 * trained.before)


@pytest.mark.parametrize(("speed", "seconds"), [(1000, 60), (100, 30), (1, 15)])
def test_episodes_are_cut_to_what_the_pages_speed_allows(pool, monkeypatch, speed, seconds):
    monkeypatch.setattr("ibgamer.training.evaluator._time_play", lambda *_: (1, speed))
    plan = make_plan(rain("slow"), "random", seconds=60)
    evaluator = Evaluator(pool, plan, budget=Budget(1 / pool.options.workers))
    evaluator.fit_episodes_to_budget()
    assert evaluator.plan.seconds == seconds
    assert [f"episodes of {seconds} s" in it for it in evaluator.remarks()] == [True] * (seconds < 60)


@pytest.mark.parametrize("parent", [policy(), None], ids=["by the parent", "by blind play"])
def test_episodes_that_were_cut_grow_back_when_they_are_outlasted(pool, monkeypatch, parent):
    monkeypatch.setattr(Evaluator, "blind_play", lambda _: None)
    monkeypatch.setattr("ibgamer.training.evaluator._time_play", lambda *_: (1, 1))
    monkeypatch.setattr(
        Evaluator, "recall", lambda *_, **__: [Episode(it, 9, "time", 1, 1, str(it)) for it in range(4)]
    )
    evaluator = Evaluator(pool, make_plan(rain("slow"), "random", seconds=50), budget=Budget(1))
    evaluator.fit_episodes_to_budget()
    evaluator.adjust_episodes(parent)
    assert (evaluator.plan.seconds, evaluator.remarks()[-1:]) == (50, [])


def test_a_budget_that_ends_before_a_candidate_names_the_step(pool, few_episodes):
    assert learn(pool, rain("short"), episodes=12).ended.endswith("before a first candidate, while playing at random.")
