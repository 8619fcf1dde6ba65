import random
import signal
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest
from support.games import HURDLES_EXTRACTOR, hurdles, hurdles_rules, policy
from support.model_servers import Fault, ModelServer, Say

from ibgamer.library.history import Record
from ibgamer.runtime.seeds import GATING
from ibgamer.training import tuning
from ibgamer.training.coders import choose_coder
from ibgamer.training.coders.llm import pick_parent
from ibgamer.training.options import TrainingOptions
from ibgamer.training.training import train

# Without a param, so that there is nothing to tune.
RULES = "rules:\n  - when: frames_to_rock <= 6\n    do: jump\n"
CHEAT = "function extract(raw) { return { should_jump: raw.rock <= 6, score: globalThis.game?.score }; }"


@pytest.fixture(autouse=True)
def short_closing_measurement(monkeypatch):
    monkeypatch.setattr("ibgamer.training.training.REPORTED_SEEDS", 4)


def reply(extractor=None, rules=None, why="Jump as the rock arrives."):
    blocks = [f"```{kind}\n{code}\n```" for kind, code in (("javascript", extractor), ("yaml", rules)) if code]
    return "\n\n".join([why, *blocks, "I hope that helps!"])


def coder_flags(server, coder="openai"):
    return ["--coder", coder, "--base-url", server.base_url(coder), "--model", "stand-in"]


@pytest.mark.slow
def test_search_tunes_a_poor_version_into_a_good_one(pool, monkeypatch):
    monkeypatch.setattr(tuning, "MAX_GENERATIONS", 4)
    monkeypatch.setattr(tuning, "_SEEDS_EACH", range(2, 5))
    game = hurdles(seconds=3)
    game.history.save(policy(rules=hurdles_rules(12)), Record(), activate=True)

    def note(progress):
        stages.add(progress.stage.split(",")[0])

    stages = set()
    trained = train(pool, game, TrainingOptions(iterations=1, minutes=30, seed=1), on_progress=note)
    assert (trained.kept, trained.active) == ((2,), 2)
    assert trained.after > 2 * trained.before
    assert 2 <= game.history.version().policy.params["lead"] < 10
    assert {"tuning", "gate"} <= stages


@pytest.mark.slow
def test_one_seed_and_a_budget_of_episodes_train_the_same_twice(pool, monkeypatch):
    monkeypatch.setattr(tuning, "_RESERVED_PAIRS", 0)
    monkeypatch.setattr(tuning, "_PLANNED_GENERATIONS", 2)
    game = hurdles(seconds=1)
    game.history.save(policy(rules=hurdles_rules(12)), Record(), activate=True)
    spread, asked = pool.spread, []

    def noting(work, jobs, on_done):
        asked.extend((job.plan.policy.params["lead"], job.seed) for job in jobs if not job.trace.micros)
        return spread(work, jobs, on_done)

    def trained(seed):
        asked.clear()
        rounds = train(pool, game, TrainingOptions(episodes=64, seed=seed)).rounds
        return rounds, list(asked)

    monkeypatch.setattr(pool, "spread", noting)
    rounds, episodes = trained(1)
    assert len({lead for lead, _ in episodes}) > 4 and len(episodes) <= 64
    assert trained(1) == (rounds, episodes)
    assert trained(2)[1] != episodes


def test_a_resumed_run_takes_a_new_budget_but_no_new_seed(cli, home):
    hurdles(seconds=0.1).history.save(policy(rules=hurdles_rules(12)), Record(), activate=True)
    assert "either --minutes or --episodes" in cli("train", "hurdles", "--minutes", 1, "--episodes", 1).err
    assert "The time is used up." in cli("train", "hurdles", "--minutes", 1e-9, "--seed", 7, "--workers", 1).out
    assert "another --seed" in cli("train", "hurdles", "--resume", "--seed", 8).err
    ran = cli("train", "hurdles", "--resume", "--episodes", 1, "--workers", 1)
    assert "at most 1 episodes (random seed 7)" in ran.err and "The episodes are used up." in ran.out
    assert "try more --episodes" in ran.out


