"""The page in a real browser."""

import re
import threading

import pytest
from playwright.sync_api import expect
from support.agents import Corridor
from support.games import HURDLES_EXTRACTOR, policy
from support.learner import GAVE_UP, PLAYER, script_learner
from support.model_servers import ModelServer, call
from support.packs import pack_files, trained
from support.pages import press

from ibgamer.agent.engine import load_engine
from ibgamer.agent.running import run_agent
from ibgamer.agent.settings import AgentSettings
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game
from ibgamer.library.runs import agent_folders, training_folders
from ibgamer.llm.prompt_file import ModelChoice
from ibgamer.packs import installing
from ibgamer.runtime import Lag, make_plan, play
from ibgamer.runtime.seeds import TUNING

MARKUP = "<img src=x id=injected>"
CHATTY = f"function extract(raw) {{ return {{ frames_to_rock: raw.rock, should_jump: true, sign: '{MARKUP}' }}; }}"


def test_play_step_and_replay_by_keyboard(visit, pool):
    game = trained([12], extractor=CHATTY, name=MARKUP)
    [lost] = play(pool, make_plan(game), [3]).episodes
    page = visit("play/hurdles")
    phase, number = page.locator("#episodes .phase"), page.locator("#decision-number")
    page.get_by_label("Seed").first.fill("3")
    page.keyboard.press("Enter")
    expect(phase).to_have_text("Game over")
    expect(page.locator("#episodes .notice")).to_contain_text(lost.digest)

    page.keyboard.press("l")
    expect(number).to_contain_text(f"{lost.decisions - 15} at")
    expect(phase).to_have_text("Paused")
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    expect(number).to_contain_text(f"{lost.decisions - 5} at")
    expect(page.locator("#action")).to_have_text("jumprule 1 fired")
    expect(page.locator("#rules [aria-current]")).to_contain_text("frames_to_rock <= lead")
    expect(page.locator("#probabilities")).to_have_text("wait0%jump100%")
    expect(page.locator("#stripped")).to_have_text("The guard stripped should_jump.")
    expect(page.locator("#state")).to_contain_text(MARKUP)
    expect(page.locator("#play-name")).to_have_text(MARKUP)
    expect(page.locator("#injected")).to_have_count(0)

    page.get_by_label("Place in the episode").fill("2")
    expect(number).to_have_text("1 at 0.03 s")
    expect(page.locator("#rules [aria-current]")).to_contain_text("otherwise")
    page.reload()
    expect(number).to_have_text("1 at 0.03 s")
    page.keyboard.press("Space")
    expect(phase).to_have_text("Game over")
    press(page, "Stop")
    expect(phase).to_have_text("Stopped")


