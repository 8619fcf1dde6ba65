import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from ibgamer.cli.world_output import draw_in_text
from ibgamer.world import drawing
from ibgamer.world.actions import WorldAction
from ibgamer.world.engine import ActionChoice
from ibgamer.world.run import Limits, run_world
from ibgamer.world.settings import WorldSettings

LOG = Path("run.jsonl")


@pytest.fixture
def logged(cli):
    return cli("world", "--turns", 40, "--size", 16, "--engine", "rules", "--engine", "RANDOM", "--log", LOG, "--json")


def test_a_run_needs_no_options_and_keeps_its_log_in_the_home(cli, home):
    ran = cli("world", "--turns", 5)
    (log,) = home.glob("worlds/*.jsonl")
    assert ran.status == 0
    assert "after 5 turns" in ran.out
    assert str(log) in ran.out


def test_a_run_replays_from_its_log_even_with_a_bom_and_crlf(cli, logged):
    assert {one["engine"] for one in logged.json["inhabitants"]} == {"rules", "random"}
    LOG.write_text(LOG.read_text(), "utf-8-sig", newline="\r\n")
    assert cli("world", "--replay", LOG, "--json").json == logged.json


def test_a_replay_names_the_turn_that_was_edited(cli, logged):
    LOG.write_text(LOG.read_text().replace('"paint"', '"wait"', 1))
    ran = cli("world", "--replay", LOG)
    assert ran.status == 1
    assert "at turn 1." in ran.err


def test_a_log_that_a_crash_cut_short_replays_as_far_as_it_goes(cli, logged):
    LOG.write_bytes(LOG.read_bytes()[:-100])
    replayed = cli("world", "--replay", LOG, "--json").json
    assert (replayed["turns"], replayed["ended"]) == (39, "stopped")


def test_a_damaged_line_is_named(cli, logged):
    LOG.write_text(LOG.read_text().replace('"paint"', '"fly"', 1))
    assert "line 2 is damaged" in cli("world", "--replay", LOG).err


def test_a_log_is_never_overwritten(cli, logged):
    before = LOG.read_bytes()
    assert cli("world", "--log", LOG).status == cli("world", "--replay", LOG, "--gif", LOG).status == 2
    assert LOG.read_bytes() == before


def test_a_gif_shows_change_keeps_its_frame_limit_and_is_the_same_from_a_replay(cli, monkeypatch):
    monkeypatch.setattr(drawing, "MAX_FRAMES", 8)
    cli("world", "--turns", 50, "--log", LOG, "--gif", "films/run.GIF")
    cli("world", "--replay", LOG, "--gif", "again.gif")
    assert Path("films/run.GIF").read_bytes() == Path("again.gif").read_bytes()
    with Image.open("again.gif") as gif:
        first = gif.convert("RGB").crop((0, 0, 512, 512))
        gif.seek(gif.n_frames - 1)
        assert 4 <= gif.n_frames <= 8
        assert ImageChops.difference(first, gif.convert("RGB").crop((0, 0, 512, 512))).getbbox()


def test_a_gif_is_saved_even_if_nobody_reads_the_output(cli, monkeypatch):
    def closed(*_):
        raise BrokenPipeError

    monkeypatch.setattr("ibgamer.cli.output.Output.say", closed)
    with pytest.raises(BrokenPipeError):
        cli("world", "--turns", 1, "--gif", "run.gif")
    assert Path("run.gif").is_file()


def test_follow_tells_what_an_inhabitant_saw_and_why_it_acted(cli):
    told = cli("world", "--turns", 1, "--follow", "CELO").err
    assert "Turn 1. You are at" in told
    assert "Why: Rule 8: This cell is free" in told
    assert "Celo: painted a free cell" in told


