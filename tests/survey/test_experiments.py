from support.games import hurdles, hurdles_rules, policy, write_game

from ibgamer.runtime import Job, make_plan
from ibgamer.survey.effects import find_effect, find_player, foreground, try_actions
from ibgamer.survey.experiments import Experiment, Runner, idle
from ibgamer.survey.probe import Probe

# The red square rises 3 pixels a frame while Space is down. The blue one drifts whatever is pressed.
SQUARES = """<!doctype html><canvas width="100" height="100"></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  let x = 0, y = 60, up = false;
  onkeydown = (event) => (up = event.code === "Space");
  onkeyup = () => (up = false);
  requestAnimationFrame(function frame() {
    if (up && y > 12) y -= 3;
    pen.clearRect(0, 0, 100, 100);
    pen.fillStyle = "#0000ff"; pen.fillRect((x += 0.25), 80, 12, 12);
    pen.fillStyle = "#ff0000"; pen.fillRect(10, y, 8, 8);
    requestAnimationFrame(frame);
  });
</script>"""
ACTIONS = {"wait": {}, "rise": {"hold": ["Space"]}, "useless": {"hold": ["x"]}}


def squares():
    return write_game("squares", SQUARES, perception="canvas2d", actions=ACTIONS, seconds=5)


def test_the_policy_plays_wherever_an_experiment_gives_no_input(pool):
    plan = make_plan(hurdles(seconds=2), "random").with_policy(policy(rules=hurdles_rules(6)))
    runner, episode = Runner(pool, plan), pool.episode(Job(plan, 3))
    unchanged = runner.rollout(Experiment([None] * plan.decisions, 3, keep=5))
    assert (unchanged.last.ended, unchanged.last.score, len(unchanged.raws)) == ("time", episode.score, 5)
    assert runner.rollout(Experiment(idle(plan.decisions), 3, keep=0)).last.ended == "over"


def test_the_player_is_what_an_action_moves_and_a_useless_action_is_tried_again(pool):
    first, second = try_actions(Runner(pool, make_plan(squares(), "random")), 1)
    effect = find_effect(foreground(first.held["rise"]), foreground(first.baseline))
    assert (effect.step, [each.y for each in effect.path[:3]], effect.others) == (1, [60, 54, 48], [])
    assert find_player([effect]).kind == 'kind="rect" color="#ff0000"'
    assert list(second.held) == ["useless"]
    assert not second.held["useless"].differs_from(second.baseline)


def test_an_experiment_that_times_out_is_cut_short_and_has_not_left_the_page(pool):
    whole, cut = Probe(pool, squares()).run(Experiment(idle(25)), Experiment(idle(25), timeout_s=0))
    assert (len(whole.views), cut.checksums, cut.left_page) == (25, whole.checksums[:10], False)
