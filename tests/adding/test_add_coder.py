import pytest
from support.model_servers import ModelServer, Say

from ibgamer.adding import ask_coder, coder, guess_definition, locate, save
from ibgamer.library.registry import find_game
from ibgamer.llm import connect

GIVEN = {"actions": {"wait": {}, "tap": {"click": [0.5, 0.5]}}}
HONEST = "read: '({cheats: world.cheats})'\nscore: world.score * 10\nover: world.isOver"


@pytest.fixture
def ask(pool, page, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-key")

    def run(*blocks, given=GIVEN):
        draft = guess_definition(pool, locate(str(page("open"))), given)
        with ModelServer([Say(f"Here:\n```yaml\n{block}\n```") for block in blocks]) as server:
            return ask_coder(pool, draft, connect("openai", "any", None, server.base_url("openai"))), server.requests

    return run


@pytest.mark.slow
def test_entries_that_change_the_game_are_refused_and_honest_ones_are_written(ask, pool):
    draft, requests = ask("score: (world.cheats = 1, world.score)", "read: '[Math.random()]'", HONEST)
    assert "const world" in requests[0].text
    assert "score: the game plays differently" in requests[1].text
    assert "read: the game plays differently" in requests[2].text
    game = find_game(save(pool, draft).reference)
    assert (game.definition.score, game.definition.perception.read) == ("world.score * 10", "({cheats: world.cheats})")
    assert "Written by the model openai/any" in game.file.read_text("utf-8")


@pytest.mark.slow
def test_the_guesses_stand_if_no_reply_passes(ask, monkeypatch):
    monkeypatch.setattr(coder, "MAX_CHARACTERS", 50)
    draft, requests = ask("url: https://example.org/", "score: missing.score", "start:\n  - until: world.cheats = 9")
    assert "const world" not in requests[0].text
    assert "missing is not defined" in requests[2].text
    assert "start: the game plays differently" in draft.doubts["coder"]
    assert draft.entries["score"] == "world.score"
