"""What training does around a coder that learns by playing."""

from pathlib import Path

import pytest
from support.games import hurdles, hurdles_rules, policy, write_game
from support.learner import GAVE_UP, PLAYER, script_learner
from support.sites import serving

import ibgamer
from ibgamer.adding import GameDraft, find_known
from ibgamer.adding.draft import Guess
from ibgamer.errors import InputError
from ibgamer.library.history import Record
from ibgamer.library.registry import find_game
from ibgamer.training.coders import WITHOUT_LLM
from ibgamer.training.discovery import Discovery
from ibgamer.training.gate import Candidate, Verdict
from ibgamer.training.options import TrainingOptions
from ibgamer.training.runs import TrainingRun
from ibgamer.training.training import train, with_defaults


@pytest.fixture(autouse=True)
def few_episodes(monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)
    monkeypatch.setattr("ibgamer.runtime.blind_play.best_of", lambda plans, *_: plans[0])


@pytest.fixture
def no_episodes(monkeypatch):
    """A learner that gives up at once, in a run that plays nothing."""
    script_learner(monkeypatch, candidates=0)
    monkeypatch.setattr("ibgamer.training.evaluator.Evaluator.adjust_episodes", lambda *_: None)
    monkeypatch.setattr("ibgamer.training.evaluator.Evaluator.fit_episodes_to_budget", lambda _: None)
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 0)
    monkeypatch.setattr("ibgamer.runtime.Pool.ensure_browser", lambda _: None)


@pytest.fixture
def guesses(monkeypatch):
    """What `add` is to guess, without a look at the page."""

    def guess_definition(_, location, *__):
        draft = GameDraft(location)
        for key, guess in guesses.items():
            draft = draft.guessing(key, guess)
        return draft

    guesses = {"score": Guess("1")}
    monkeypatch.setattr("ibgamer.adding.known.guess_definition", guess_definition)
    monkeypatch.setattr("ibgamer.adding.saving._checked", lambda _, draft: (draft, None))
    return guesses


@pytest.fixture
def url():
    with serving() as site:
        yield f"{site.url}/rocks/"


def test_what_a_coder_finds_is_shown_once_and_outlasts_a_run_that_finds_nothing(cli, no_episodes):
    hurdles(seconds=0.1)
    ran = cli("train", "hurdles", "--workers", 1, "--json")
    assert "from no policy with learn: at most 10 minutes" in ran.err
    assert (ran.status, ran.json["ended"], ran.json["kept"]) == (0, GAVE_UP, [])
    assert ran.err.count(PLAYER) == 1 and "Rocks [2J end the game.\n" in ran.err

    ran = cli("train", "hurdles", "--resume", "--from", "none", "--workers", 1, "--json")
    assert PLAYER not in ran.err
    report = Path(ran.json["report"]).read_text()
    wanted = ("img-src data:", 'src="data:image/png;base64,iVBOR', "&lt;b&gt;red", "tuning seeds", '<path d="M72.0 220')
    assert [each for each in wanted if each not in report] == []


@pytest.mark.parametrize("resumed", [False, True])
def test_a_run_ends_with_the_facts_of_the_version_that_it_kept(pool, no_episodes, monkeypatch, resumed):
    game = hurdles(seconds=0.1)

    def propose(_, current):
        number = current.number
        current.run.save_discovery(Discovery(facts=[f"Fact {number}."], curve=[(1, number)]), b"picture %d" % number)
        if number == 3:
            raise KeyboardInterrupt
        return Candidate(policy(), "learn", "")

    def gate(_, candidate, best, __):
        if best:
            return Verdict("worse", "")
        return Verdict("kept", "", version=game.history.save(candidate.policy, Record(), activate=True).number)

    monkeypatch.setattr(WITHOUT_LLM["learn"], "propose", propose)
    monkeypatch.setattr("ibgamer.training.training.tune", lambda _, candidate, *__: candidate)
    monkeypatch.setattr("ibgamer.training.training.gate", gate)
    if resumed:
        train(pool, game, TrainingOptions.of(coder="learn", iterations=1))
    trained = train(pool, game, TrainingOptions.of(coder="learn", iterations=3), resume=resumed)
    run = TrainingRun(game, trained.report.parent)
    assert (trained.kept, trained.interrupted) == ((1,), True)
    assert run.discovery == Discovery(facts=["Fact 1."], curve=[(1, 3)])
    assert (run.folder / "discovery.png").read_bytes() == b"picture 1" and "Fact 1." in trained.report.read_text()


