import asyncio
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.games import HURDLES_EXTRACTOR, hurdles, policy, write_game

import ibgamer
from ibgamer.library.history import Record

SURFACE = {"play", "check", "measure", "train", "Observation", "GameUnderTest", "IbgamerError", "InputError"}
SURFACE |= {"Played", "Episode", "Checked", "Measured", "Trained"}


def jumper(seen):
    return "Jump" if seen.raw["rock"] <= 6 else None


def test_the_public_surface_is_what_the_docs_promise():
    assert set(ibgamer.__all__) == set(dir(ibgamer)) == SURFACE
    assert all(getattr(ibgamer, name).__doc__ for name in SURFACE)
    package = Path(ibgamer.__file__).parent
    assert set(re.findall(r"`(\w+)", (package.parent / "docs/api.md").read_text())) >= SURFACE
    assert (package / "py.typed").exists()


def test_importing_is_free_and_playing_loads_no_trainer():
    heavy = ("pydantic", "gymnasium", "numpy", "ibgamer.runtime")
    unused = ("ibgamer.training", "ibgamer.llm", "anthropic", "openai", "sklearn", "gymnasium")
    script = (
        f"import sys, ibgamer, ibgamer.cli; print([name for name in {heavy} if name in sys.modules]);"
        "ibgamer.play('dino', seconds=1, workers=1);"
        f"print([name for name in {unused} if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n[]\n"


def test_play_gives_what_the_command_line_gives_and_a_replay(cli):
    played = ibgamer.play("dino", seeds=[7], seconds=2, lag=45, workers=1, record="run.json")
    command = cli("play", "dino", "--seed", 7, "--seconds", 2, "--lag", 45, "--workers", 1, "--json")
    assert played.to_json()["episodes"] == command.json["episodes"]
    assert cli("replay", "run.json").status == 0


@pytest.mark.slow
def test_a_function_plays_a_game_with_no_policy_inside_a_running_loop():
    game = hurdles(seconds=2)

    async def notebook():
        return ibgamer.measure(game.file, jumper, episodes=2, against=lambda _: 0), ibgamer.check("hurdles", jumper)

    measured, checked = asyncio.run(notebook())
    assert [episode.ended for episode in measured.played.episodes] == ["time", "time"]
    assert measured.mean > measured.rival.mean == 0
    assert checked.identical


def test_a_function_sees_the_state_and_has_a_memory_for_each_episode():
    hurdles().history.save(policy(), Record(), activate=True)
    seen = []

    def engine(now):
        now.memory["count"] = now.memory.get("count", 0) + 1
        seen.append((now.seed, now.memory["count"], now.state))
        return now.actions[0]

    ibgamer.play("hurdles", engine, seeds="4-5", seconds=4 / 60)
    assert seen == [(seed, count, {"frames_to_rock": 32 - 2 * count}) for seed in (4, 5) for count in (1, 2)]


def test_a_function_aims_and_a_wrong_answer_is_named():
    page = "<script>let x = 0; addEventListener('click', (event) => (x = event.clientX));</script>"
    write_game("aim", page, score="x", actions={"wait": {}, "tap": {"click": [0.5, 0.5]}}, seconds=0.2)
    assert ibgamer.play("aim", lambda _: ("tap", 0.25, 0.5)).mean == 200
    with pytest.raises(ibgamer.InputError, match="Did you mean 'tap'"):
        ibgamer.play("aim", lambda _: "tpa")


def test_a_function_is_not_sent_to_a_cluster():
    with pytest.raises(ibgamer.InputError, match="this machine only"):
        ibgamer.measure("dino", against=jumper, cluster="127.0.0.1:1")


def test_train_reports_progress_and_can_be_interrupted():
    def interrupt(_):
        raise KeyboardInterrupt

    trained = ibgamer.train("dino", minutes=1, lag=45, workers=1, on_progress=interrupt)
    assert (trained.interrupted, trained.kept) == (True, ())
    with pytest.raises(ibgamer.InputError, match="has no policy"):
        ibgamer.train(hurdles().file, coder="search")


@pytest.mark.slow
def test_train_asks_a_coder_inside_a_running_loop():
    hurdles(seconds=3)
    rules = "rules:\n  - when: frames_to_rock <= 6\n    do: jump"
    reply = f"Jump.\n```javascript\n{HURDLES_EXTRACTOR}\n```\n```yaml\n{rules}\n```"
    Path("coder.py").write_text(f"print({reply!r})")
    stages = []

    async def notebook():
        coder = f"command:{shlex.quote(sys.executable)} coder.py"
        return ibgamer.train("hurdles", coder=coder, iterations=1, workers=1, on_progress=stages.append)

    trained = asyncio.run(notebook())
    assert trained.kept == (1,)
    assert trained.after > trained.before
    assert any("asking" in stage for stage in stages)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"secnods": 3}, "Did you mean 'seconds'"),
        ({"seconds": "long"}, "seconds='long'"),
        ({"seconds": float("nan")}, "An episode lasts"),
        ({"seeds": 7}, "seeds=7"),
        ({"seeds": [1.5]}, "whole numbers"),
        ({"seeds": range(10**12)}, "from 1 to 100,000 episodes"),
        ({"episodes": 0}, "from 1 to 100,000 episodes"),
        ({"seeds": [1], "seed": 2}, "Leave out"),
        ({"lag": -5}, "Lag is"),
        ({"engine": 3}, "An engine is"),
        ({"game": None}, "A game is"),
        ({"version": 99, "offline": True}, "no version 99"),
    ],
)
def test_bad_arguments_are_refused_in_words(arguments, complaint, monkeypatch):
    monkeypatch.setenv("IBGAMER_OFFLINE", "yes")
    with pytest.raises(ibgamer.InputError, match=complaint):
        ibgamer.play(**{"game": "dino"} | arguments)
    assert os.environ["IBGAMER_OFFLINE"] == "yes"
