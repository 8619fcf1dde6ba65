"""The clients against what real services refuse, cut short or cache."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from support.local_servers import VLLM_WORDINGS, ollama, vllm
from support.model_servers import Fault, ModelServer, Say, call, png

from ibgamer.errors import InputError
from ibgamer.llm import ModelError, NoToolsError, Prompt, Reply, Tool, ToolCall, connect

SHORT = Prompt("You write policies.", "Write one.")
LONG = Prompt("You write policies.", "The rock at x 120 moves left. " * 900)
WITH_TOOLS = replace(SHORT, tools=(Tool("move", "Make a move.", {"type": "object", "properties": {}}),))


def local(server, model="local", effort=None):
    return connect("openai", model, effort, server.base_url("openai"))


@pytest.fixture
def official(monkeypatch):
    """Connects as to the service itself, whose address is then the loopback server's."""

    def client(spec, server, model=None, effort=None):
        monkeypatch.setattr(f"ibgamer.llm.{spec}_api.OFFICIAL_URL", server.base_url(spec))
        monkeypatch.setenv(f"{spec.upper()}_API_KEY", "a-made-up-key")
        return connect(spec, model, effort)

    return client


@pytest.mark.parametrize("keeps", [4096, 2050])
def test_a_prompt_that_ollama_cut_is_an_error_that_names_the_setting(keeps):
    with ModelServer(ollama("hello", keeps=keeps)) as server:
        assert local(server).ask(SHORT, 100).text == "hello"
        with pytest.raises(ModelError, match=f"read only {keeps:,} tokens") as caught:
            local(server).ask(LONG, 100)
    assert "OLLAMA_CONTEXT_LENGTH=32768" in str(caught.value) and not caught.value.retryable


@pytest.mark.parametrize(
    ("script", "prompt", "warnings"),
    [
        (ollama("hello", context=32768), LONG, 0),
        (ollama("hello"), replace(LONG, text=LONG.text[:14_000]), 1),
        (lambda _: Say("hello", usage=(3000, 5)), LONG, 1),
        (lambda _: Say("hello", usage=(12, 5)), LONG, 0),
    ],
    ids=["read whole", "just over", "another server", "a count that means nothing"],
)
def test_a_cut_that_is_not_certain_is_warned_of_once(caplog, script, prompt, warnings):
    with ModelServer(script) as server:
        client = local(server)
        assert [client.ask(prompt, 100).text for _ in range(2)] == ["hello"] * 2
    assert caplog.text.count("OLLAMA_CONTEXT_LENGTH") == warnings


@pytest.mark.parametrize("version", VLLM_WORDINGS)
def test_vllm_gives_a_reply_what_the_prompt_leaves_of_its_context(version):
    with ModelServer(vllm("hello", 9500, version)) as server:
        client = local(server)
        assert [client.ask(LONG, 32_000).text, client.ask(SHORT, 500).text] == ["hello"] * 2
    assert [request.cap for request in server.requests] == [32_000, None, 500]


def test_a_host_whose_default_cap_is_too_large_gets_one_that_fits():
    with ModelServer(vllm("hello", 16_384, default_cap=16_384)) as server:
        assert local(server).ask(LONG, 32_000).text == "hello"
    assert server.requests[-1].cap > 4000


def test_a_prompt_past_the_context_names_the_settings_and_costs_nothing():
    with ModelServer(vllm("hello", 4096)) as server, pytest.raises(ModelError, match="--max-model-len") as caught:
        local(server).ask(LONG, 32_000)
    assert (caught.value.retryable, caught.value.billed, len(server.requests)) == (False, False, 2)


@pytest.mark.parametrize(
    ("spec", "model", "most"), [("anthropic", "claude-haiku-4-5", 64_000), ("openai", "gpt-4o", 16_384)]
)
def test_a_cap_past_the_models_own_is_lowered_once_and_for_all(spec, model, most):
    with ModelServer(lambda request: str(request.cap)) as server:
        client = connect(spec, model, base_url=server.base_url(spec))
        assert [client.ask(SHORT, cap).text for cap in (100_000, 90_000, 50)] == [str(most), str(most), "50"]
    assert len(server.refused) == 1


def test_the_cap_has_room_for_reasoning_by_effort_unless_the_user_sets_it(official, monkeypatch):
    with ModelServer([]) as server:
        efforts = ("none", "low", None, "xhigh", "max")
        caps = [official("openai", server, effort=effort).cap_for(2000) for effort in efforts]
        assert caps == [2000, 10_000, 27_000, 66_000, 98_000]
        client = official("anthropic", server)
        assert (client.cap_for(2000), client.cap_for(2000, chosen=60)) == (27_000, 60)
        monkeypatch.setenv("IBGAMER_REPLY_TOKENS", "5000")
        assert client.cap_for(2000, chosen=60) == 5000
        monkeypatch.setenv("IBGAMER_REPLY_TOKENS", "5k")
        with pytest.raises(InputError, match="IBGAMER_REPLY_TOKENS"):
            local(server)


