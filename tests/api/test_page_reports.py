"""What commands say of a page that is broken."""

import pytest
from support.games import write_game

from ibgamer.browser.failed_loads import why_failed
from ibgamer.browser.response import Refusal, Response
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
