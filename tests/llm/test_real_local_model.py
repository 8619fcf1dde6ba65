"""The `openai` client against a real text-only model. LOCAL_MODEL_URL is its server's base URL (docs/coders.md)."""

import os
from pathlib import Path

import pytest
from support.games import hurdles
from support.model_servers import png

from ibgamer.llm import ModelError, Prompt, connect, estimate_tokens

pytestmark = pytest.mark.outside

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def client():
    if "LOCAL_MODEL_URL" not in os.environ:
        pytest.skip("LOCAL_MODEL_URL is not set")
    return connect("openai", MODEL, base_url=os.environ["LOCAL_MODEL_URL"])


def test_a_prompt_with_an_image_is_answered_from_its_text(client):
    reply = client.ask(Prompt("Be brief.", "What is the capital of France?", (png(),)), 60)
    assert "Paris" in reply.text and not reply.estimated


def test_a_long_reply_is_cut_off_at_the_cap(client):
    reply = client.ask(Prompt("", "Tell a long story about a dinosaur."), 8)
    assert (reply.ended, reply.output_tokens) == ("cut off", 8)


@pytest.mark.parametrize(
    "text",
    [
        Path(__file__).read_text(),
        str([{"x": index * 37.25, "y": -index} for index in range(40)]),
        "The rocks come faster as the run goes on, so leave the ground earlier. " * 10,
        "恐竜は岩を跳び越える。" * 10,
    ],
    ids=["code", "numbers", "prose", "japanese"],
)
def test_the_estimate_is_not_below_the_real_count(client, text):
    prompt = Prompt("Be brief.", text)
    reply = client.ask(prompt, 1)
    assert not reply.estimated and reply.input_tokens <= estimate_tokens(prompt)


def test_a_prompt_past_the_context_is_a_lasting_error(client):
    with pytest.raises(ModelError, match="context") as caught:
        client.ask(Prompt("", "1 2 3 " * 5000), 8)
    assert not caught.value.retryable


def test_its_useless_replies_do_no_harm_in_training(client, cli, home):
    game = hurdles(seconds=1)
    definition = game.file.read_bytes()
    coder = ["--coder", "openai", "--model", MODEL, "--base-url", os.environ["LOCAL_MODEL_URL"]]
    # It rambles until it is cut off, so the limit leaves little more than the shortest reply.
    ran = cli("train", "hurdles", *coder, "--iterations", 1, "--max-tokens", 8_200, "--json")
    print(ran.err)
    assert (ran.status, ran.json["kept"]) == (0, [])
    assert next(home.glob("runs/hurdles/*/0001/reply.md")).read_text("utf-8")
    assert (game.history.numbers(), game.file.read_bytes()) == ([], definition)
