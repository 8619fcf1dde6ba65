import json
import re
import threading
from pathlib import Path

import pytest
from support.model_servers import Fault, ModelServer, Say

from ibgamer.library.registry import shipped
from ibgamer.world.actions import WorldAction
from ibgamer.world.answers import read_reply
from ibgamer.world.engine_files import load_engine
from ibgamer.world.run import Limits, run_world
from ibgamer.world.settings import WorldSettings
from ibgamer.world.world import World

both_sdks = pytest.mark.parametrize("provider", ["anthropic", "openai"])


def speaker(request):
    return re.match(r"You are (\w+)", request.system)[1]


def turn_of(request):
    return int(re.match(r"Turn (\d+)", request.text)[1])


def settler(request):
    """Plays from the text alone: accepts an offer, sells a second cell, paints a free one, or walks to one."""
    text = request.text
    neighbour, way = re.search(r"In sight: (\w+)", text), re.search(r"toward home: \d+ (\w+)", text)
    if "offers to sell" in text:
        answer = {"action": "accept"}
    elif speaker(request) == "Babel" and "You own 2 cells" in text and "offered" not in text:
        answer = {"action": "sell", "to": neighbour[1], "cells": 1, "price": 2}
    else:
        answer = {"action": "paint" if "on a free cell" in text else way[1]}
    return json.dumps(answer | {"why": f"I am {speaker(request)}."})


@pytest.fixture
def play(cli):
    def run(script, provider, *args):
        with ModelServer(script) as server:
            model = ("--engine", provider, "--base-url", server.base_url(provider))
            ran = cli("world", *model, "--size", 8, "--radius", 8, "--population", 2, "--json", *args)
        return ran, server.requests

    return run


def acts(ran):
    lines = map(json.loads, Path(ran.json["log"]).read_text().splitlines())
    return {(line["turn"], act["id"]): act for line in lines for act in line.get("acts", ())}


@both_sdks
def test_a_model_paints_and_trades_from_its_text_and_the_run_replays_without_it(play, cli, provider):
    ran, requests = play(settler, provider, "--turns", 6, "--temperature", 0.4, "--model", "small")
    totals, logged = ran.json["totals"], acts(ran)
    assert (ran.status, totals["trades"], totals["calls"], totals["input_tokens"]) == (0, 1, 12, 1200)
    assert "1,200 in and 240 out" in ran.err
    assert all(one["land"] >= 1 for one in ran.json["inhabitants"])
    assert {(request.body["model"], request.body["temperature"]) for request in requests} == {("small", 0.4)}
    for request in requests:
        act = logged[turn_of(request), ["Babel", "Celo"].index(speaker(request))]
        call = act["call"]
        assert (call["system"], call["prompt"], call["reply"]) == (request.system, request.text, settler(request))
        assert ("patient and tidy" in request.system) == (act["why"] == "I am Babel.")
    assert cli("world", "--replay", ran.json["log"], "--json").json == ran.json


@both_sdks
def test_a_bad_reply_or_a_failing_call_costs_one_inhabitant_one_turn(play, provider):
    troubles = {
        1: '{"action": "fly"',
        2: Fault(429),
        3: Say('{"action": "paint"}', ended="cut off"),
        4: Say('{"action": "paint"}', breaks="drop"),
    }

    def script(request):
        return (speaker(request) == "Babel" and troubles.get(turn_of(request))) or settler(request)

    ran, _ = play(script, provider, "--turns", 5)
    logged, totals = acts(ran), ran.json["totals"]
    assert [logged[turn, 0]["result"] for turn in range(1, 6)] == ["waited"] * 4 + ["painted a free cell"]
    assert "waited" not in [logged[turn, 1]["result"] for turn in range(1, 6)]
    assert (ran.status, totals["failed_calls"], totals["unreadable_replies"]) == (0, 2, 2)


@both_sdks
def test_a_passing_rate_limit_costs_nothing(play, provider):
    ran, _ = play([Fault(429), Fault(429), "I will paint."], provider, "--turns", 1, "--count", 1)
    assert acts(ran)[1, 0]["result"] == "painted a free cell"
    assert "call" not in acts(ran)[1, 1]


@pytest.mark.parametrize(("turns", "ended"), [(1, "turns"), (50, "failed")])
def test_a_model_that_never_answers_fails_the_run_with_the_remedy(play, turns, ended):
    ran, requests = play(lambda _: Fault(401), "openai", "--turns", turns)
    assert (ran.status, ran.json["ended"]) == (1, ended)
    assert len(requests) <= 10
    assert "Check OPENAI_API_KEY" in ran.err.splitlines()[-1]