@pytest.mark.slow
def test_two_versions_play_side_by_side_and_the_page_fits_its_window(visit, pool):
    game = trained([12, 6], seconds=3)
    digests = [play(pool, make_plan(game, version=version), [1]).episodes[0].digest for version in (2, 1)]
    page = visit("play/hurdles")
    page.get_by_label("Side by side with").select_option(label="rules v1")
    press(page, "Play")
    expect(page.locator("#episodes .phase")).to_have_text(["Time up", "Game over"])
    expect(page.locator("#episodes .notice")).to_contain_text(digests)
    expect(page.locator("#winner")).to_contain_text("rules v2 won")
    expect(page.locator("#episodes .winner .who")).to_contain_text("rules v2")
    expect(page.locator("#loss")).to_be_disabled()
    press(page, "rules v1")
    expect(page.locator("#params")).to_have_text("lead12")
    press(page, "Before the loss")
    expect(page.locator("#episodes .phase")).to_have_text(["Paused", "Paused"])
    page.keyboard.press("Space")
    expect(page.locator("#episodes .phase")).to_have_text(["Time up", "Game over"])

    grounds = set()
    for width, height, scheme in ((1366, 660, "light"), (1920, 1080, "dark")):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        for part in ("#setup", "#episodes", "#playback", "#decision", "#rules-box", "#state"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(grounds) == 2


@pytest.mark.slow
def test_the_sides_can_differ_in_lag_and_a_choose_rule_shows_its_values(visit, pool):
    game = trained([])
    rules = "rules: [{choose: {wait: frames_to_rock, jump: 6.5}}]"
    game.history.save(policy(rules=rules), Record(), activate=True)
    played = [play(pool, make_plan(game, seconds=1, lag=Lag(ms, ms)), [1]).episodes[0] for ms in (0, 200)]
    page = visit("play/hurdles")
    page.get_by_label("Side by side with").select_option(label="rules v1")
    page.get_by_label("Seconds").fill("1")
    page.get_by_label("Its lag").fill("200")
    page.reload()
    expect(page.get_by_label("Its lag")).to_have_value("200")
    press(page, "Play")
    expect(page.locator("#episodes .notice")).to_contain_text([each.digest for each in played])
    expect(page.locator("#winner")).to_contain_text(f"rules v1, lag 0 ms won, {played[0].score:g} to 0")
    page.get_by_label("Place in the episode").fill("0")
    expect(page.locator("#rules output")).to_have_text(["30", "6.5"])
    expect(page.locator("#rules .best")).to_contain_text("wait")

    trained([6])
    page.reload()
    expect(page.locator("#episodes .who")).to_have_text("rules v2")


@pytest.mark.slow
def test_training_survives_a_reload_and_an_older_version_can_be_made_active(visit, monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)
    monkeypatch.setattr("ibgamer.training.coders.llm.PRACTICE", TUNING[:2])
    game, reloaded = trained([12], seconds=1), threading.Event()

    def coder(_):
        reloaded.wait(120)
        rules = "rules: [{when: frames_to_rock <= 6, do: jump}]"
        return f"Jump later. {MARKUP}\n```javascript\n{HURDLES_EXTRACTOR}\n```\n```yaml\n{rules}\n```"

    with ModelServer(coder) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url("openai"))
        page = visit("train/hurdles")
        form = page.locator("#coder")
        form.locator("[name=coder]").select_option("openai")
        for label, text in {"Model": "stand-in", "Candidates": "1", "Note for the coder": "Be brave."}.items():
            form.get_by_label(label).fill(text)
        press(page, "Start training")
        expect(page.locator("#stage")).to_contain_text("Asking")
        page.reload()
        expect(page.locator("#stage")).to_contain_text("Asking")
        reloaded.set()
        expect(page.locator("#stage")).to_have_text("Done")
    assert ("Be brave." in server.requests[0].text, server.requests[0].body["model"]) == (True, "stand-in")
    expect(page.locator("#tokens")).to_have_text("120")
    expect(page.locator("#candidates")).to_contain_text(f"Kept as v2Jump later. {MARKUP}")
    expect(page.locator("#candidates .diff")).to_contain_text(re.compile(r"\+.*frames_to_rock <= 6"))
    expect(page.locator("#curve .point.kept")).to_have_count(1)

    press(page, "Make active: v1")
    expect(page.locator("#versions .active")).to_contain_text("v1Active")
    assert game.history.active() == 1
    expect(page.locator("#outcome")).not_to_contain_text("active")
    expect(page.locator("#best-name")).to_have_text("Best of this run: v2")
    expect(page.locator("#best-result")).to_contain_text("Time up at 1 s")
    expect(page.locator("#best-picture")).not_to_have_js_property("naturalWidth", 0)
    form.get_by_label("Parent").select_option("2")
    form.locator("[name=coder]").select_option("search")
    expect(page.locator("#coder-hint")).to_contain_text("v2 of hurdles has no params")
    press(page, "Start training")
    expect(page.locator("#toast")).to_contain_text("v2 of hurdles has no params")
    form.get_by_label("Parent").select_option("1")
    press(page, "Start training")
    press(page, "Stop")
    expect(page.locator("#stage")).to_have_text("Stopped")
    page.reload()
    page.get_by_label("Run", exact=True).select_option(training_folders("hurdles")[-1].name)
    expect(page.locator("#candidates")).to_contain_text("Kept as v2")
    press(page, "Watch")
    expect(page.locator("#episodes .who")).to_contain_text("rules v2 · tick")