@pytest.mark.parametrize("coder", ["anthropic", "openai"])
@pytest.mark.slow
def test_a_model_trains_from_no_policy_past_429s_a_cheat_and_broken_code(cli, coder):
    game = hurdles(seconds=3)
    script = [
        Fault(429),
        reply(CHEAT, "rules: [{when: should_jump, do: jump}]", "<script>alert(1)</script>"),
        reply("function extract(raw) { return raw.rocks.map(); }", RULES),
        Fault(429),
        reply(HURDLES_EXTRACTOR),
    ]
    with ModelServer(script) as server:
        ran = cli("train", "hurdles", *coder_flags(server, coder), "--iterations", 2, "--note", "Be brave.", "--json")
    assert (ran.status, ran.json["kept"], ran.json["active"], ran.json["tokens"]) == (0, [1], 1, 360)
    assert ran.json["after"] > ran.json["before"]
    cheat, broken, repair = (each["verdict"] for each in ran.json["candidates"])
    assert (cheat["version"], cheat["stripped"], broken["outcome"], repair["outcome"]) == (
        None,
        ["should_jump"],
        "broken",
        "kept",
    )
    assert "at most 2 candidates" in ran.err and "500,000 tokens" in ran.err

    first, second, last = (server.requests[index].text for index in (1, 2, 4))
    assert "Be brave." in first and "should_jump" in second and "reading 'map'" in last
    assert "game.score" not in first and str(GATING.start)[:6] not in last
    assert game.history.version().record.author == f"{coder}/stand-in"
    report = Path(ran.json["report"]).read_text()
    assert "&lt;script&gt;" in report and "<script>" not in report and "frames_to_rock" in report


@pytest.mark.slow
def test_useless_replies_change_nothing(cli):
    game = hurdles(seconds=1)
    script = [
        Say("No.", ended="refused"),
        "Sure! \ud83d",
        Say("```javascript\nfunction", ended="cut off"),
        reply(rules="url: x"),
    ]
    with ModelServer(script) as server:
        ran = cli("train", "hurdles", *coder_flags(server), "--iterations", 2)
    assert (ran.status, game.history.numbers()) == (0, [])
    assert [
        word for word in ("refused", "no ```javascript", "cut off", "url", "Next, try") if word not in ran.out
    ] == []


def test_nothing_is_sent_that_the_token_limit_has_no_room_for(cli):
    hurdles(seconds=1)
    with ModelServer([]) as server:
        ran = cli("train", "hurdles", *coder_flags(server), "--max-tokens", 1000)
    assert (ran.status, server.requests) == (0, []) and "--max-tokens" in ran.out


@pytest.mark.slow
def test_stopping_keeps_what_was_kept(pool):
    game = hurdles(seconds=3)

    def stop_in_round_two(progress):
        if progress.round == 2:
            raise KeyboardInterrupt

    with ModelServer([reply(HURDLES_EXTRACTOR, RULES)]) as server:
        training = TrainingOptions(coder="openai", base_url=server.base_url("openai"))
        trained = train(pool, game, training, on_progress=stop_in_round_two)
    assert (trained.interrupted, trained.kept, game.history.active()) == (True, (1,), 1)


@pytest.mark.parametrize("ending", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_resumed_run_pays_for_no_reply_twice(cli, home, ending):
    game = hurdles(seconds=3)
    with ModelServer([reply(HURDLES_EXTRACTOR, RULES)]) as server:
        words = [sys.executable, "-m", "ibgamer", "train", "hurdles", *coder_flags(server), "--iterations", "1"]
        with subprocess.Popen(words, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as command:
            while command.poll() is None and not list(home.glob("runs/*/*/0001/tuned.json")):
                threading.Event().wait(0.02)
            command.send_signal(ending)
            assert "Traceback" not in command.communicate()[1]
        ran = cli("train", "hurdles", "--resume", "--json")
    assert (ran.json["kept"], game.history.numbers(), len(server.requests)) == ([1], [1], 1)


@pytest.mark.slow
def test_check_only_says_what_loses_and_changes_nothing(cli, home):
    game = hurdles(seconds=2)
    game.history.save(policy(rules=hurdles_rules(12)), Record(), activate=True)
    files = set(home.rglob("*"))
    ran = cli("train", "hurdles", "--check-only", "--json")
    assert (ran.status, ran.json["kept"], set(home.rglob("*"))) == (0, [], files)
    assert ran.json["summary"]


def test_a_key_in_the_environment_chooses_no_coder_and_a_saved_model_stays_with_its_coder(cli, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    assert choose_coder(None, None, None)["coder"] == "search"
    cli("config", "--coder", "openai", "--model", "mine", "--effort", "LOW")
    assert choose_coder(None, None, None) == {"coder": "openai", "model": "mine", "effort": "low"}
    assert choose_coder("anthropic", None, None) == {"coder": "anthropic", "model": None, "effort": None}


def test_parents_are_those_best_on_some_seeds():
    scores = {0: [5, 5, 5, 5], 1: [9, 0, 0, 0], 2: [4, 4, 4, 5]}
    rng = random.Random(1)
    picked = Counter(pick_parent(scores, 0, rng) for _ in range(1000))
    assert picked.keys() == {0, 1} and picked[1] == pytest.approx(250, abs=50)
