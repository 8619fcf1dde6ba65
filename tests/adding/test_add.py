import pytest

from ibgamer.adding import guess_definition, locate, save
from ibgamer.errors import InputError
from ibgamer.library.registry import find_game
from ibgamer.runtime import Job, check, make_plan

SETTLED = {"start": [], "actions": {"wait": {}, "tap": {"click": [0.5, 0.5]}}, "score": "world.score", "over": "false"}


def add(pool, target, given=None, **location):
    return save(pool, guess_definition(pool, locate(str(target), **location), given))


@pytest.mark.slow
def test_a_game_in_a_closure_gets_its_start_keys_score_and_end(pool, page):
    added = add(pool, page("closure", "Café 100% #1"))
    game = find_game(added.draft.location.id)
    found = game.definition.model_dump(mode="json", exclude_defaults=True)
    assert (game.id, found["name"], found["perception"]) == ("café-100-1", 'Snow # catcher: "deluxe"', "canvas2d")
    assert [step["press"] for step in found["start"] if "press" in step] == [["Enter"]]
    left, fire = {"hold": ["ArrowLeft"]}, {"press": ["x"]}
    assert found["actions"] == {"wait": {}, "left": left, "key_x": fire, "left_key_x": left | fire}
    assert (found["score"], found["over"]) == ('ibgamer.variable("score")', 'ibgamer.shows("game over")')
    assert list(added.draft.doubts) == ["goal"]
    assert "# UNSETTLED: Say with --goal" in game.file.read_text("utf-8")
    assert added.screenshots["start"].read_bytes().startswith(b"\x89PNG")
    [episode] = pool.episodes([Job(make_plan(game, "random"), 5)])
    assert (episode.ended, episode.score % 500) == ("over", 0)
    assert 1000 < episode.score < 90_000


def test_the_command_finds_clicks_and_variables_and_its_game_plays_at_once(cli, page):
    ran = cli("add", page("open"), "--goal", "Click.", "--workers", 1, "--json")
    found = ran.json["definition"]
    assert (found["perception"], found["score"], found["over"]) == ("dom", "world.score", "world.isOver")
    assert found["actions"] == {"wait": {}, "tap": {"click": [0.5, 0.5]}}
    assert (ran.json["unsettled"], ran.json["identical"]) == ({}, True)
    assert cli("play", "open", "--engine", "random", "--workers", 1, "--json").json["mean"] > 0


def test_a_page_with_no_game_says_what_is_missing(pool, tmp_path):
    (tmp_path / "blank.html").write_text("<!doctype html><body><script></script></body>")
    added = add(pool, tmp_path / "blank.html", {"start": []})
    assert (added.draft.verdict, added.draft.cause) == ("unplayable", "It listens for no key, mouse or touch.")
    assert check(pool, make_plan(find_game("blank"), "random", seconds=0.1), [1]).identical


def test_given_entries_last_and_edits_are_replaced_only_by_force(pool, page):
    folder = page("open")
    file = add(pool, folder, SETTLED, folder=folder).draft.location.file
    assert find_game(folder).definition.url == "index.html"
    assert locate(str(folder), folder=folder).kept == SETTLED
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert locate(str(folder), folder=folder).kept == SETTLED
    edited = file.read_bytes().replace(b"tick: 33", b"tick: 50")
    file.write_bytes(edited)
    with pytest.raises(InputError, match="--force"):
        locate(str(folder), folder=folder)
    assert add(pool, folder, SETTLED, folder=folder, force=True).backup.read_bytes() == edited


def test_a_given_expression_that_fails_is_named_and_nothing_is_written(pool, page, home):
    with pytest.raises(InputError, match=r"^score: .*nobody is not defined"):
        add(pool, page("open"), SETTLED | {"score": "nobody.score"})
    assert not (home / "games").exists()


@pytest.mark.slow
def test_check_takes_a_bare_address_and_adds_nothing(cli, page, home):
    mirror = f"https://example.org/open/={page('open')}"
    ran = cli("check", "https://example.org/open/", "--mirror", mirror, "--seconds", 1, "--workers", 1, "--json")
    assert (ran.status, ran.json["identical"], ran.json["frames"]) == (0, True, 60)
    assert not (home / "games").exists()


def test_a_new_game_never_takes_the_id_of_another(page):
    assert locate(str(page("open", "dino"))).id == "dino-2"
    assert locate("https://example.org/Snake/dist/index.html?level=2").id == "snake"


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["nowhere"], "does not exist"),
        (["ftp://example.org/game"], "not an address"),
        (["."], "has no index.html"),
        (["https://example.org/"], "offline"),
        (["open", "--id", "../up"], "An id is"),
        (["open", "--id", "DINO"], "game of the library"),
        (["open", "--out", "open/index.html"], "not a folder"),
        (["open", "--start", "jump"], "--start takes"),
        (["open", "--start", "press:Spcae"], "Did you mean 'Space'"),
        (["open", "--action", "tap=click:40,50"], "tap"),
        (["open", "--score", "1", "--score-text", "Score"], "either"),
        (["open", "--perception", "probe"], "unknown perception"),
        (["open", "--coder", "nobody"], "Unknown coder"),
    ],
)
def test_bad_input_is_refused_before_a_browser_starts(cli, page, args, complaint):
    page("open")
    ran = cli("add", *args)
    assert (ran.status, complaint in ran.err) == (2, True), ran.err
    assert len(ran.err.splitlines()) <= 2


def test_play_warns_of_a_score_that_never_changes(cli, pool, page):
    add(pool, page("open"), SETTLED | {"score": "world.cheats"})
    assert "The score never changed" in cli("play", "open", "--engine", "random", "--seconds", 1, "--workers", 1).err
