"""Both SDK clients, through the real SDKs, against loopback servers."""

import asyncio
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from support.model_servers import Fault, ModelServer, Say, png

from ibgamer.llm import ModelError, NoToolsError, Prompt, Reply, Tool, connect, estimate_tokens

PROMPT = Prompt("You write policies.", "Écris une règle.", (png(),))
both = pytest.mark.parametrize("spec", ["anthropic", "openai"])


def ask(spec, server, prompt=PROMPT, **options):
    return connect(spec, base_url=server.base_url(spec)).ask(prompt, 500, **options)


def failure(spec, script, **options):
    with ModelServer(script) as server, pytest.raises(ModelError) as caught:
        ask(spec, server, **options)
    assert len(str(caught.value).splitlines()) <= 2
    return caught.value, server.requests


@both
def test_the_prompt_arrives_whole_and_the_reply_streams_back_without_its_reasoning(spec):
    counts = []
    with ModelServer([Say("Voilà. " * 9, usage=(321, 45), thinking="Let me see.")]) as server:
        client = connect(spec, "some-model", "High", server.base_url(spec))
        reply = client.ask(PROMPT, 500, counts.append)
    (request,) = server.requests
    assert client.name == f"{spec}/some-model"
    assert reply == Reply("Voilà. " * 9, 321, 45, estimated=False, ended="complete")
    assert Prompt(request.system, request.text, request.images) == PROMPT
    assert (request.body["model"], request.body["max_tokens"]) == ("some-model", 500)
    assert (request.body.get("reasoning_effort") or request.body["output_config"]["effort"]) == "high"
    assert "tools" not in request.body
    assert counts[-1] == 45


@both
@pytest.mark.parametrize(("text", "ended"), [("half", "cut off"), ("No.", "refused"), ("", "refused")])
def test_a_reply_says_how_it_ended(spec, text, ended):
    with ModelServer([Say(text, ended)]) as server:
        assert ask(spec, server) == Reply(text, 100, 20, False, ended)


@both
def test_tokens_are_estimated_when_the_server_counts_none(spec):
    with ModelServer([Say("one two", usage=None)]) as server:
        assert ask(spec, server) == Reply("one two", estimate_tokens(PROMPT), 2, True, "complete")


@both
def test_rate_limits_and_overload_are_retried(spec):
    with ModelServer([Fault(429), Fault(529), Fault(500), "at last"]) as server:
        assert ask(spec, server).text == "at last"


@both
@pytest.mark.parametrize(
    ("status", "retryable", "remedy"),
    [(429, True, "later"), (401, False, "_API_KEY"), (404, False, "--model"), (400, False, "--effort")],
)
def test_a_lasting_fault_names_its_cause_and_remedy(spec, status, retryable, remedy):
    error, requests = failure(spec, lambda _: Fault(status, "the cause\n\x1b[2J" + "x" * 5000))
    assert (error.retryable, len(requests)) == (retryable, 5 if retryable else 1)
    assert "the cause" in str(error) and remedy in str(error)
    assert "\x1b" not in str(error) and len(str(error)) < 500


@both
@pytest.mark.parametrize("breaks", ["error", "drop", "eof", "garbage"])
def test_a_broken_stream_is_never_taken_for_a_reply(spec, breaks):
    error, _ = failure(spec, [Say("the start of", breaks=breaks)])
    assert error.retryable == (breaks != "garbage")


@both
@pytest.mark.parametrize("step", [Say("slow", breaks="stall"), Fault(503, retry_after=100)])
def test_the_timeout_bounds_a_trickle_and_a_long_retry_after(spec, step):
    error, requests = failure(spec, [step, "too soon"], timeout=0.3)
    assert error.retryable and "within 0.3 s" in str(error)
    assert len(requests) <= 1


@both
def test_a_server_that_is_down_is_named(spec, monkeypatch):
    monkeypatch.setattr(f"ibgamer.llm.{spec}_api.RETRIES", 0)
    with ModelServer([]) as server:
        pass
    with pytest.raises(ModelError, match=r"connection to 127\.0\.0\.1:\d+") as caught:
        ask(spec, server)
    assert caught.value.retryable


@both
def test_the_key_is_sent_but_never_shown(spec, monkeypatch):
    key = "hunter2-hunter2"
    monkeypatch.setenv(f"{spec.upper()}_API_KEY", f"{key}\n")
    error, (request,) = failure(spec, [Fault(401, f"Incorrect key: {key}")])
    assert key in str(request.headers)
    assert key not in "".join(traceback.format_exception(error))


@both
def test_the_base_url_may_come_from_dotenv(spec, tmp_path):
    with ModelServer(["hello"]) as server:
        (tmp_path / ".env").write_text(f"{spec.upper()}_BASE_URL={server.base_url(spec)}\n")
        assert connect(spec).ask(PROMPT, 10).text == "hello"


@both
def test_half_a_surrogate_pair_from_a_page_does_not_stop_the_prompt(spec):
    with ModelServer(lambda request: request.text) as server:
        assert ask(spec, server, Prompt("", "score \ud83d")).text == "score ?"


@both
def test_tokens_show_before_the_reply_ends_and_ctrl_c_abandons_it(spec):
    def interrupt(tokens):
        if tokens:
            raise KeyboardInterrupt

    with ModelServer([Say("so far", breaks="stall")]) as server, pytest.raises(KeyboardInterrupt):
        ask(spec, server, on_tokens=interrupt, timeout=30)


def test_asking_works_while_the_thread_runs_an_event_loop():
    async def inside():
        return ask("openai", server).text

    with ModelServer(["hello"]) as server, ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, inside()).result() == "hello"


@pytest.mark.parametrize(
    "fault", [Fault(500, "image input is not supported"), Fault(400, "tiny is not a multimodal model")]
)
def test_a_text_only_model_gets_the_text_alone_from_then_on(fault):
    with ModelServer(lambda request: fault if request.images else request.text) as server:
        client = connect("openai", base_url=server.base_url("openai"))
        assert client.ask(PROMPT, 10).text == PROMPT.text
        server.requests.clear()
        client.ask(PROMPT, 10)
    assert [request.images for request in server.requests] == [()]


def test_a_vision_model_that_refuses_tools_keeps_its_images():
    prompt = replace(PROMPT, tools=(Tool("move", "", {"type": "object"}),))
    with ModelServer([Fault(400, "llama3.2-vision does not support tools"), "hello"]) as server:
        client = connect("openai", "llama3.2-vision", base_url=server.base_url("openai"))
        with pytest.raises(NoToolsError):
            client.ask(prompt, 10)
        client.ask(PROMPT, 10)
    assert server.requests[1].images


def test_optional_fields_that_a_server_rejects_are_dropped_or_renamed():
    def strict(request):
        if "stream_options" in request.body:
            return Fault(422, "Extra inputs are not permitted: stream_options")
        if "max_tokens" in request.body:
            return Fault(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens'.")
        return str(request.body["max_completion_tokens"])

    with ModelServer(strict) as server:
        reply = ask("openai", server)
    assert (reply.text, reply.estimated) == ("500", True)


def test_an_empty_account_is_not_worth_retrying():
    error, _ = failure("openai", lambda _: Fault(429, code="insufficient_quota"))
    assert not error.retryable and "credit" in str(error)


def test_a_filtered_prompt_is_a_refusal():
    with ModelServer([Fault(400, code="content_filter")]) as server:
        assert ask("openai", server).ended == "refused"