@pytest.mark.slow
def test_from_none_a_candidate_meets_blind_play_although_the_game_has_versions(pool, monkeypatch):
    script_learner(monkeypatch)
    game = hurdles(seconds=1.5)
    game.history.save(policy(rules=hurdles_rules(30)), Record(), activate=True)
    # The UI fills in the defaults, and then training does again.
    options = with_defaults(game, TrainingOptions(coder="learn", start="none"))
    trained = train(pool, game, options).to_json()
    assert (options.minutes, trained["kept"], trained["ended"]) == (10, (2,), GAVE_UP)
    assert (trained["game"], trained["before_is"], trained["before"]) == ("hurdles", "blind play", 0)
    assert trained["after"] > 0 and trained["blind_player"] in trained["candidates"][0]["verdict"]["reason"]
    assert game.history.version(2).record.parent is None


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--from", "nothing"], "neither a version's number nor none"),
        (["--from", "None", "--coder", "search"], "starts from no policy, and the search coder only tunes one"),
        (["--from", "none", "--check-only"], "Leave out --from none"),
    ],
)
def test_what_cannot_start_from_none_is_refused(cli, flags, words):
    ran = cli("train", "dino", *flags)
    assert ran.status == 2 and words in ran.err


def test_an_address_is_added_once_and_its_doubts_are_told_until_the_file_is_edited(cli, no_episodes, guesses, url):
    guesses |= {"over": Guess("false", doubt="It never came true."), "goal": Guess(None, doubt="None was found.")}
    assert "has not been added" in cli("train", url, "--resume").err
    assert cli("train", url, "--minutes", -1).status == 2 and not find_known(url)

    ran = cli("train", url, "--coder", "learn", "--json")
    assert (ran.status, ran.json["game"], ran.json["ended"]) == (0, "rocks", GAVE_UP)
    assert "over: It never came true." in ran.err and "None was found" not in ran.err
    assert f"ibgamer add {url} --id rocks --over EXPRESSION\n" in ran.err
    assert "ibgamer train rocks --resume --minutes 30" in ran.err

    guesses.clear()
    game = find_game("rocks")
    game.history.save(policy(), Record(), activate=True)
    trained = ibgamer.train(url.removesuffix("/"), coder="learn", start="none")
    assert trained.game == "rocks" and "--id rocks --force --over" in trained.remarks[0]

    game.file.write_text(edited := game.file.read_text() + "# Mine.\n")
    ran = cli("train", url, "--coder", "learn", "--json")
    assert (ran.json["game"], game.file.read_text(), "unsure" in ran.err) == ("rocks", edited, False)


def test_a_page_with_no_score_is_added_and_not_trained(cli, no_episodes, guesses, home):
    guesses["score"] = Guess(None, doubt="No score was found.")
    Path("my page").mkdir()
    (page := Path("my page/index.html").resolve()).write_text("Nothing here.")
    ran = cli("train", "my page")
    assert ran.status == 2 and f"ibgamer add '{page}' --id my-page --score EXPRESSION" in ran.err
    with pytest.raises(InputError, match="No score was found"):
        ibgamer.train(page)
    assert [each.name for each in home.glob("games/*")] == ["my-page"] and not list(home.glob("runs/*"))


def test_an_id_or_a_game_yaml_comes_before_a_page():
    Path("dino").mkdir()
    Path("dino/index.html").write_text("Another game.")
    assert find_known("dino").game.id == "dino" and find_known("./dino") is None
    game = write_game("mine", "")
    assert [find_known(each).game.file for each in ("mine", "mine/index.html")] == [game.file] * 2
    with pytest.raises(InputError, match="Did you mean 'tetris'"):
        find_known("tetriss")
