from support.games import hurdles, hurdles_rules, policy, write_game

from ibgamer.runtime import Job, make_plan
from ibgamer.survey.experiments import Experiment, Runner, idle
from ibgamer.survey.probe import Probe
from ibgamer.survey.surveying import survey_game

# The red square rises 3 pixels a frame while Space is down, and else sinks. The blue one drifts whatever is pressed.
SQUARES = """<!doctype html><canvas width="100" height="100"></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  let x = 0, y = 60, up = false;
  onkeydown = (event) => (up = event.code === "Space");
  onkeyup = () => (up = false);
  requestAnimationFrame(function frame() {
    y = up ? Math.max(12, y - 3) : Math.min(60, y + 1);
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
    plan = make_plan(squares(), "random")
    survey = survey_game(Runner(pool, plan), [pool.episode(Job(plan, 1))])
    first, *later = survey.actions
    assert survey.known.seen.name(survey.known.avatar.path.player.kind) == "rect #f00 ~8"
    assert first.held["rise"].differs_from(first.baseline)
    assert [list(each.held) for each in later] == [["useless"]] * 2
    assert not any(each.held["useless"].differs_from(each.baseline) for each in survey.actions)


def test_an_experiment_that_times_out_is_cut_short_and_has_not_left_the_page(pool):
    whole, cut = Probe(pool, squares()).run(Experiment(idle(25)), Experiment(idle(25), timeout_s=0))
    assert (len(whole.views), cut.checksums, cut.left_page) == (25, whole.checksums[:10], False)
