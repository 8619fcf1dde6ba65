import pytest
from support.games import HURDLES, hurdles, hurdles_rules, policy, write_game

from ibgamer.library.history import Record
from ibgamer.library.registry import find_game
from ibgamer.runtime import make_plan, play
from ibgamer.runtime.scoreboard import scoreboard

SEEDS = range(1, 4)


@pytest.fixture(autouse=True)
def few_episodes(monkeypatch):
    monkeypatch.setattr("ibgamer.runtime.scoreboard.SEEDS", SEEDS)
    monkeypatch.setattr("ibgamer.engines.blind.MAX_PLAYERS", 1)


def add(game, *policies):
    for each in policies:
        game.history.save(each, Record(), activate=True)
    return game


def lead(frames):
    return policy(rules=hurdles_rules(frames))


def stages(game, pool):
    seen = []
    scoreboard(game, pool, lambda stage, done: seen.append((stage, done)))
    return seen


def test_only_what_is_missing_is_played_and_the_means_are_those_of_play(pool):
    game = add(hurdles(seconds=2), lead(6))
    assert (scoreboard(game).versions, scoreboard(game).blind) == ({1: None}, None)
    board = scoreboard(game, pool)
    assert board == scoreboard(game) and board.is_complete
    assert board.mean_of(1) == play(pool, make_plan(game), SEEDS).mean > board.blind.mean
    assert (board.seeds, board.seconds, board.versions[1].lost, board.blind.lost) == ("1-3", 2, 0, 3)

    add(game, lead(25), lead(6))
    assert scoreboard(game).versions == {1: board.versions[1], 2: None, 3: board.versions[1]}
    assert stages(game, pool) == [("playing v2", done / 3) for done in (1, 2, 3)]
    assert stages(game, pool) == []


@pytest.mark.parametrize(
    ("file", "text", "note"),
    [
        ("hurdles/index.html", HURDLES.replace("0 : 1", "0 : 2"), "files have changed"),
        ("hurdles/game.yaml", None, "game.yaml has changed"),
        ("home/scores/hurdles.yaml", "format: 2", "Upgrade ibgamer"),
        ("home/scores/hurdles.yaml", "[", "hurdles.yaml, line"),
    ],
    ids=["page", "definition", "later format", "damaged"],
)
def test_scores_that_no_longer_hold_are_not_shown_and_the_reason_is(pool, tmp_path, file, text, note):
    scoreboard(add(hurdles(seconds=1), lead(6)), pool)
    assert scoreboard(hurdles(seconds=1, goal="Only words.")).is_complete
    (tmp_path / file).write_text(text or (tmp_path / file).read_text().replace("seconds: 1", "seconds: 2"))
    board = scoreboard(find_game("hurdles"))
    assert (board.versions, board.blind) == ({1: None}, None) and note in board.note


def test_a_version_that_cannot_play_stops_no_other_and_is_tried_again(pool):
    broken = policy("function extract() { throw Error('oops'); }"), policy(rules="rules: [{do: fly}]")
    game = add(hurdles(seconds=1), *broken, lead(6))
    scores = scoreboard(game, pool).versions
    assert "oops" in scores[1].problem and "unknown action 'fly'" in scores[2].problem and scores[3].mean > 0
    assert scoreboard(game, pool).versions[3] == scores[3]


def test_a_game_without_randomness_starts_a_few_frames_apart(pool):
    game = write_game("steady", "", score="performance.now()", seconds=0.1)
    low, high = scoreboard(add(game, policy("function extract() { return {}; }")), pool).versions[1].ci95
    assert low < high


def test_list_and_show_give_the_means_once_they_are_measured(cli, home):
    add(hurdles(home / "games" / "hurdles", seconds=0.6, perception={"read": "({...game})"}), lead(25), lead(6))

    def row(text, name):
        return next(line.split() for line in text.splitlines() if line.startswith(f"{name} "))

    assert "ibgamer library show hurdles --measure" in cli("library", "show", "hurdles").out
    ran = cli("library", "show", "hurdles", "--measure", "--workers", 1, "--json")
    assert (ran.json["mean"], ran.json["blind_mean"]) == (1, 0)
    assert [(each["version"], each["mean"]) for each in ran.json["scoreboard"]["versions"]] == [(1, 0), (2, 1)]
    assert row(cli("library", "list").out, "hurdles")[3:6] == ["v2", "1", "0"]
    add(find_game("hurdles"), lead(7))
    text = cli("library", "show", "hurdles").out
    assert (row(text, "v2"), row(text, "v3")) == (["v2", "1", "1", "to", "1", "0"], ["v3", "not", "measured"])