def test_a_users_rules_drive_the_inhabitants_until_all_starve(cli):
    Path("idle.yaml").write_text("rules:\n  - do: wait\n")
    result = cli("world", "--engine", "idle.yaml", "--decay", 25, "--json").json
    assert (result["turns"], result["ended"], result["totals"]["deaths"]) == (4, "extinct", 24)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--size 7", "size"),
        ("--size 8 --population 17", "room for 16"),
        ("--population 0", "population"),
        ("--radius 17", "radius"),
        ("--history -1", "history"),
        ("--decay nan", "decay"),
        ("--temperature 3", "temperature"),
        ("--seed -1", "seed"),
        ("--interval nan", "interval"),
        ("--turns 0", "turns"),
        ("--concurrency 65", "concurrency"),
        ("--engine rulez", "Did you mean 'rules'"),
        ("--engine anthropic", "ANTHROPIC_API_KEY"),
        ("--engine world-llm", "names no provider"),
        ("--engine missing.yaml", "does not exist"),
        ("--engine flying.yaml", "fly"),
        ("--engine misspelt.yaml", "enrgy"),
        ("--engine blind.yaml", "$view"),
        ("--engine random --count 25", "--count"),
        ("--count 3", "--engine"),
        ("--model small", "--engine"),
        ("--follow nobody", "Nobody is called"),
        ("--gif film.png", ".gif"),
        ("--gif blind.yaml/film.gif", "Cannot write"),
        ("--replay missing.jsonl", "Cannot read"),
        ("--replay blind.yaml", "not a world log"),
        ("--replay blind.yaml --seed 2", "Leave out --seed"),
    ],
)
def test_bad_input_is_refused_in_a_line_or_two_before_anything_runs(cli, home, args, cause):
    Path("flying.yaml").write_text("rules:\n  - do: fly\n")
    Path("misspelt.yaml").write_text("rules:\n  - when: enrgy < 5\n    do: wait\n")
    Path("blind.yaml").write_text("kind: world-llm\nsystem: Hello\nprompt: Go\n")
    ran = cli("world", *args.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert not list(home.glob("worlds/*"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child Ctrl-C alone.")
def test_ctrl_c_during_the_interval_still_saves_the_gif_and_ends_the_log():
    args = ["world", "--watch", "--interval", "3600", "--gif", "run.gif", "--log", str(LOG), "--json"]
    # A test run in the background inherits an ignored SIGINT.
    code = "import signal as s, sys, ibgamer.cli as c; s.signal(s.SIGINT, s.default_int_handler); sys.exit(c.main())"
    with subprocess.Popen([sys.executable, "-c", code, *args], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stderr.readline().startswith(b"Turn 1: 24 alive")
        run.send_signal(signal.SIGINT)
        result = json.loads(run.communicate()[0])
    assert (run.returncode, result["turns"], result["gif"]) == (130, 1, "run.gif")
    assert json.loads(LOG.read_text().splitlines()[-1]) == {"ended": "stopped"}


def test_a_caller_gets_each_turn_as_json_and_can_bring_its_own_engine():
    class Herald:
        name = "herald"

        def most_tokens(self, view):
            return 0

        def decide(self, view, stop):
            return ActionChoice(WorldAction("say", view.persona.name), "I like my name.")

    turns, stop = [], threading.Event()

    def on_turn(turn):
        turns.append(turn)
        if turn.number == 3:
            stop.set()

    assert run_world(WorldSettings(), [Herald()], on_turn=on_turn, stop=stop).turns == 3
    picture, seen = json.loads(json.dumps([turns[0].picture(), turns[0].inspect(1)]))
    me = picture["inhabitants"][1]
    assert (picture["turn"], len(picture["owners"]), len(picture["events"])) == (1, 48, 24)
    assert f"Turn 1. You are at {me['x']},{me['y']}" in seen["saw"]
    assert (seen["why"], seen["action"]["text"], seen["engine"]) == ("I like my name.", "Celo", "herald")
    assert turns[0].inspect(99) is None


@pytest.mark.parametrize("size", [9, 48, 255])
def test_the_canvas_fits_the_terminal(size):
    turns = []
    run_world(WorldSettings(size=size, population=4), limits=Limits(1), on_turn=turns.append)
    lines = draw_in_text(turns[0].scene, 80, 22).plain.splitlines()
    assert 5 <= len(lines) <= 22
    assert len(lines[0]) <= 80
