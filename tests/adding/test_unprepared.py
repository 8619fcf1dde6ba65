"""`add` on small pages of our own, each of which has the traits that once misled it on real games."""

import pytest

from ibgamer.adding import GameDraft, Limit, guess_definition, locate, save
from ibgamer.adding.readings import Reading
from ibgamer.adding.series import scale_between
from ibgamer.adding.showing import watch_user
from ibgamer.runtime import Job, make_plan
from ibgamer.survey.probe import Probe

PATIENT = 20
SIDEWAYS = {"wait": {}, "left": {"hold": ["ArrowLeft"]}, "right": {"hold": ["ArrowRight"]}}
NO_SCORE = {"score": "0", "over": "false"}


def guess(pool, folder, given=None, **more):
    return guess_definition(pool, locate(str(folder)), given, limit=Limit(PATIENT), **more)


def at_decision_0(pool, draft, expression):
    job = Job(make_plan(draft.game, "random"), 77)
    return pool.map(lambda job: pool.session(job).evaluate(expression), [job])[0]


def test_it_passes_a_moving_menu_and_a_story_and_takes_neither_a_rival_score_nor_a_lost_life(pool, page, monkeypatch):
    folder = page("arcade")
    added = save(pool, guess(pool, folder))
    found, report = added.draft.entries, added.to_json()
    assert [next(iter(step)) for step in found["start"] if "wait" not in step] == ["click", "press"]
    assert (found["actions"], found["score"]) == (SIDEWAYS, 'ibgamer.variable("s")')
    assert found["over"] == 'ibgamer.variable("lives") <= 0'
    assert "WALK RIGHT TO GATHER DUST" in found["goal"]
    assert (report["verdict"], list(report["screenshots"])) == ("ready", ["start", "play", "end"])

    monkeypatch.setattr(Probe, "_rollout", lambda *_: pytest.fail("Nothing that the flag affects is left to find."))
    again = save(pool, guess(pool, folder, {"score": 'ibgamer.number("time")'})).draft
    assert [again.entries[key] for key in ("start", "over")] == [found["start"], found["over"]]
    [episode] = pool.episodes([Job(make_plan(again.game, "random"), 77)])
    assert (episode.ended, episode.score) == ("over", 9)


def test_it_widens_the_window_and_gets_through_loading_a_name_a_mode_and_a_countdown(pool, page):
    draft = guess(pool, page("form"), NO_SCORE | {"actions": SIDEWAYS})
    assert (draft.entries["viewport"], draft.doubts.keys() - {"goal"}) == ([1366, 768], set())
    assert at_decision_0(pool, draft, "window.playing") is True


def test_a_game_with_no_words_is_scored_by_what_the_screen_follows_and_is_not_called_ready(pool, page):
    draft = guess(pool, page("wordless"), {"start": [{"wait": 100}], "actions": SIDEWAYS})
    assert (draft.entries["score"], draft.entries["over"]) == (
        'ibgamer.variable("a")',
        'ibgamer.variable("z") === true',
    )
    assert (draft.verdict, "score" in draft.doubts, "over" in draft.doubts) == ("unsure", True, False)


def test_a_screen_that_the_jump_key_leaves_is_not_play(pool, page):
    draft = guess(pool, page("jumper"), NO_SCORE | {"actions": SIDEWAYS})
    assert at_decision_0(pool, draft, "playing") is True


def test_a_menu_that_a_click_opens_is_not_the_end(pool, page):
    actions = SIDEWAYS | {"tap": {"click": [0.5, 0.5]}}
    draft = guess(pool, page("pausing"), {"actions": actions, "score": "0"})
    assert draft.entries["over"] == 'ibgamer.shows("you died")'


def test_a_constant_is_not_the_number_that_the_screen_once_shows():
    shown, constant, score = ([0] * 30 + [1] * 10, [1] * 40, [0] * 30 + [1] * 10)
    scales = [scale_between(Reading("a", "a", [it]), Reading("b", "score", [shown])) for it in (constant, score)]
    assert scales == [None, 1]


def test_a_page_whose_script_is_missing_is_unplayable(cli, tmp_path):
    (tmp_path / "broken.html").write_text("<h1>A game</h1><script src=game.js></script>")
    ran = cli("add", tmp_path / "broken.html", "--workers", 1, "--minutes", PATIENT, "--json")
    assert (ran.json["verdict"], "game.js (HTTP 404)" in ran.json["cause"]) == ("unplayable", True)


def test_a_page_that_never_returns_gets_an_answer_at_the_limit(pool, tmp_path):
    (tmp_path / "stuck.html").write_text("<script>setTimeout(() => { for (;;); }, 50)</script>")
    draft = guess_definition(pool, locate(str(tmp_path / "stuck.html")), limit=Limit(0.02))
    assert (draft.verdict, "too slow" in draft.doubts["time"]) == ("unsure", True)


@pytest.mark.slow
def test_a_start_that_the_search_would_miss_is_taken_from_the_user(pool, tmp_path):
    (tmp_path / "code.html").write_text("""<p id=shown>Say the word</p><script>let typed = "", x = 0;
        onkeydown = ({ key }) => {
          if (!typed.endsWith("hub")) typed += key; else x += key === "y";
          if (typed.endsWith("hub")) shown.textContent = `Score ${x}`;
        }</script>""")
    keys = iter("huby")

    def user(session):
        for key in [next(keys, None)]:
            for kind in ("keyDown", "keyUp") if key else ():
                session._tab.command("Input.dispatchKeyEvent", type=kind, key=key, code=f"Key{key.upper()}")

    def shown(draft: GameDraft):
        return watch_user(pool, draft, 0.3, user)

    draft = guess(pool, tmp_path / "code.html", NO_SCORE, shown=shown)
    assert [step["press"] for step in draft.entries["start"] if "press" in step] == [["h"], ["u"], ["b"]]
    assert draft.entries["actions"] == {"wait": {}, "key_y": {"press": ["y"]}}