@pytest.mark.slow
def test_a_run_from_no_policy_shows_what_it_finds_as_it_goes_and_afterwards(visit, monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)
    monkeypatch.setattr("ibgamer.runtime.blind_play.best_of", lambda plans, *_: plans[0])
    script_learner(monkeypatch, go_on=(seen := threading.Event()))
    trained([30], seconds=1.5)
    page = visit("train/hurdles")
    form = page.locator("#coder")
    expect(form.locator("[name=coder]")).to_have_value("search")
    form.get_by_label("Parent").select_option(label="no policy")
    expect(form.locator("[name=coder]")).to_have_value("learn")
    expect(form.get_by_label("Minutes")).to_have_attribute("placeholder", "10")
    press(page, "Start training")
    expect(page.locator("#facts")).to_have_text(PLAYER)
    expect(page.locator("#discovery-picture")).to_have_js_property("naturalWidth", 480)
    seen.set()
    expect(page.locator("#tuning-curve circle")).to_have_count(3)
    expect(page.locator("#outcome")).to_contain_text(re.compile(f"{GAVE_UP} Kept v2.* 0 for blind play, .* for v2"))
    page.reload()
    expect(page.locator("#facts li")).to_have_count(2)


@pytest.mark.slow
def test_versions_are_compared_on_the_same_seeds_beside_blind_play(visit, pool, monkeypatch):
    monkeypatch.setattr("ibgamer.runtime.scoreboard.SEEDS", [1, 2])
    monkeypatch.setattr("ibgamer.runtime.blind_play.best_of", lambda plans, *_: plans[0])
    game = trained([12, 6], seconds=2)
    new, old = (play(pool, make_plan(game, version=version), [1, 2]).mean for version in (2, 1))
    page = visit("train/hurdles")
    expect(page.locator("#scores td")).to_have_text(["not measured"] * 3)
    press(page, "Measure what is missing")
    expect(page.locator("#scores b")).to_have_text([f"{new:g}", f"{old:g}", "0"])
    expect(page.locator("#games")).to_contain_text(f"Mean {new:g} · blind 0")
    expect(page.locator("#measure")).to_be_hidden()


@pytest.mark.slow
def test_a_distilled_version_plays_with_its_probabilities(visit, monkeypatch):
    monkeypatch.setattr("ibgamer.distilling.distilling.MINUTES", 0.05)
    trained([6], seconds=2)
    page = visit("train/hurdles")
    press(page, "Distil Laya: v1")
    expect(page.locator("#laya-status")).to_contain_text("v1 has a new model")
    page.get_by_role("link", name="Play", exact=True).click()
    page.locator("#setup [name=engine]").select_option("laya")
    press(page, "Play")
    page.get_by_label("Place in the episode").fill("2")
    expect(page.locator("#action")).to_have_text("waitthe rules agree")
    expect(page.locator("#probabilities")).to_contain_text(re.compile(r"wait(9\d|100)%"))


