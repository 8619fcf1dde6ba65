"""What holds on every screen: it fits its window, its status is true, and it keeps what was typed."""

import pytest
from playwright.sync_api import expect
from support.packs import trained

SCREENS = {"play/hurdles": "#episodes", "train/hurdles": "#best", "world": "#world", "agents": "#agents"}


def test_no_screen_collapses_or_scrolls_sideways_in_a_narrow_window(visit):
    trained([6], seconds=1)
    for path, part in SCREENS.items():
        page = visit(path)
        for width in (1050, 700, 400):
            page.set_viewport_size({"width": width, "height": 700})
            assert page.locator(f"{part} .screen").bounding_box()["height"] > 150, (path, width)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (path, width)


@pytest.mark.slow
def test_the_world_page_follows_the_newest_world_and_tells_when_it_is_lost(visit, ui):
    page = visit("world")
    phase, totals = page.locator("#world-phase"), page.locator("#world-totals")
    first = ui.post("world", settings={"population": 3}, engine="random", count=2, tokens=777, interval=1)
    expect(totals).to_contain_text("of 3 alive")
    page.reload()
    expect(page.get_by_label("For how many")).to_have_value("2")
    expect(page.get_by_label("Token limit")).to_have_value("777")
    page.get_by_label("For how many").fill("1")
    page.reload()
    expect(phase).to_have_text("Running")
    expect(page.get_by_label("For how many")).to_have_value("1")

    second = ui.post("world", settings={"population": 4}, interval=1)
    expect(totals).to_contain_text("of 4 alive")
    expect(phase).to_have_text("Running")
    assert ui.ended(first)["status"] == "stopped"
    page.route("**/api/**", lambda request: request.abort())
    expect(phase).to_have_text("No connection")
    page.unroute("**/api/**")
    expect(phase).to_have_text("Running")
    forgotten = ui.server.app.tasks._tasks.pop(second["id"])
    expect(phase).to_have_text("Ended")
    forgotten.stop()


def test_back_returns_to_the_game_that_was_shown(visit):
    trained([6], "first"), trained([6], "second")
    page = visit("")
    page.locator("[data-game=second]").click()
    expect(page.locator("#play-name")).to_have_text("second")
    page.go_back()
    expect(page.locator("#play-name")).to_have_text("first")