def test_a_refused_request_is_not_counted_as_tokens(play):
    ran, _ = play(lambda _: Fault(400), "anthropic", "--turns", 1)
    assert (ran.json["totals"]["failed_calls"], ran.json["totals"]["input_tokens"]) == (2, 0)


def test_a_temperature_does_not_fail_a_model_that_refuses_one(play, caplog):
    ran, _ = play(settler, "anthropic", "--turns", 2, "--temperature", 0.4)
    assert (ran.status, ran.json["totals"]["failed_calls"], caplog.text.count("temperature")) == (0, 0, 1)


def test_reasoning_gets_the_room_that_the_token_limit_can_spare(play):
    def uses_it_all(request):
        return Say("wait", usage=(500, request.cap))

    ran, requests = play(uses_it_all, "anthropic", "--tokens", 70_000)
    assert [request.cap for request in requests[:2]] == [26_000] * 2
    assert 1000 <= requests[-1].cap < 26_000
    assert ran.json["totals"]["input_tokens"] + ran.json["totals"]["output_tokens"] <= 70_000


def test_calls_overlap_up_to_the_concurrency_and_no_further(play):
    three, lock, active, seen = threading.Barrier(3, timeout=30), threading.Lock(), set(), []

    def script(request):
        with lock:
            active.add(speaker(request))
            seen.append(len(active))
        three.wait()
        threading.Event().wait(0.2)  # Time for a fourth call to arrive, if one could.
        with lock:
            active.remove(speaker(request))
        return "paint"

    ran, _ = play(script, "openai", "--population", 9, "--turns", 1, "--concurrency", 3)
    assert (max(seen), len(seen), ran.json["totals"]["failed_calls"]) == (3, 9, 0)


def test_the_concurrency_does_not_change_the_world(play):
    runs = [play(settler, "openai", "--turns", 2, "--population", 4, "--concurrency", calls)[0] for calls in (1, 4)]
    assert runs[0].json["digest"] == runs[1].json["digest"]


def test_a_run_stops_before_it_could_pass_the_token_limit(play):
    ran, requests = play(lambda _: Say("wait", usage=(1000, 1000)), "anthropic", "--tokens", 14_000)
    assert (ran.status, ran.json["ended"]) == (0, "tokens")
    assert 8000 <= 2000 * len(requests) <= 14_000


def test_a_token_limit_too_low_for_one_turn_is_refused_before_any_call(play):
    ran, requests = play(settler, "openai", "--tokens", 100)
    assert (ran.status, requests) == (2, [])
    assert "--tokens" in ran.err


def test_stopping_gives_up_a_stalled_call_and_sends_no_queued_one():
    stop = threading.Event()
    with ModelServer(lambda _: stop.set() or Say("", breaks="stall")) as server:
        engine = load_engine("openai", base_url=server.base_url("openai"))
        summary = run_world(WorldSettings(), [engine], Limits(concurrency=1), stop=stop)
    assert (summary.ended, summary.failed, len(server.requests)) == ("stopped", False, 1)


def test_an_edited_prompt_file_is_sent_to_the_server_in_openai_base_url(cli, monkeypatch):
    text = (shipped() / "engines/world-llm.yaml").read_text().replace("# provider", "provider")
    Path("mine.yaml").write_text(text.replace("What do you do?", "Et voilà, $name?"), "utf-8-sig", newline="\r\n")
    with ModelServer(["paint"]) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url("openai"))
        assert cli("world", "--turns", 2).status == 0
        assert not server.requests
        assert cli("world", "--engine", "mine.yaml", "--count", 1, "--turns", 1).status == 0
    assert server.requests[0].text.strip().endswith("Et voilà, Babel?")


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ('Sure!\n```json\n{"Action": "EAST"}\n```', WorldAction("east")),
        ('{"action": "move", "direction": "west", "to": null}', WorldAction("west")),
        ('{"action": "sell", "to": " celo", "cells": "3", "price": 4}', WorldAction("sell", to=1, cells=3, price=4)),
        ('<think>{"action": "north"}</think>{"action": "say", "text": "a\\nb"}', WorldAction("say", "a b")),
        ("I will paint.", WorldAction("paint")),
        ("North, or maybe paint.", None),
        ("<think>north", None),
        ('{"action": ["east", "paint"]}', None),
        ('{"action": "buy", "price": NaN}', None),
        ('{"a":' * 500, None),
        ("", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_reply_is_read_as_json_then_by_name_and_otherwise_not_at_all(reply, action):
    read = read_reply(reply, World(WorldSettings(size=8, radius=8, population=2)).views[0])
    assert (read and read[0]) == action
