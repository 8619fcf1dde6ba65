import numpy as np
import pytest

from ibgamer.training.paired_test import MOST_PAIRS, compare, is_no_worse, of_scores

TRIALS = 1500

SCORES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "exponential": lambda rng, shape: rng.exponential(size=shape),
    "lognormal": lambda rng, shape: rng.lognormal(sigma=1.5, size=shape),
    "pareto": lambda rng, shape: rng.pareto(2.5, size=shape),
    "coin": lambda rng, shape: 1.0 * (rng.random(shape) < 0.5),
    "mostly passes": lambda rng, shape: 1.0 * (rng.random(shape) < 0.9),
}


def share_kept(differences):
    return np.mean([compare(lambda pairs, row=row: row[:pairs]) == "better" for row in differences.tolist()])


def equal_pairs(kind, trials=TRIALS):
    ours, theirs = SCORES[kind](np.random.default_rng(1), (2, trials, MOST_PAIRS))
    return ours - theirs


@pytest.mark.parametrize("kind", SCORES)
def test_at_most_one_in_twenty_equal_candidates_is_kept(kind):
    assert share_kept(equal_pairs(kind)) <= 0.05


@pytest.mark.parametrize("kind", ["normal", "exponential", "lognormal", "pareto"])
def test_four_in_five_that_are_better_by_half_a_deviation_are_kept(kind):
    differences = equal_pairs(kind, 500)
    assert share_kept(differences + differences.std() / 2) >= 0.8


@pytest.mark.parametrize(("ours", "theirs"), [(0.66, 0.325), (0.96, 0.725), (0.275, 0.04)])
def test_so_are_those_that_pass_more_often_by_as_much(ours, theirs):
    rng = np.random.default_rng(2)
    differences = 1.0 * (rng.random((500, MOST_PAIRS)) < ours) - (rng.random((500, MOST_PAIRS)) < theirs)
    assert differences.mean() / differences.std() == pytest.approx(0.5, abs=0.02)
    assert share_kept(differences) >= 0.8


@pytest.mark.parametrize(("gain", "finding", "pairs"), [(1, "better", 32), (0, "inconclusive", 64), (-1, "worse", 8)])
def test_a_steady_difference_is_settled_at_the_first_look_that_may(gain, finding, pairs):
    asked = []
    assert compare(lambda count: asked.append(count) or [gain] * count) == finding
    assert asked[-1] == pairs


def test_no_worse_passes_a_tie_and_fails_a_loss():
    assert is_no_worse(lambda pairs: [0] * pairs)
    assert not is_no_worse(lambda pairs: [-2, 1] * (pairs // 2))


def test_with_few_pairs_one_lost_episode_is_a_loss_and_a_clear_gain_is_still_one():
    assert is_no_worse(of_scores([9, 2, 5, 5], [5, 7, 5, 5]))
    assert not is_no_worse(of_scores([0] + [5] * 15, [5] * 16))
    assert compare(of_scores([7, 8, 9, 7], [5] * 4)) == "better"