def test_a_local_model_gets_room_to_reason_once_it_is_seen_to(caplog):
    with ModelServer(["plain", Say("", "cut off", (50, 1000), thinking="Let me see.")]) as server:
        client, caps = local(server), []
        for _ in range(2):
            client.ask(SHORT, client.cap_for(1000))
            caps.append(client.cap_for(1000))
    assert caps == [1000, 26_000] and "IBGAMER_REPLY_TOKENS" in caplog.text


@pytest.mark.parametrize("spec", ["anthropic", "openai"])
def test_a_refused_temperature_is_left_out_and_said_once(official, caplog, spec):
    with ModelServer(lambda _: "hello") as server:
        client = official(spec, server)
        assert [client.ask(replace(SHORT, temperature=0.4), 50).text for _ in range(2)] == ["hello"] * 2
    assert (len(server.refused), caplog.text.count("refuses the temperature")) == (1, 1)


def test_calls_that_are_refused_the_same_part_at_once_all_go_on():
    together = threading.Barrier(3, timeout=30)

    def script(request):
        if "stream_options" not in request.body:
            return "hello"
        together.wait()
        return Fault(422, "Extra inputs are not permitted: stream_options")

    with ModelServer(script) as server, ThreadPoolExecutor(3) as threads:
        client = local(server)
        assert list(threads.map(lambda _: client.ask(SHORT, 50).text, range(3))) == ["hello"] * 3


def test_openai_itself_is_asked_through_responses_with_its_tools(official):
    prompt = replace(WITH_TOOLS, images=(png(),))
    with ModelServer([replace(call("move", action="jump"), text="Jumping now, at last.")]) as server:
        reply = official("openai", server, effort="high").ask(prompt, 500)
    (request,) = server.requests
    assert reply == Reply(
        "Jumping now, at last.", 100, 20, False, "complete", (ToolCall("move", '{"action": "jump"}'),)
    )
    assert (request.path, request.tools, request.cap, server.refused) == ("/v1/responses", ["move"], 500, [])
    assert (request.system, request.text, request.images) == (prompt.system, prompt.text, prompt.images)
    assert (request.body["reasoning"], request.body["store"]) == ({"effort": "high"}, False)
    assert request.body["tools"][0]["strict"] is False


@pytest.mark.parametrize(("text", "ended"), [("half", "cut off"), ("No.", "refused"), ("", "refused")])
def test_a_response_says_how_it_ended(official, text, ended):
    with ModelServer([Say(text, ended)]) as server:
        assert official("openai", server).ask(SHORT, 500) == Reply(text, 100, 20, False, ended)


@pytest.mark.parametrize("breaks", ["error", "failed", "drop", "eof"])
def test_a_broken_response_is_never_taken_for_a_reply(official, breaks):
    with ModelServer([Say("the start of", breaks=breaks)]) as server, pytest.raises(ModelError) as caught:
        official("openai", server).ask(SHORT, 500)
    assert caught.value.retryable and caught.value.billed


def test_a_gateway_to_openai_is_asked_through_responses_once_it_refuses_tools():
    with ModelServer(lambda _: call("move")) as server:
        client = local(server, "gpt-6.2-sol")
        assert all(client.ask(WITH_TOOLS, 50).calls for _ in range(2))
        assert local(server).ask(WITH_TOOLS, 50).calls
    assert [request.path for request in server.requests] == [*["/v1/responses"] * 2, "/v1/chat/completions"]
    assert len(server.refused) == 1


def test_a_gateway_without_responses_goes_on_without_tools():
    with ModelServer(lambda request: Fault(404) if request.path == "/v1/responses" else "hello") as server:
        client = local(server, "gpt-6.2-sol")
        with pytest.raises(NoToolsError):
            client.ask(WITH_TOOLS, 50)
        assert client.ask(SHORT, 50).text == "hello"


def test_content_that_streams_as_a_list_is_read_without_its_reasoning():
    with ModelServer([Say("Jump over the next rock.", thinking="Let me see.", as_parts=True)]) as server:
        assert local(server).ask(SHORT, 50).text == "Jump over the next rock."


@pytest.mark.parametrize("spec", ["anthropic", "openai"])
def test_the_unchanging_part_of_a_prompt_is_marked_for_the_cache(official, spec):
    first = Prompt("You write policies.", "The brief.", (png(),), stable_text=10, stable_images=1)
    second = replace(first, text="The brief.\n\nTurn 1 lost.", images=(png(), png(9, 9)))
    with ModelServer(lambda _: "hello") as server:
        for prompt in (first, second, SHORT):
            official(spec, server).ask(prompt, 50)
    one, two, plain = server.requests
    assert one.cached == two.cached == one.parts and len(one.parts) == 3
    assert (two.text, two.images) == (second.text, second.images)
    assert [part["text"] for part in plain.cached] == [SHORT.system]


def test_an_older_openai_model_is_asked_without_breakpoints(official):
    with ModelServer(["hello"]) as server:
        assert official("openai", server, "gpt-4o").ask(SHORT, 50).text == "hello"
    assert "prompt_cache" not in json.dumps(server.requests[0].body)
