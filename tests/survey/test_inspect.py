import pytest
from support.games import hurdles, hurdles_rules, policy, write_game

from ibgamer.runtime import Job, Trace, make_plan
from ibgamer.survey.inspecting import inspect


def test_a_moment_is_the_one_that_play_has_with_its_rule(pool):
    plan = make_plan(hurdles(seconds=2), "random").with_policy(policy(rules=hurdles_rules(6)))
    [episode] = pool.episodes([Job(plan, 3, Trace(every=1))])
    jump = next(step.timestep for step in episode.steps if step.decision.action)
    found = inspect(pool, plan, 3, jump.index).to_json()
    assert (found["action"], found["rule"]["when"], found["then"]) == ("jump", "frames_to_rock <= lead", None)
    assert (found["state"], found["raw"]) == (jump.state, {"rock": jump.state["frames_to_rock"]})


def test_a_moment_past_the_end_is_the_last_decision(pool):
    plan = make_plan(hurdles(), "random").with_policy(policy())
    found = inspect(pool, plan, 1, 200).to_json()
    assert (found["decision"], found["then"], found["rule"]) == (14, "over", None)


def test_the_page_shows_the_games_text_as_text(cli, tmp_path):
    write_game("words", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>", perception="dom")
    ran = cli("inspect", "words", "--at", "0.5", "--out", "moment.html", "--workers", 1, "--json")
    assert (ran.json["game_seconds"], len(ran.json["boxes"])) == (0.5, 1)
    html = (tmp_path / "moment.html").read_text("utf-8")
    assert "&lt;script&gt;alert" in html
    assert "<script" not in html


@pytest.mark.parametrize(
    "args",
    [
        ["--at", "soon"],
        ["--at", "nan"],
        ["--at", "9"],
        ["--at", "1", "--decision", "2"],
        ["--out", "hurdles/index.html"],
    ],
)
def test_a_bad_moment_or_a_file_of_the_users_is_refused(cli, args):
    hurdles()
    ran = cli("inspect", "hurdles", *args)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
