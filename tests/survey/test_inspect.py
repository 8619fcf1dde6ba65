from pathlib import Path

import pytest
from PIL import Image
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy, write_game

from ibgamer.errors import InputError
from ibgamer.library.history import Record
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


def test_a_draft_is_traced_to_its_loss_and_pictured_and_nothing_is_saved(cli):
    game = hurdles()
    Path("draft.js").write_text(HURDLES_EXTRACTOR)
    Path("draft.yaml").write_text(hurdles_rules(20))
    draft = ["hurdles", "--extractor", "draft.js", "--rules", "draft.yaml", "--workers", 1, "--json"]
    [episode] = cli("play", *draft).json["episodes"]
    Image.new("RGB", (1, 1)).save("mine.png")
    assert cli("inspect", *draft, "--out", "mine.png").status == 2
    ran = cli("inspect", *draft, "--last", 3, "--eval", "game.over", "--out", "end.png")

    trace = ran.json["trace"]
    assert [row["decision"] for row in trace] == list(range(episode["decisions"]))[-3:]
    assert (trace[-1]["state"], trace[-1]["rule"], trace[-1]["action"]) == (ran.json["state"], 1, "jump")
    assert ran.err.splitlines()[0].split() == ["decision", "seconds", "score", "action", "rule", "frames_to_rock"]
    assert (ran.json["value"], ran.json["value_then"], ran.json["then"]) == (False, True, "over")
    with Image.open("end.png") as picture:
        assert (picture.format, picture.size) == ("PNG", game.definition.viewport)
    assert game.history.numbers() == []


def test_an_action_is_tried_against_idle_and_played_on(cli):
    hurdles(perception={"read": "({rock: game.rock, air: game.air})"}, seconds=0.6).history.save(
        policy(), Record(), True
    )
    ran = cli("inspect", "hurdles", "--decision", 12, "--try", "jump", "--workers", 1, "--json")
    assert ran.json["tried"]["differences"][0] == {"ms": 33, "acting": ["raw.air 6"], "idle": ["raw.air -26"]}
    assert ran.json["tried"]["differences"][2] == {"ms": 133, "acting": [], "idle": ["(the episode has ended)"]}
    assert (ran.json["tried"]["episode"]["score"], ran.json["tried"]["episode"]["ended"]) == (1, "time")


def test_any_value_of_the_page_can_be_shown(pool):
    session = pool.session(Job(make_plan(hurdles(), "random"), 1))
    looped = "(game.self = game, {game, nan: NaN, set: new Set([1n]), node: document.body, f: Math.abs, window})"
    value = session.value_of(looped)
    assert value.pop("window")["window"] == value.pop("game")["self"] == "[circular]"
    assert value == {"nan": "NaN", "set": ["1"], "node": "<body>", "f": "[function abs]"}
    with pytest.raises(InputError, match=r"--eval: .*nothing is not defined"):
        session.value_of("nothing.here")


@pytest.mark.parametrize(
    "args",
    [
        ["--at", "soon"],
        ["--at", "nan"],
        ["--at", "9"],
        ["--at", "1", "--decision", "2"],
        ["--out", "hurdles/index.html"],
        ["--out", "moment.jpg"],
        ["--try", "jumpp"],
        ["--try", "jump:99999"],
        ["--rules", "missing.yaml"],
        ["--extractor", "hurdles/index.html"],
        ["--extractor", "hurdles/index.html", "--engine", "laya"],
    ],
)
def test_a_bad_moment_or_a_file_of_the_users_is_refused(cli, args):
    hurdles()
    ran = cli("inspect", "hurdles", *args)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