@pytest.mark.slow
def test_a_pack_is_downloaded_shown_and_only_then_installed(visit, hub, home):
    hub.add("ada/packs", pack_files(trained([6], name=MARKUP)))
    installing.remove("hurdles")
    page = visit("play/dino")
    press(page, "Get packs")
    page.keyboard.type("ada/misspelt\n")
    expect(page.locator("#packs .problem")).to_contain_text("ada/misspelt does not exist")
    page.get_by_label("Repo").fill("ada/packs")
    page.keyboard.press("Enter")
    expect(page.locator("#offered")).to_contain_text(MARKUP)
    press(page, "Download")
    expect(page.locator("#previews")).to_contain_text("game.score")
    page.reload()
    expect(page.locator("#pack-source")).to_contain_text("ada/packs at ")
    expect(page.locator("#previews")).to_contain_text(HURDLES_EXTRACTOR)
    assert not (home / "games" / "hurdles").exists()
    press(page, "Install")
    expect(page.locator("#games [aria-current]")).to_contain_text(f"{MARKUP}Not measured yet1 version")
    assert find_game("hurdles").history.numbers() == [1]
    expect(page.locator("#toast")).to_have_text(f"Installed {MARKUP} (1 new version).")

    press(page, "Get packs")
    press(page, "Show its games")
    expect(page.locator("#offered")).to_contain_text("In your library")
    page.locator("#offered input").check()
    press(page, "Download")
    expect(page.locator("#install")).to_be_enabled()
    page.get_by_label("Repo").fill("eve/packs")
    expect(page.locator("#consent")).to_be_hidden()


def test_a_click_on_an_inhabitant_shows_what_it_saw_and_why_it_acted(visit, ui):
    page = visit("world")
    page.get_by_label("Population").fill("3")
    press(page, "Start the world")
    press(page, "Pause")
    expect(page.locator("#world-phase")).to_have_text("Paused")
    [task] = ui.get("status")["tasks"]
    before = ui.until(task, lambda view: view["paused"])["picture"]["turn"]
    press(page, "Step one turn")
    picture = ui.until(task, lambda view: view["picture"]["turn"] > before)["picture"]
    expect(page.locator("#world-turn")).to_have_text(str(picture["turn"]))

    who, box = picture["inhabitants"][2], page.locator("#map").bounding_box()
    cell = min(box["width"], box["height"]) / picture["size"]
    sides = {"x": box["width"], "y": box["height"]}
    page.click(
        "#map", position={k: side / 2 + (who[k] + 0.5 - picture["size"] / 2) * cell for k, side in sides.items()}
    )
    told = ui.get("world/inspect", task=task["id"], who=2)
    expect(page.locator("#inspector .headline")).to_have_text(who["name"])
    page.reload()
    expect(page.locator("#inspector .why")).to_have_text(told["why"])
    expect(page.locator("#inspector .sight")).to_have_text(told["saw"])
    press(page, "Stop")
    expect(page.locator("#world-phase")).to_have_text("Stopped")


@pytest.mark.slow
def test_an_agent_run_from_elsewhere_is_shown_while_it_goes_on(visit):
    page, seen = visit("agents"), threading.Event()
    with ModelServer(lambda _: call("move", action="right", ms=1000, why=f"Onward. {MARKUP}")) as server:
        engine = load_engine(ModelChoice("openai", base_url=server.base_url("openai")))
        run = threading.Thread(target=run_agent, args=(Corridor(), engine, AgentSettings(), lambda _: seen.wait(120)))
        run.start()
        try:
            expect(page.locator("#agent-count")).to_have_text("turn 1 of 1")
            expect(page.locator("#agent-phase")).to_have_text("Playing")
            expect(page.locator("#layers")).to_contain_text(f"Onward. {MARKUP}")
            expect(page.locator("#agent-picture")).not_to_have_js_property("naturalWidth", 0)
        finally:
            seen.set()
            run.join()
    expect(page.locator("#agent-phase")).to_have_text("Won")
    expect(page.locator("#agent-picture")).to_have_attribute("src", re.compile("end.png"))

    page.locator("#agent-turn").fill("0")
    [log] = (folder / "log.jsonl" for folder in agent_folders())
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))
    page.reload()
    expect(page.locator("#agent-phase")).to_have_text("Cut off")
    expect(page.locator("#agent-count")).to_contain_text("turn 1 of")
    expect(page.locator("#agent-score")).to_have_text("\N{EN DASH}")
