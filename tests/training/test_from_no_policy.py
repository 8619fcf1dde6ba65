"""What training does around a coder that learns by playing."""

from pathlib import Path

import pytest
from support.games import hurdles
from support.learner import GAVE_UP, PLAYER, script_learner


@pytest.fixture(autouse=True)
def few_episodes(monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)


def test_what_a_coder_finds_is_shown_once_and_outlasts_a_run_that_finds_nothing(cli, monkeypatch):
    script_learner(monkeypatch, candidates=0)
    monkeypatch.setattr("ibgamer.training.evaluator.Evaluator.adjust_episodes", lambda *_: None)
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 0)
    hurdles(seconds=0.1)
    ran = cli("train", "hurdles", "--coder", "learn", "--workers", 1, "--json")
    assert (ran.status, ran.json["ended"], ran.json["kept"]) == (0, GAVE_UP, [])
    assert ran.err.count(PLAYER) == 1 and "Rocks [2J end the game.\n" in ran.err

    ran = cli("train", "hurdles", "--resume", "--workers", 1, "--json")
    assert PLAYER not in ran.err
    report = Path(ran.json["report"]).read_text()
    wanted = ("img-src data:", 'src="data:image/png;base64,iVBOR', "&lt;b&gt;red", "tuning seeds", '<path d="M72.0 220')
    assert [each for each in wanted if each not in report] == []
