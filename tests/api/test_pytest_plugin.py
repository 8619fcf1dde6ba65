import json

import pytest
from support.games import HURDLES, hurdles, write_game

from ibgamer import IbgamerError
from ibgamer.browser.finding import installed_browser

pytest_plugins = ["pytester"]

THEIR_TESTS = """
def test_steps(open_game):
    game = open_game("hurdles", seed=3)
    game.step(ticks=12)
    assert game.raw == {"rock": 6}
    game.step("jump")
    assert game.evaluate("game.air") > 0
    game.step(ticks=5)
    assert (game.score, game.ended, game.errors) == (1, None, [])
    game.record("steps.json")
    assert game.replay("steps.json").identical
    assert game.score == 1

def test_many_seeds(open_game):
    game = open_game("hurdles", seconds=2, workers=1)
    assert min(game.play(lambda seen: "jump" if seen.raw["rock"] <= 6 else "wait", seeds=range(3)).scores) > 1
    assert game.check().identical

def test_score(open_game):
    game = open_game("hurdles")
    game.step(ticks=100)
    assert game.score > 0

def test_errors(open_game):
    assert not open_game("faulty", workers=1).play("random", seeds="1-2").errors

def test_broken(open_game):
    open_game("broken", workers=1).play("random", seeds=[4])
"""


@pytest.fixture
def project(monkeypatch, request):
    monkeypatch.setenv("IBGAMER_BROWSER", str(installed_browser()))  # pytester moves HOME, where one may be.
    return request.getfixturevalue("pytester")


def test_a_developer_tests_a_game_and_failures_leave_a_picture_and_a_replay(project, cli):
    hurdles("tests/hurdles")
    write_game("faulty", HURDLES + "<script>addEventListener('keydown', () => missing())</script>")
    write_game("broken", "<script>let n = 0; addEventListener('keydown', () => (n = NaN))</script>", score="n")
    project.makepyfile(**{"tests/test_theirs": THEIR_TESTS})
    result = project.runpytest_subprocess()
    result.assert_outcomes(passed=2, failed=3)
    result.stdout.fnmatch_lines(["*- ibgamer -*", "The steps on seed 1:", "*.png", "  ibgamer replay *.json"])
    result.stdout.fnmatch_lines(["The page threw: *missing is not defined (* times)", "    at index.html:*"])

    left = {path.name.partition("-")[0]: path for path in (project.path / "ibgamer-failures").glob("*.json")}
    assert set(left) == {"test_score", "test_errors", "test_broken"}
    assert all(path.with_suffix(".png").read_bytes().startswith(b"\x89PNG") for path in left.values())
    assert json.loads(left["test_score"].read_text())["result"]["ended"] == "over"
    assert "missing is not defined" in cli("replay", left["test_errors"], "--json").json["page_errors"][0]
    assert "NaN" in cli("replay", left["test_broken"]).err


def test_a_step_fails_on_a_page_error_only_if_asked(open_game):
    write_game("faulty", "<script>\naddEventListener('keydown', () => missing())</script>")
    open_game("faulty", workers=1).step("jump")
    strict = open_game("faulty", workers=1, fail_on_error=True)
    strict.step()
    with pytest.raises(AssertionError, match=r"missing is not defined\n    at index.html:2:"):
        strict.step("jump")


def test_patience_is_the_freeze_timeout_and_a_url_replaces_the_game_s(open_game):
    write_game("sound", "")
    write_game("frozen", "<script>addEventListener('keydown', function spin() { for (;;); })</script>")
    with pytest.raises(IbgamerError, match=r"ran for 0.3 s without .*\n    at spin \(index.html:1:"):
        open_game("sound", workers=1, patience=0.3, url="frozen").step("jump")


def test_other_projects_import_next_to_nothing_of_ours(project):
    project.makepyfile("""
        import sys

        def test_modules():
            ours = {name for name in sys.modules if name.startswith(("ibgamer", "pydantic"))}
            assert ours == {"ibgamer", "ibgamer.api", "ibgamer.api.gym_hook", "ibgamer.api.pytest_plugin"}
    """)
    project.runpytest_subprocess("--disable-plugin-autoload", "-p", "ibgamer").assert_outcomes(passed=1)
