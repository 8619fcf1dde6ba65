from dataclasses import replace

import pytest

from bench.limit import share_of
from bench.replays import count_same
from bench.scores import score_cells
from ibgamer.library.registry import find_game
from ibgamer.runtime import make_plan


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
