"""The means that come with the shipped games. To renew one, copy what `library show GAME --measure` stores."""

import pytest

from ibgamer.library.registry import shipped_games
from ibgamer.runtime import make_plan, play
from ibgamer.runtime.scoreboard import SEEDS, scoreboard


@pytest.mark.parametrize("name", shipped_games())
def test_every_version_has_a_mean_for_todays_files_and_the_active_one_beats_blind_play(name):
    game = shipped_games()[name]
    board = scoreboard(game)
    assert (board.is_complete, board.note) == (True, None)
    assert board.mean_of(game.history.active()) > board.blind.mean


@pytest.mark.slow
def test_a_stored_mean_is_what_play_gives(pool):
    game = shipped_games()["flappy-bird"]
    assert play(pool, make_plan(game, version=1), SEEDS).mean == scoreboard(game).mean_of(1)
