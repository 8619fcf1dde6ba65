from pathlib import Path

import pytest
from support.games import write_game

from ibgamer.browser import watchdog
from ibgamer.fuzzing.shrinking import IDLE, shrink
from ibgamer.policy import Decision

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
    return lambda *more: cli("fuzz", "game", "--seeds", "1-3", "--workers", 1, "--json", *more)


def test_a_planted_error_shrinks_to_its_two_inputs_and_replays(fuzz, cli):
    planted("throw new Error(`no ammo in frame ${frames}`)")
    ran = fuzz()
    [finding] = ran.json["findings"]
    assert (ran.status, finding["kind"], finding["decisions"], finding["repeats"]) == (1, "error", 2, True)
    assert finding["found_after"] > 2
    assert Path(finding["screenshot"]).read_bytes().startswith(b"\x89PNG")
    replayed = cli("replay", finding["replay"], "--json").json
    assert replayed["identical"]
    assert replayed["page_errors"] == [finding["message"]]


def test_a_planted_endless_loop_shrinks_and_replays(fuzz, cli, monkeypatch):
    planted("for (;;);")
    [finding] = fuzz("--patience", 1, "--seeds", 1, "--shrink", 600).json["findings"]
    assert (finding["kind"], finding["decisions"], finding["repeats"]) == ("freeze", 2, True)
    monkeypatch.setattr(watchdog, "SILENCE_LIMIT_S", 3)
    replayed = cli("replay", finding["replay"])
    assert replayed.status == 1
    assert "without returning" in replayed.err


def test_a_loop_that_silently_stops_is_a_stall(fuzz, cli):
    planted("running = false", seconds=30, tick=200)
    [finding] = fuzz("--seeds", 1).json["findings"]
    assert (finding["kind"], finding["decisions"]) == ("stall", 2)
    assert cli("replay", finding["replay"]).status == 0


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
        return 41 if len(inputs) > 40 and inputs[40].action == 2 else None

    noisy = [Decision(1 + index % 3) for index in range(100)]
    assert shrink(noisy, fails_by, float("inf")) == (IDLE,) * 40 + (Decision(2),)
