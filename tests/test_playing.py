from dataclasses import replace

import pytest
from support.games import hurdles, hurdles_rules, policy, write_game

from ibgamer.policy import Decision
from ibgamer.runtime import Job, Lag, Trace, check, make_plan, measure, play

KEY_LOG = """<script>
  const log = [];
  for (const kind of ["keydown", "keyup"]) addEventListener(kind, (e) => log.push([kind, e.code, performance.now()]));
</script>"""


def plan_for(game, extractor=None, rules="rules: []", **choices):
    chosen = policy(extractor, rules) if extractor else policy(rules=rules)
    return make_plan(game, "random", **choices).with_policy(chosen)


def digests(played):
    return [episode.digest for episode in played.episodes]


def test_good_rules_outlast_the_episode_and_random_play_does_not(pool):
    measured = measure(pool, plan_for(hurdles(), rules=hurdles_rules(6)), [1, 2, 3, 4])
    assert {episode.ended for episode in measured.played.episodes} == {"time"}
    assert {episode.ended for episode in measured.random.episodes} == {"over"}
    assert measured.played.episodes[0].decisions == 240
    assert measured.ci95[0] < measured.played.mean < measured.ci95[1]


def test_a_seed_gives_the_same_episode_wherever_it_stands_in_a_run(pool):
    first, other, again = digests(play(pool, plan_for(hurdles(), rules=hurdles_rules(6)), [7, 9, 7]))
    assert first == again != other


@pytest.mark.parametrize("lag", [Lag(), Lag(20, 60)])
def test_the_two_loops_give_equal_digests(pool, lag):
    ruled = plan_for(hurdles(), rules=hurdles_rules(8), lag=lag, seconds=3)
    for plan in (ruled, ruled.with_policy(None)):
        assert digests(play(pool, plan, [1, 2])) == digests(play(pool, replace(plan, loop="host"), [1, 2]))


def test_lag_lands_inputs_late_and_in_order(pool):
    actions = {"wait": {}, "a": {"hold": ["a"]}, "b": {"hold": ["b"]}}
    game = write_game("keys", KEY_LOG, perception={"read": "log"}, actions=actions)

    def heard(lag):
        session = pool.session(Job(make_plan(game, "random", lag=Lag(lag, lag)), 1), raws=True)
        for action in (1, 1, 2, 0, 0, 0, 0):
            session.step(Decision(action))
        return session.timestep.raw.value

    prompt, late = heard(0), heard(45)
    assert [event[:2] for event in late] == [
        ["keydown", "KeyA"],
        ["keyup", "KeyA"],
        ["keydown", "KeyB"],
        ["keyup", "KeyB"],
    ]
    assert [b[2] - a[2] for a, b in zip(prompt, late, strict=True)] == pytest.approx([45] * 4, abs=0.11)


def test_a_lag_range_is_drawn_once_for_each_seed():
    drawn = [Lag(45, 60).ms(seed) for seed in range(200)]
    assert 45 <= min(drawn) < 46 and 59 < max(drawn) <= 60
    assert drawn == [Lag(45, 60).ms(seed) for seed in range(200)]


def test_the_extractor_is_told_of_time_params_and_inputs(pool):
    extractor = """function extract(raw, memory, info) {
      memory.calls = (memory.calls ?? 0) + 1;
      const { nowMs, tickMs, lagMs, params, pending } = info;
      return { calls: memory.calls, nowMs, tickMs, lagMs, params, lastAction: info.action, pending: pending.length };
    }"""
    rules = "params: {k: {value: 2, min: 0, max: 3}}\nrules: [{do: jump}]"
    plan = plan_for(hurdles(), extractor, rules, tick=50, lag=Lag(70, 70))
    assert pool.session(Job(plan, 1)).run(2).state == {
        **{"calls": 3, "nowMs": pytest.approx(100), "tickMs": pytest.approx(50), "lagMs": 70},
        **{"params": {"k": 2}, "lastAction": "jump", "pending": 1},
    }


def test_the_guard_strips_advice_before_the_rules_see_it(pool):
    extractor = "function extract(raw) { return { should_jump: raw.rock < 7, plan: 'jump' }; }"
    played = play(pool, plan_for(hurdles(), extractor, "rules: [{when: should_jump, do: jump}]"), [1])
    assert (played.stripped, played.mean) == (["plan", "should_jump"], 0)


def test_a_forced_decision_overrules_the_rules(pool):
    plan = plan_for(hurdles(), rules=hurdles_rules(6))
    (episode,) = pool.episodes([Job(plan, 1, Trace(every=1, last=2), dict.fromkeys(range(20), Decision(0)))])
    assert (episode.ended, episode.score, len(episode.steps)) == ("over", 0, 2)
    assert (episode.steps[-1].timestep.ruled.action, episode.steps[-1].decision.action) == (1, 0)


def test_the_start_is_varied_where_seeds_make_no_difference(pool):
    game = write_game("steady", "", perception={"read": "performance.now()"}, score="performance.now()", seconds=0.1)
    measured = measure(pool, plan_for(game, "function extract() { return {}; }"), range(1, 9))
    assert measured.played.staggered and len(set(measured.played.scores)) > 3


def test_check_passes_a_repeatable_game(pool):
    checked = check(pool, plan_for(hurdles(), rules=hurdles_rules(6)), [3])
    assert (checked.identical, checked.frames) == (True, 480)
