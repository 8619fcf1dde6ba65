"""The Add dialog."""

import pytest
from playwright.sync_api import expect
from support.pages import press
from support.sites import serving

from ibgamer.library.registry import find_game
from ibgamer.runtime import make_plan, play

MENU_GAME = """<!doctype html><title>Hatch</title><body style="margin:0">
<div id="hatch" style="position:absolute;left:0;top:0;width:160px;height:120px;background:teal"></div>
<p id="count" style="position:absolute;top:300px">Eggs 0</p><script>
  (() => {
    let eggs = 0;
    hatch.addEventListener("click", () => {
      hatch.remove();
      setInterval(() => (count.textContent = `Eggs ${++eggs}`), 200);
    });
  })();
</script>"""


@pytest.fixture(autouse=True)
def short_checks(monkeypatch):
    monkeypatch.setattr("ibgamer.adding.watching._ROUNDS", ((20, (0, 2)),))
    monkeypatch.setattr("ibgamer.ui.entry_checks._SECONDS", 1)
    monkeypatch.setattr("ibgamer.ui.entry_checks._SEEDS", (1,))


@pytest.mark.slow
def test_a_game_is_added_by_clicking_and_no_entry_is_lost_or_unchecked(visit, ui, tmp_path, pool):
    (address := tmp_path / "hatch.html").write_text(MENU_GAME)
    page = visit("play/dino")
    problem, goal = page.locator("#add .problem"), page.get_by_label("Goal, for the coder")
    press(page, "Add a game")
    page.keyboard.type(f"{address}\n")
    press(page, "Clear")
    expect(page.locator("#start-steps")).to_contain_text("No steps")
    page.reload()
    page.locator("#shot").click(position={"x": 20, "y": 20})
    expect(page.locator("#start-steps")).to_contain_text("click 0.0")
    press(page, "It is in play")
    goal.fill("  ")
    page.locator("[name=score]").fill("nothing.here")
    press(page, "Add it to the library")
    expect(goal).to_be_focused()
    goal.fill("Hatch eggs.")
    press(page, "Back")
    press(page, "It is in play")
    expect(goal).to_be_editable()
    page.reload()
    expect(goal).to_have_value("Hatch eggs.")
    press(page, "Add it to the library")
    expect(problem).to_contain_text("nothing")

    for key, text in (("score", "Eggs"), ("over", "Scrambled")):
        page.locator(f"[name={key}_is_text]").select_option("true")
        expect(page.locator(f"[name={key}_text]")).to_have_value("")
        page.locator(f"[name={key}_text]").fill(text)
    press(page, "Add it to the library")
    expect(problem).to_have_text(
        "Game over: “Scrambled” never appeared on the screen in random play. Check its spelling."
    )
    assert ui.get("add/known", address=str(address)) is None
    press(page, "Add it anyway")
    expect(page.locator("#add-doubts")).to_contain_text("“Scrambled” never appeared")
    press(page, "Train it")
    expect(page.locator("#train-name")).to_have_text("Train Hatch")
    game = find_game("hatch")
    assert game.definition.goal == "Hatch eggs."
    assert play(pool, make_plan(game, "random", seconds=1), [1]).mean >= 5

    press(page, "Add a game")
    page.keyboard.type(f"{address}\n")
    expect(page.locator("#add-known")).to_contain_text("in your library already, as Hatch")
    with page.expect_response("**/add/open?") as opened:
        press(page, "Add it as a second game")
    assert opened.value.json()["draft"]["id"] == "hatch-2"


def test_an_address_needs_no_scheme(ui):
    known = ui.get("add/known", address=find_game("floppybird").definition.url.removeprefix("https://"))
    assert (known["id"], known["replaceable"]) == ("floppybird", False)
    assert "does not exist" in ui.try_post("add/open", address="missing.html").json()["error"]


def test_a_style_sheet_is_not_taken_for_a_game(ui):
    with serving() as site:
        site.files["/style.css"] = "p { color: teal }"
        view = ui.ended(ui.post("add/open", address=f"{site.url}/style.css"))
    assert "is text/css, not a web page" in view["error"]
