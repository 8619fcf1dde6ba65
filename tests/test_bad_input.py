"""Each mistake gets its exit status, and a line or two that name the cause."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support.games import HURDLES, hurdles, write_game

from ibgamer.errors import BrowserError
from ibgamer.runtime import Job, Options, Pool, make_plan


def refused(ran, status, *words):
    assert (ran.status, ran.out) == (status, "")
    assert len(ran.err.splitlines()) <= 2
    assert [word for word in words if word not in ran.err] == []


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("play flapy-bird", ["flapy-bird", "Did you mean 'flappy-bird'"]),
        ("plya dino", ["Did you mean 'play'"]),
        ("play missing/game.yaml", ["does not exist"]),
        ("play hurdles", ["no policy", "ibgamer train hurdles"]),
        ("play dino --engine randon", ["Did you mean 'random'"]),
        ("play dino --engine random --seeds 9-1", ["1-32"]),
        ("play dino --engine random --seeds 1-99999999999", ["100,000"]),
        ("play dino --engine random --seeds 1-3 --seed 2", ["--seeds"]),
        ("play dino --engine random --seed -1", ["whole number"]),
        ("play dino --engine random --seconds nan", ["seconds"]),
        ("play dino --engine random --tick 0", ["tick"]),
        ("play dino --engine random --lag 60-45", ["45-60"]),
        ("play dino --engine random --workers 0", ["workers"]),
        ("play dino --version 999", ["dino has no"]),
        ("play dino --speed 2", ["--speed"]),
        ("train hurdles --coder search", ["no policy", "ibgamer train hurdles --coder"]),
        ("train hurdles --coder antropic", ["Did you mean 'anthropic'"]),
        ("train hurdles --coder command:true --minutes 0", ["--minutes"]),
        ("train hurdles --resume", ["no stopped run"]),
        ("submit hurdles", ["nothing to submit"]),
        ("config --coder gpt", ["Unknown coder"]),
    ],
)
def test_a_wrong_name_or_flag(cli, args, words):
    hurdles()
    refused(cli(*args.split()), 2, *words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("secnods: 3", ["secnods", "Did you mean 'seconds'"]),
        ("tick: soon", ["tick", "'soon'"]),
        ("start: [{press: Spcae}]", ["start[0].press", "Did you mean 'Space'"]),
    ],
)
def test_a_wrong_key_or_value_names_its_file(cli, line, words):
    file = hurdles().file
    file.write_text(f"{file.read_text()}{line}\n")
    refused(cli("play", "hurdles", "--engine", "random"), 2, str(file), *words)


@pytest.mark.parametrize("command", ["play", "measure", "brief"])
def test_a_page_in_place_of_a_game_names_the_command_that_adds_it(cli, command):
    Path("My Game.XHTML").write_text(HURDLES)
    refused(cli(command, "My Game.XHTML"), 2, "is a page", "ibgamer add 'My Game.XHTML'")


def test_a_rule_that_names_an_unknown_action(cli):
    hurdles()
    Path("r.yaml").write_text("rules: [{do: jumpp}]")
    Path("e.js").write_text("function extract() { return {}; }")
    refused(cli("submit", "hurdles", "--rules", "r.yaml", "--extractor", "e.js"), 2, "r.yaml", "Did you mean 'jump'")


@pytest.mark.parametrize(
    ("key", "source", "cause"),
    [
        ("score", "game.scoer", "undefined"),
        ("score", "NaN", "not a number"),
        ("score", "[2]", "an array"),
        ("score", "1.7e308", "logarithm"),
        ("score", "-(10n ** 400n)", "logarithm"),
        ("over", "gone.over", "not defined"),
    ],
)
def test_a_broken_expression_is_never_a_silent_zero(cli, key, source, cause):
    hurdles(**{key: source})
    refused(cli("play", "hurdles", "--engine", "random"), 2, "game.yaml", f"{key}:", cause)


def test_a_bigint_is_a_score(cli):
    hurdles(score="2n", seconds=0.2)
    assert cli("play", "hurdles", "--engine", "random", "--json").json["mean"] == 2


@pytest.mark.slow
def test_the_largest_scores_are_measured(cli):
    write_game("huge", "<script>sign = Math.random() < 0.5 ? -1 : 1</script>", score="sign * 1e300", seconds=0.1)
    ran = cli("measure", "huge", "--engine", "random", "--against", "random", "--episodes", 7, "--workers", 1, "--json")
    assert {episode["score"] for episode in ran.json["episodes"]} == {1e300, -1e300}
    assert -1e301 < ran.json["ci95"][0] < ran.json["mean"] < ran.json["ci95"][1] < 1e301
    assert max(map(len, ran.err.splitlines())) < 200


def test_a_page_that_will_not_load(cli):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/"
        write_game("down", "", url=url)
        refused(cli("play", "down", "--engine", "random"), 1, url)


def test_a_browser_that_is_no_program(cli, monkeypatch):
    monkeypatch.setenv("IBGAMER_BROWSER", "no-such-browser")
    refused(cli("play", "dino", "--engine", "random"), 1, "IBGAMER_BROWSER")


def test_a_killed_browser_is_an_error_and_the_pool_recovers():
    job, before = Job(make_plan(hurdles(), "random"), 1), set(psutil.Process().children())
    with Pool(Options(offline=True)) as pool:
        session = pool.session(job)
        (browser,) = set(psutil.Process().children()) - before
        for process in [browser, *browser.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with pytest.raises(BrowserError, match="killed"):
            session.run()
        assert pool.session(job).run().ended


def test_no_browser_outlives_a_killed_command():
    write_game("endless", HURDLES, seconds=3000)
    words = [sys.executable, "-m", "ibgamer", "play", "endless", "--engine", "random", "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as command:
        command.stderr.readline()
        browsers = psutil.Process(command.pid).children(recursive=True)
        command.kill()

    def living():
        return [
            each for each in psutil.process_iter(["status"]) if each in browsers and each.info["status"] != "zombie"
        ]

    patience = time.monotonic() + 60
    while living() and time.monotonic() < patience:
        time.sleep(0.1)
    assert browsers and not living()
