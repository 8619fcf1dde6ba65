from dataclasses import replace

import pytest

from bench.learning import Trial, print_corpus, print_shipped
from bench.limit import share_of
from bench.replays import count_same
from bench.scores import score_cells
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.registry import find_game
from ibgamer.runtime import Options, make_plan

VERSIONS = [{"version": number, "mean": 70 if number == 99 else 110} for number in (1, 2, 3, 99)]
SHOWN = {"scoreboard": {"versions": VERSIONS, "blind": {"mean": 10}}}


@pytest.mark.slow
def test_a_row_of_scores_has_the_figures_that_measure_gives(cli, pool):
    _, rules, _, alive, _, random, late, laya, _ = score_cells(pool, make_plan(find_game("dino"), seconds=5), [1, 2])

    def measured(*options):
        return cli("measure", "dino", "--seconds", 5, "--episodes", 2, "--json", *options).json

    prompt = measured("--engine", "laya", "--against", "rules")
    expected = [prompt["against"]["mean"], prompt["random_mean"], measured("--lag", 45)["mean"], prompt["mean"]]
    assert [float(cell.split()[0]) for cell in (rules, random, late, laya)] == pytest.approx(expected, abs=0.05)
    assert alive == "2"


def test_episodes_are_compared_between_a_new_browser_and_a_used_one(pool):
    assert count_same(make_plan(find_game("dino"), seconds=1), 2, replace(pool.options, workers=1), last=4) == 2


def test_the_limit_counts_the_games_code_and_its_calls_to_the_browser_but_not_our_wrappers():
    def node(number, url, line, hits, *children):
        return {"id": number, "callFrame": {"url": url, "lineNumber": line}, "hitCount": hits, "children": children}

    root, ours, game = node(1, "", -1, 1, 2), node(2, "", 5, 2, 3), node(3, "http://a/game.js", 0, 4, 4, 5)
    browser, wrapper, wrapped = node(4, "", -1, 8), node(5, "", 9, 16, 6), node(6, "", -1, 32)
    assert share_of([root, ours, game, browser, wrapper, wrapped]) == 12 / 63


def test_the_table_of_learning_counts_failures_and_goes_on_from_its_results(monkeypatch, capsys, tmp_path):
    def run(_, home, command, game, *flags):
        asked.append(game)
        if command != "train":
            return SHOWN
        if game == "tetris":
            raise IbgamerError("The page | froze.\nIn main.js.")
        return {"game": game, "kept": [99] if game == "dino" else [], "ended": "No player was found."}

    asked, trial = [], Trial(1, Options(), tmp_path)
    monkeypatch.setattr(Trial, "_run", run)
    print_shipped(["dino"], trial)
    asked.clear()
    print_shipped(["dino", "pacman", "tetris"], trial)
    assert capsys.readouterr().out.splitlines()[-6:-1] == [
        "| dino | 10 | 70 | 110 | 60% |  |",
        "| pacman | 10 | - | 110 | 0% | No player was found. |",
        "| tetris | 10 | - | 110 | 0% | The page \\| froze. |",
        "",
        "Median share: 0%, with a failure as 0%. Above blind play: 1 of 3.",
    ]
    assert "dino" not in asked
    with pytest.raises(InputError, match="other --minutes"):
        print_shipped(["dino"], replace(trial, minutes=2))
    with pytest.raises(InputError, match=r"has no index\.html"):
        print_corpus(tmp_path, ["absent"], trial)


def test_ppo_gets_the_learnt_versions_features_and_a_game_with_none_is_no_win(monkeypatch, capsys):
    def json_of(_, home, name, *arguments):
        if name == "PPO":
            return {"mean": 50 if arguments[2:4] == ("--version", 99) else None}
        if name == "train":
            return {"game": arguments[3], "kept": [99] * ("pacman" not in arguments), "ended": ""}
        return SHOWN

    monkeypatch.setattr(Trial, "_json_of", json_of)
    print_shipped(["flappy-bird", "dino", "pacman"], Trial(1, Options(), ppo=True))
    lines = capsys.readouterr().out.splitlines()
    assert lines[-4:] == ["| flappy-bird | 70 | 50 |", "| pacman | - | - |", "", "Ahead of PPO: 1 of 2."]
