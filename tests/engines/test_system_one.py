"""The real SDK against a loopback server that reads and writes with the SDK's own wire schema."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.games import hurdles, hurdles_rules, policy
from typesafe_sdk._schemas import models as wire

from ibgamer.engines import Observation
from ibgamer.engines.wording import rules_in_words
from ibgamer.errors import IbgamerError
from ibgamer.library.history import Record
from ibgamer.runtime import make_plan, play

KEY = "key-for-tests"


def answer(choice, probabilities=None, name="action"):
    chosen = wire.ChoiceAnswer(type="choice", choice=choice, confidence=0.9, probabilities=probabilities or {choice: 1})
    usage = wire.Usage(input_tokens=1, output_tokens=1)
    return 200, wire.SystemOneResponse(model="m", answers={name: wire.Answer(chosen)}, usage=usage).model_dump_json()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = wire.SystemOneRequest.model_validate_json(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        usual = answer("jump", {"wait": 0.25, "jump": 0.75}) if request.state["frames_to_rock"] <= 6 else answer("wait")
        status, body = self.server.script.pop(0) if self.server.script else usual
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("TYPESAFE_BASE_URL", server.url)
        monkeypatch.setenv("TYPESAFE_API_KEY", KEY)
        yield server
        server.shutdown()


@pytest.fixture
def game(home):
    game = hurdles(home / "games" / "hurdles", seconds=3, goal="Clear the $rocks.")
    game.history.save(policy(rules=hurdles_rules(6)), Record(), activate=True)
    return game


def engine_file(home, text):
    (home / "engines").mkdir(exist_ok=True)
    (home / "engines" / "mine.yaml").write_text(text)


def ask(game, engine="jev"):
    return make_plan(game, engine).engine.decide(Observation(state={"frames_to_rock": 3}))


def test_jev_plays_with_one_question_for_each_distinct_state(pool, game, server):
    assert play(pool, make_plan(game, "Jev"), [1, 2]).episodes == play(pool, make_plan(game), [1, 2]).episodes
    states = [json.dumps(request.state) for *_, request in server.requests]
    assert len(states) == len(set(states))
    path, authorization, request = server.requests[0]
    (question,) = (question.root for question in request.questions.values())
    assert (path, authorization, request.model) == ("/v1/systemone", f"Bearer {KEY}", "jev-latest")
    assert list(question.criteria) == ["wait", "jump"]
    assert 'If frames_to_rock is at most 6, choose "jump".' in question.instructions
    assert "Clear the $rocks." in question.instructions


def test_workers_that_meet_one_state_share_one_answer(game, server):
    engine = make_plan(game, "jev").engine
    with ThreadPoolExecutor(4) as threads:
        decisions = set(threads.map(engine.decide, [Observation(state={"frames_to_rock": 3})] * 8))
    assert [decision.probabilities for decision in decisions] == [(0.25, 0.75)]
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ([answer("fly")], "'fly' is not one of the game's actions"),
        ([answer("jump", {"jump": 7})], "do not add up"),
        ([answer("jump", name="other")], "no choice"),
        ([(200, "<html>")], "not in System One's format"),
        ([(200, "[]")], "not in System One's format"),
        ([(401, json.dumps({"error": f"bad key\n{KEY}"}))], "Check the key in TYPESAFE_API_KEY"),
        ([(503, "{}")] * 3, "Try again later"),
    ],
)
def test_a_bad_answer_or_an_outage_is_an_error_and_is_not_remembered(game, server, script, said):
    engine, observation = make_plan(game, "jev").engine, Observation(state={"frames_to_rock": 3})
    server.script += script
    with pytest.raises(IbgamerError, match=said) as raised:
        engine.decide(observation)
    assert len(str(raised.value).splitlines()) == 2
    assert KEY not in str(raised.value)
    assert engine.decide(observation).action == 1


def test_a_short_outage_is_retried(game, server):
    server.script += [(429, "{}"), (500, "{}")]
    assert ask(game).action == 1


def test_a_server_that_is_gone_fails_the_command(cli, game, server, home):
    engine_file(home, f"kind: system-one\nendpoint: {server.url}\nretries: 0\n")
    server.shutdown()
    server.server_close()
    ran = cli("play", "hurdles", "--engine", "mine", "--json")
    assert ran.status == 1
    assert "gave no move" in ran.err and "gave no move" in ran.json["error"]


def test_a_file_names_another_server_which_never_gets_typesafes_key(game, server, home, monkeypatch):
    engine_file(home, f"kind: system-one\nendpoint: {server.url}/v1\nmodel: small\n")
    ask(game, "mine")
    engine_file(home, f"kind: system-one\nendpoint: {server.url}\nkey_variable: MY_KEY\nprompt: Win $game.\n")
    monkeypatch.setenv("MY_KEY", "mine")
    ask(game, str(home / "engines" / "mine.yaml"))
    (path, first_key, first), (_, second_key, second) = server.requests
    assert (path, first_key, first.model, second_key) == ("/v1/systemone", "Bearer none", "small", "Bearer mine")
    assert second.questions["action"].root.instructions == "Win hurdles."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("kind: system-one", "Set TYPESAFE_API_KEY"),
        ("kind: system-one\nendpoint: https://server.invalid", "Offline"),
        ("kind: system-one\nendpoint: server", "http://"),
        ("kind: system-one\nprompt: $rulez", "Did you mean 'rules'"),
        ("kind: world-llm", "plays no game"),
        ("kind: agent", "plays no game"),
        ("kind: other", "system-one"),
    ],
)
def test_an_unusable_file_is_refused_before_play(cli, game, home, text, said):
    engine_file(home, text)
    ran = cli("play", "hurdles", "--engine", "mine")
    assert ran.status == 2
    assert said in ran.err


def test_rules_that_aim_are_refused(cli, game):
    game.history.save(policy(rules="rules: [{do: jump, at: [0.1, 0.2]}]"), Record(), activate=True)
    ran = cli("play", "hurdles", "--engine", "jev")
    assert ran.status == 2
    assert "aims the pointer" in ran.err


def test_an_unknown_engine_is_offered_only_game_engines(cli, game):
    assert "Choose from: rules, random, laya, jev." in cli("play", "hurdles", "--engine", "zzz").err


def test_rules_read_as_sentences():
    rules = """
    params: {lead: {value: 2.5, min: 0, max: 9}}
    rules:
      - {when: "not threat.low and 0 < abs(rocks[0].x - 1) <= lead", do: jump, why: It is close.}
      - choose: {wait: "1 if kind == 'bird' else None", jump: "min(a, 2) * -b"}
    """
    assert rules_in_words(policy(rules=rules).rules, "wait").splitlines() == [
        "1. If (not threat.low) and (0 is less than (the absolute value of (rocks[0].x minus 1)) and "
        '(the absolute value of (rocks[0].x minus 1)) is at most 2.5), choose "jump". It is close.',
        '2. In any case, choose the action that is worth the most ("wait" is worth 1 if (kind equals "bird"), '
        'otherwise null; "jump" is worth (the least of a and 2) times (minus b)).',
        '3. Otherwise choose "wait".',
    ]
