"""What commands say of a page that is broken."""

from dataclasses import replace

import pytest
from support.games import write_game
from support.sites import serving

from ibgamer.browser.failed_loads import why_failed
from ibgamer.browser.response import Refusal, Response
from ibgamer.errors import FreezeError
from ibgamer.runtime import Job, make_plan


@pytest.mark.parametrize("command", ["play", "check"])
def test_a_script_and_an_image_that_fail_to_load_are_named_and_so_is_a_still_page(cli, command):
    write_game("game", '<img src="art/my ship.png"><script src="main.js?v=2"></script>')
    ran = cli(command, "game", "--engine", "random", "--workers", 1, "--json")
    assert "game could not get main.js (HTTP 404), art/my ship.png (HTTP 404)." in ran.err
    assert "The page never changed" in ran.err
    assert ran.json["never_changed"]
    assert ran.json["failed_loads"] == [
        {"file": "art/my ship.png", "kind": "image", "why": "HTTP 404"},
        {"file": "main.js", "kind": "script", "why": "HTTP 404"},
    ]


def test_a_dev_server_s_index_page_is_no_script_and_a_tracker_is_no_loss():
    page = Response(200, {}, b"\n<!DOCTYPE html><title>")
    assert why_failed(page, "Script") == "the server sent an HTML page instead"
    assert why_failed(page, "Document") is why_failed(Refusal("not sent", withheld=True), "Script") is None


@pytest.mark.parametrize(("over", "left_for"), [("false", "http://ibgamer.localhost/index.html"), ("done", None)])
def test_a_page_that_reloads_has_left_unless_its_game_was_over(pool, over, left_for):
    page = "<script>let done = false; setTimeout(() => { done = true; location.reload(); }, 200)</script>"
    episode = pool.episode(Job(make_plan(write_game("game", page, over=over), "random"), 1))
    assert (episode.ended, episode.left_for, episode.never_changed) == ("over", left_for, False)
    assert episode.to_json().get("left_for") == left_for


def places(error):
    return [(frame.function, frame.file, frame.line, frame.column) for frame in error.stack]


def test_errors_come_in_order_with_counts_and_places(pool):
    main = """let frames = 0;
function zap() { throw new Error(`zap ${frames}`); }
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (++frames === 20) (async function load() { throw new RangeError("alas"); })();
  if (frames <= 3) zap();
});
setTimeout(() => { ({}).isTrusted; throw new URIError(); }, 500);"""
    page = '<script src="js/typo.js"></script><script src="js/main.js"></script>\n<script>\n  null.x;</script>'
    game = write_game("game", page, {"js/main.js": main, "js/typo.js": "let a;\nlet b = );"})
    errors = pool.episode(Job(make_plan(game, "random"), 1)).error_details
    assert [(error.message.split(":")[0], error.count, places(error)) for error in errors] == [
        ("Uncaught SyntaxError", 1, [("", "js/typo.js", 2, 9)]),
        ("Uncaught TypeError", 1, [("", "index.html", 3, 8)]),
        ("Uncaught Error", 3, [("zap", "js/main.js", 2, 24), ("frame", "js/main.js", 6, 20)]),
        ("Uncaught (in promise) RangeError", 1, [("load", "js/main.js", 5, 55), ("frame", "js/main.js", 5, 81)]),
        ("Uncaught URIError", 1, [("", "js/main.js", 8, 42)]),
    ]


def test_a_syntax_error_that_breaks_the_score_is_named_in_the_error_document(cli):
    write_game("game", "<script>\nlet points = ;</script>", score="points")
    ran = cli("play", "game", "--engine", "random", "--workers", 1, "--json")
    assert (ran.status, ran.json["error_kind"]) == (2, "input")
    assert "SyntaxError: Unexpected token ';'\n    at index.html:2:14" in ran.json["error"]


def test_a_freeze_has_a_stack_and_a_debugger_statement_stops_nothing(pool):
    page = "<script>function spin() {\n for (;;); }\nsetTimeout(function later() { debugger; spin(); }, 100)</script>"
    plan = replace(make_plan(write_game("game", page), "random"), freeze_timeout_s=0.3)
    with pytest.raises(FreezeError, match=r"at spin \(index.html:2:") as frozen:
        pool.episode(Job(plan, 1))
    assert [frame.function for frame in frozen.value.stack] == ["spin", "later"]


@pytest.mark.parametrize(
    ("words", "status", "kind"),
    [("fuzz dino --nonsense", 2, "input"), ("play nowhere", 2, "input"), ("fuzz dino --url localhost:1", 2, "input")],
)
def test_a_failed_command_prints_a_document_with_an_error(cli, words, status, kind):
    ran = cli(*words.split(), "--json")
    assert (ran.status, ran.json["error_kind"]) == (status, kind)
    assert ran.json["error"] in ran.err
    assert cli(*words.split()).out == ""


def test_a_dev_server_that_is_down_is_an_error_and_no_finding(cli):
    with serving() as server:
        url = server.url
    ran = cli("fuzz", "dino", "--url", url, "--workers", 1, "--json")
    assert (ran.status, set(ran.json)) == (1, {"error", "error_kind"})
    assert "server is running" in ran.json["error"]
