from dataclasses import replace

import pytest
from support.games import hurdles, policy, write_game
from support.submitting import submit

from ibgamer.engines import Observation
from ibgamer.engines.blind import MAX_PLAYERS, blind_players
from ibgamer.library.game import Action
from ibgamer.runtime import Session, make_plan, play
from ibgamer.runtime.blind_play import QUICK, blind_play_cost, find_blind_play
from ibgamer.runtime.halving import best_of, episodes_needed
from ibgamer.runtime.seeds import TUNING
from ibgamer.training.budget import Budget
from ibgamer.training.evaluator import Evaluator
from ibgamer.training.gate import Candidate

ACTIONS = {"wait": Action(), "jump": Action(press=("Space",)), "shoot": Action(click=(0.5, 0.5), aim=True)}
# Each press is a point, unless it comes within 300 ms of the last, which ends the game.
DRUM = """<script>
  let score = 0, over = false, last = -Infinity;
  addEventListener("keydown", () => {
    over ||= performance.now() - last < 300;
    score += !over;
    last = performance.now();
  });
</script>"""


def drum():
    return write_game("drum", DRUM, score="score", over="over", seconds=2, perception={"read": "Math.random()"})


def test_blind_players_idle_hold_tap_and_keep_random_choices():
    players = {player.description: player for player in blind_players(ACTIONS, 50)}

    def decisions(description):
        return [players[description].decide(Observation(seed=1, index=index)) for index in range(400)]

    assert {each.action for each in decisions("idle")} == {0}
    assert {each.action for each in decisions("jump all the time")} == {1}
    assert [each.action for each in decisions("jump every 200 ms")] == [1, 0, 0, 0] * 100
    assert len({each.at for each in decisions("shoot every 500 ms")}) == 40 + 1
    held = decisions("a random action every 200 ms")
    assert held[::4] == held[3::4] and {each.action for each in held} == {0, 1, 2}


@pytest.mark.parametrize(
    ("actions", "tick_ms", "count"), [(1, 33, 1), (2, 33, 11), (2, 5000, 3), (256, 33, MAX_PLAYERS)]
)
def test_no_two_blind_players_are_alike_and_there_are_few(actions, tick_ms, count):
    players = blind_players({str(number): Action() for number in range(actions)}, tick_ms)
    assert len(players) == len({player.hash for player in players}) == count


@pytest.mark.parametrize("count", [1, 2, 11, MAX_PLAYERS])
def test_halving_drops_a_lucky_starter_and_gives_a_tie_to_the_earlier(count):
    plans, asked = [make_plan(hurdles(), "random", seconds=1 + index) for index in range(count)], []

    def values(jobs):
        asked.extend(jobs)
        return [3 * (job.seed == TUNING.start) if job.plan is plans[0] else 1 for job in jobs]

    assert best_of(plans, values) is plans[min(1, count - 1)]
    assert len(asked) == episodes_needed(count)
    best_of(plans, values, half=True)
    assert len(asked) == 1.5 * episodes_needed(count)


def test_blind_play_is_the_best_rhythm_on_tuning_seeds_and_the_page_plays_it(pool, monkeypatch):
    plan, seen = make_plan(drum(), "random", loop="host"), []
    with monkeypatch.context() as patched:
        patched.delattr(Session, "step")
        player = find_blind_play(pool, plan, seen.append)
    assert player.description in ("jump every 333 ms", "jump every 367 ms")
    assert len(seen) == blind_play_cost(plan) and all(episode.seed in TUNING for episode in seen)
    in_page = plan.with_policy(player)
    assert play(pool, in_page, [1]).episodes == play(pool, replace(in_page, loop="host"), [1]).episodes


@pytest.mark.parametrize(("budget", "search"), [({}, QUICK[-1]), ({"episodes": 1000}, QUICK[0])])
def test_on_a_slow_page_the_search_is_smaller_and_says_so_unless_episodes_are_counted(pool, budget, search):
    plan, stages = make_plan(drum(), "random", seconds=0.5), []
    evaluator = Evaluator(pool, plan, stages.append, Budget(**budget))
    evaluator.episode_cost = 30
    evaluator.blind_play()
    assert stages[-1] == "finding the best blind play: {0} of {0} episodes".format(blind_play_cost(plan, search))
    assert any("fewer episodes" in remark for remark in evaluator.remarks()) == (not budget)


def test_measure_shows_blind_play_far_above_random_play(cli):
    measured = cli("measure", drum().file, "--engine", "random", "--episodes", 2, "--json").json
    assert measured["blind_mean"] == 6 > 3 * measured["random_mean"] and "jump every" in measured["blind_player"]


def test_a_first_version_that_beats_only_random_play_is_not_kept(pool):
    game = drum()
    slow = policy(
        "function extract(_, __, info) { return {ms: info.nowMs % 700}; }", "rules: [{when: ms < 30, do: jump}]"
    )
    verdict = submit(pool, make_plan(game, "random"), Candidate(slow, "a test"), None, 0)
    assert (verdict.outcome, verdict.parent_mean, game.history.numbers()) == ("worse", 6, [])
    assert verdict.mean > 1.5 and "for blind play (jump every" in verdict.reason
