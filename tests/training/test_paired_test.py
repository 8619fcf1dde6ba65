import numpy as np
import pytest

from ibgamer.training.comparing import TIE_BREAK_RATE
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.paired_test import FALSE_KEEP_RATE, MOST_PAIRS, compare, is_no_worse, of_scores

TRIALS = 1000

SCORES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "exponential": lambda rng, shape: rng.exponential(size=shape),
    "lognormal": lambda rng, shape: rng.lognormal(sigma=1.5, size=shape),
    "pareto": lambda rng, shape: rng.pareto(2.5, size=shape),
    "mostly zero": lambda rng, shape: rng.exponential(size=shape) * (rng.random(shape) < 0.2),
    "small counts": lambda rng, shape: 1.0 * rng.poisson(1, shape),
    "coin": lambda rng, shape: 1.0 * (rng.random(shape) < 0.5),
    "mostly passes": lambda rng, shape: 1.0 * (rng.random(shape) < 0.9),
}
# Equal means from unlike scores, ours and theirs, give skewed differences.
UNLIKE = {
    "steady against exponential": lambda rng, shape: (np.ones(shape), rng.exponential(size=shape)),
    "exponential against steady": lambda rng, shape: (rng.exponential(size=shape), np.ones(shape)),
    "all or nothing": lambda rng, shape: (2.0 * (rng.random(shape) < 0.5), np.ones(shape)),
    "fails one in four": lambda rng, shape: (4.0 * (rng.random(shape) < 0.75), np.full(shape, 3.0)),
    "a rival's one in four": lambda rng, shape: (np.ones(shape), 4.0 * (rng.random(shape) < 0.25)),
}


def judged(ours, theirs, rate=FALSE_KEEP_RATE):
    """The finding and the pairs that it took. The last of `theirs` stand for the rival's practice episodes."""
    asked, differences = [], of_scores(ours, theirs)

    def worst_loss():
        seen = theirs[: asked[-1]] + theirs[-len(PRACTICE) :]
        return max(seen) - min(0, *seen, *ours[: asked[-1]])

    return compare(lambda pairs: asked.append(pairs) or differences(pairs), worst_loss, rate), asked[-1]


def share_kept(ours, theirs, rate=FALSE_KEEP_RATE, within=MOST_PAIRS):
    findings = [judged(*pair, rate) for pair in zip(ours.tolist(), theirs.tolist(), strict=True)]
    return np.mean([finding == "better" and pairs <= within for finding, pairs in findings])


def equal_pairs(kind, trials=TRIALS):
    rng, shape = np.random.default_rng(1), (trials, MOST_PAIRS + len(PRACTICE))
    return UNLIKE[kind](rng, shape) if kind in UNLIKE else SCORES[kind](rng, (2, *shape))


@pytest.mark.parametrize("kind", [*SCORES, *UNLIKE])
def test_at_most_one_in_twenty_equal_candidates_is_kept(kind):
    assert share_kept(*equal_pairs(kind)) <= FALSE_KEEP_RATE == 0.05


def test_two_tie_breaks_in_a_row_keep_no_more():
    assert sum(share_kept(*equal_pairs(kind), TIE_BREAK_RATE) for kind in ("normal", "coin")) <= FALSE_KEEP_RATE


@pytest.mark.parametrize("kind", ["normal", "exponential", "lognormal", "pareto"])
def test_nineteen_in_twenty_that_are_better_by_half_a_deviation_are_kept(kind):
    ours, theirs = equal_pairs(kind, 300)
    assert share_kept(ours + (ours - theirs).std() / 2, theirs) >= 0.95


@pytest.mark.parametrize(("ours", "theirs"), [(0.66, 0.325), (0.96, 0.725), (0.275, 0.04)])
def test_so_are_those_that_pass_more_often_by_as_much(ours, theirs):
    rng = np.random.default_rng(2)
    ours, theirs = (1.0 * (rng.random((300, MOST_PAIRS)) < chance) for chance in (ours, theirs))
    assert (ours - theirs).mean() / (ours - theirs).std() == pytest.approx(0.5, abs=0.03)
    assert share_kept(ours, theirs) >= 0.95


def test_nine_in_ten_that_outlast_a_rival_that_dies_early_are_kept_within_16_pairs():
    theirs = np.minimum(equal_pairs("exponential", 300)[1], 5)
    assert share_kept(np.full(theirs.shape, 5.0), theirs, within=16) >= 0.9


@pytest.mark.parametrize(
    ("ours", "finding", "pairs"),
    [
        ([30, 31], "better", 8),
        ([30, 30], "better", 16),
        ([15, 16], "better", 16),
        ([11, 11.1], "better", 32),
        ([10, 10], "inconclusive", 64),
        ([9, 9], "worse", 8),
    ],
)
def test_a_steady_gain_is_kept_the_sooner_the_less_an_unseen_loss_could_cancel_it(ours, finding, pairs):
    assert judged(ours * 64, [10] * 128) == (finding, pairs)


def test_no_worse_takes_32_pairs_however_well_the_first_go():
    assert not is_no_worse(of_scores([9, 8] * 8 + [0] * 48, [5] * 64))


def test_no_worse_passes_a_tie_and_fails_a_loss():
    assert is_no_worse(lambda pairs: [0] * pairs)
    assert not is_no_worse(lambda pairs: [-2, 1] * (pairs // 2))


def test_with_few_pairs_one_lost_episode_is_a_loss_and_a_clear_gain_is_still_one():
    assert is_no_worse(of_scores([9, 2, 5, 5], [5, 7, 5, 5]))
    assert not is_no_worse(of_scores([0] + [5] * 15, [5] * 16))
    assert compare(of_scores([7, 8, 9, 7], [5] * 4)) == "better"
