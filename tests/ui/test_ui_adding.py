"""The Add dialog."""

import re

import pytest
from playwright.sync_api import expect
from support.pages import press
from support.sites import serving

from ibgamer.adding.draft import Candidate, GameDraft, Guess
from ibgamer.library.registry import find_game
from ibgamer.runtime import make_plan, play
from ibgamer.ui.adding_choices import name_of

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

# Its numbers go back to 0 as it ends.
POND_GAME = """<!doctype html><title>Pond</title><body style="margin:0;font:30px sans-serif">
<p id="left" style="position:absolute;left:40px;top:0"></p><p id="right" style="position:absolute;left:600px;top:0"></p>
<script>
  (() => {
    let ticks = 0, isDry = false;
    setInterval(() => {
      isDry = ++ticks > 8;
      left.textContent = `Frogs ${isDry ? 0 : ticks}`;
      right.textContent = `Newts ${isDry ? 0 : ticks * 10}`;
    }, 100);
  })();
</script>"""

PASSWORD_GAME = """<!doctype html><title>Vault</title><p id="shown">Say the word</p><script>
  let typed = "", steps = 0;
  onkeydown = ({ key }) => {
    if (!typed.endsWith("hub")) typed += key;
    else steps += key === String.fromCharCode(121);
    if (typed.endsWith("hub")) shown.textContent = `Score ${steps}`;
  };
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


def unsure_draft(pool, location, *_):
    scores = (Candidate('ibgamer.variable("ticks")', "<b>Rose.</b>", (8, 8)), Candidate("no.such", "Gone."))
    draft = GameDraft(location, {"name": "Pond", "goal": "Count.", "start": [{"wait": 100}], "actions": {"wait": {}}})
    draft = draft.guessing("score", Guess("0", "", "It may be wrong. Give --score EXPRESSION.", scores))
    return draft.guessing("over", Guess('ibgamer.variable("isDry")', "", "Nothing said that it was the end."))


def test_the_preview_reads_the_candidates_and_the_screen_at_one_moment(ui, tmp_path, monkeypatch):
    monkeypatch.setattr("ibgamer.ui.adding.guess_definition", unsure_draft)
    monkeypatch.setattr("ibgamer.ui.adding.require_page", lambda *_: None)
    (address := tmp_path / "pond.html").write_text(POND_GAME)
    preview = ui.post("add/preview", task=ui.ended(ui.post("add/open", address=str(address)))["id"])
    ui.post("add/preview/steer", task=preview["id"], score="Newts", score_is_text=True)
    view = ui.until(preview, lambda view: view.get("entries", {}).get("score"))
    _, ticks, broken = view["candidates"]["score"]
    assert (view["entries"]["score"], broken, view["candidates"]["over"]) == (10 * ticks, None, [False])
    assert [(each["label"], each["value"]) for each in view["numbers"]] == [("Frogs", ticks), ("Newts", 10 * ticks)]


@pytest.mark.slow
def test_candidates_show_live_values_and_the_score_can_be_clicked(visit, tmp_path, pool, monkeypatch):
    monkeypatch.setattr("ibgamer.ui.adding.guess_definition", unsure_draft)
    monkeypatch.setattr("ibgamer.adding.saving._CHECK_SECONDS", 1)
    (address := tmp_path / "pond.html").write_text(POND_GAME)
    page = visit("play/dino")
    press(page, "Add a game")
    page.keyboard.type(f"{address}\n")
    press(page, "It is in play")
    expect(page.locator("#add-score-note")).to_have_text("It may be wrong.")
    ticks, gone, dry = (page.locator(".choice", has_text=name) for name in ("<b>Rose.</b>", "no.such", "isDry"))
    expect(gone).to_contain_text("Cannot be read")
    expect(ticks.locator(".now")).to_have_text(re.compile(r"^\d+$"))
    expect(dry).to_contain_text("Over at 0.")
    dry.click()
    ticks.click()
    expect(page.locator("[name=score]")).to_have_value('ibgamer.variable("ticks")')

    box = page.locator("#preview-screen").bounding_box()
    page.mouse.click(box["x"] + 0.5 * box["width"], box["y"] + 0.5 * box["height"])
    expect(page.locator("#preview-note")).to_contain_text("No number can be read there")
    page.mouse.click(box["x"] + 0.82 * box["width"], box["y"] + 0.07 * box["height"])
    expect(page.locator("[name=score]")).to_have_value('ibgamer.number("Newts")')
    press(page, "Add it to the library")
    expect(page.locator("#add-train")).to_be_visible()
    expect(page.locator("#add-doubts")).to_be_empty()
    press(page, "Train it")
    expect(page.locator("#train-name")).to_have_text("Train Pond")
    assert play(pool, make_plan(find_game("pond"), "random"), [1]).mean == 80


@pytest.mark.slow
def test_the_user_shows_the_start_and_the_controls_by_playing(visit, tmp_path):
    (address := tmp_path / "vault.html").write_text(PASSWORD_GAME)
    page = visit("play/dino")
    press(page, "Add a game")
    page.keyboard.type(f"{address}\n")
    for keys in ("", "huby"):
        press(page, "Play it myself")
        expect(page.locator("#showing-screen")).to_be_focused()
        page.keyboard.type(keys, delay=300)
        page.keyboard.press("Escape")
        expect(page.locator("#add .problem")).to_contain_text("" if keys else "No key was pressed")
    expect(page.locator("#start-steps")).to_contain_text(re.compile("press h.*press u.*press b"))
    expect(page.locator("#start-actions")).to_have_text("Actions: wait (idle), key_y (press y)")

    expect(page.locator("#add-busy")).to_be_hidden()
    page.get_by_label("One more step").fill("wait:100")
    press(page, "Add the step")
    expect(page.locator("#start-steps li").last).to_have_text("wait 100")
    press(page, "It is in play")
    expect(page.locator("#add-goal")).to_be_visible()
    expect(page.locator("#add-actions")).to_contain_text("press y")


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ('ibgamer.peak(ibgamer.number("Eggs"))', "The number beside “Eggs”, at its highest"),
        ('ibgamer.variable("this", "lives").lives <= 0', "this.lives <= 0"),
        ('ibgamer.shows("a") || ibgamer.shows("b")', 'shows("a") || shows("b")'),
        (r'ibgamer.shows("\x41")', r'shows("\x41")'),
    ],
)
def test_a_candidate_is_named_plainly(expression, name):
    assert name_of(expression) == name


def test_an_address_needs_no_scheme(ui):
    known = ui.get("add/known", address=find_game("floppybird").definition.url.removeprefix("https://"))
    assert (known["id"], known["replaceable"]) == ("floppybird", False)
    assert "does not exist" in ui.try_post("add/open", address="missing.html").json()["error"]


def test_a_style_sheet_is_not_taken_for_a_game(ui):
    with serving() as site:
        site.files["/style.css"] = "p { color: teal }"
        view = ui.ended(ui.post("add/open", address=f"{site.url}/style.css"))
    assert "is text/css, not a web page" in view["error"]
