import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.games import write_game

from ibgamer.browser import watchdog
from ibgamer.fuzzing.inputs import IDLE, Input
from ibgamer.fuzzing.shrinking import shrink

ACTIONS = {"wait": {}, "left": {"press": ["a"]}, "right": {"press": ["d"]}, "fire": {"press": ["f"]}}


def planted(bug, **definition):
    """`bug` runs when the player fires just after moving left."""
    page = f"""<script>
      let last = "", frames = 0, running = true, points = 0;
      addEventListener("keydown", ({{ key }}) => {{
        if (last === "a" && key === "f") {{ {bug} }}
        last = key;
      }});
      requestAnimationFrame(function frame() {{
        frames++;
        if (running) requestAnimationFrame(frame);
      }});
    </script>"""
    keys = {"actions": ACTIONS, "perception": {"read": "frames"}, "score": "points", "tick": 100, "seconds": 6}
    write_game("game", page, **keys | definition)


@pytest.fixture
def fuzz(cli):
    def run(*more):
        ran = cli("fuzz", "game", "--seeds", "1-3", "--workers", 1, "--shrink", 600, "--json", *more)
        assert ran.status == 2 or "error" not in ran.json, ran.err
        return ran

    return run


def test_a_planted_error_shrinks_to_its_two_inputs_and_replays(fuzz, cli):
    planted("throw new Error(`no ammo in frame ${frames}`)")
    ran = fuzz()
    [finding] = ran.json["findings"]
    assert (ran.status, finding["kind"], finding["repeats"]) == (1, "error", True)
    assert finding["decisions"] <= 2 < finding["found_after"]
    assert (finding["file"], finding["line"]) == ("index.html", 4)
    assert Path(finding["screenshot"]).read_bytes().startswith(b"\x89PNG")
    replayed = cli("replay", finding["replay"], "--json").json
    assert replayed["identical"]
    assert replayed["page_errors"] == [finding["message"]]


@pytest.mark.slow
def test_a_planted_endless_loop_shrinks_and_replays(fuzz, cli, monkeypatch):
    planted("for (;;);")
    [finding] = fuzz("--patience", 1, "--seeds", 1).json["findings"]
    assert (finding["kind"], finding["decisions"] <= 2, finding["repeats"], finding["line"]) == (
        "freeze",
        True,
        True,
        4,
    )
    monkeypatch.setattr(watchdog, "SILENCE_LIMIT_S", 3)
    replayed = cli("replay", finding["replay"])
    assert replayed.status == 1
    assert "without returning" in replayed.err


@pytest.mark.slow
def test_a_loop_that_silently_stops_is_a_stall(fuzz, cli):
    planted("running = false", seconds=30, tick=200)
    [finding] = fuzz("--seeds", 1).json["findings"]
    assert (finding["kind"], finding["decisions"] <= 2) == ("stall", True)
    assert cli("replay", finding["replay"]).status == 0
    assert cli("retest", finding["replay"]).status == 1


def test_a_replay_of_three_keys_together_fails_until_the_bug_is_fixed(fuzz, cli):
    page = """<script>const down = new Set();
      addEventListener("keyup", ({ key }) => down.delete(key));
      addEventListener("keydown", ({ key }) => {
        down.add(key);
        if (["a", "d", "f"].every((key) => down.has(key))) BUG
      });
      function unused() { return 1; }</script>"""
    actions = {"wait": {}} | {key: {"hold": key} for key in "adf"}
    keys = {"actions": actions, "perception": {"read": "down.size"}, "tick": 100, "seconds": 6}
    write_game("game", page.replace("BUG", 'throw new Error("<\\x1b>")'), **keys)
    found = fuzz("--seeds", "2-3", "--junit", "fuzz.xml").json
    [finding] = found["findings"]
    assert json.loads(Path(finding["replay"]).read_text())["format"] == 2
    assert [(it["function"], it["line"]) for it in found["coverage"]["not_called"]] == [("unused", 7)]
    assert ElementTree.parse("fuzz.xml").find(".//failure").get("message") == "Uncaught Error: < >"
    assert cli("retest", "ibgamer-failures").status == 1
    write_game("game", page.replace("BUG", ";"), **keys)
    assert cli("retest", "ibgamer-failures", "--junit", "retest.xml").status == 0
    suite = ElementTree.parse("retest.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "0")


def test_a_missing_script_and_a_page_that_never_changes_are_findings(fuzz, cli):
    write_game("game", '<script src="main.js"></script><img src="art.png">', tick=500)
    ran = fuzz("--seeds", 1)
    assert [(it["kind"], it["message"].partition(":")[0]) for it in ran.json["findings"]] == [
        ("load", "The page could not get main.js (HTTP 404)."),
        ("stall", "The page never changed"),
    ]
    retested = cli("retest", "ibgamer-failures", "--ignore", "load", "--workers", 1, "--json").json
    assert [it["passed"] for it in retested["replays"]] == [True, False]


@pytest.mark.parametrize(("how", "kinds"), [("location.href = 'out.html'", ["leave"]), ("link.click()", [])])
def test_leaving_is_a_finding_unless_a_link_was_followed(fuzz, how, kinds):
    write_game("game", f'<a id="link" href="out.html"></a><script>setTimeout(() => {how}, 50)</script>')
    findings = fuzz("--seeds", 1, "--shrink", 0).json["findings"]
    assert [it["kind"] for it in findings if "left for http://ibgamer.localhost/out.html" in it["message"]] == kinds
    assert len(findings) == len(kinds)


def test_a_folder_with_no_replays_does_not_pass(cli):
    ran = cli("retest", ".", "--junit", "report.xml")
    assert ran.status == 2
    assert "has no replays" in ElementTree.parse("report.xml").find(".//error").text


def test_a_score_that_turns_into_nan_is_found(fuzz, cli):
    planted("points = NaN")
    [finding] = fuzz("--seeds", 1).json["findings"]
    assert "NaN" in finding["message"]
    assert "NaN" in cli("replay", finding["replay"]).err


def test_a_game_that_only_waits_for_one_key_is_sound(fuzz):
    planted("", perception={"read": "last === 'f'"}, seconds=30, tick=200)
    ran = fuzz()
    assert (ran.status, ran.json["findings"]) == (0, [])
    assert not Path("ibgamer-failures").exists()


def test_a_folder_that_cannot_be_written_is_refused_at_once(fuzz):
    planted("")
    assert fuzz("--out", "game/index.html").status == 2


def test_shrinking_keeps_the_time_that_a_fault_needs():
    def fails_by(inputs):
        return 41 if len(inputs) > 40 and "b" in inputs[40].parts else None

    noisy = tuple(Input(("abc"[index % 3], "d")) for index in range(100))
    assert shrink(noisy, fails_by, float("inf")) == (IDLE,) * 40 + (Input(("b",)),)
