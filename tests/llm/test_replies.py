import pytest

from ibgamer.llm.prompt_file import ModelChoice, PromptFile
from ibgamer.llm.replies import json_objects, one_line, without_thinking


@pytest.mark.parametrize(
    ("reply", "text"), [("<think>a</think>b", "b"), ("a</thinking>b", "b"), (" <THINK>a", ""), ("a", "a")]
)
def test_thinking_is_dropped(reply, text):
    assert without_thinking(reply) == text


def test_json_objects_come_last_first_and_inner_ones_only_on_request():
    text = '{"a": 1} or {"broken": or {"b": {"c": 2}}'
    assert json_objects(text) == [{"b": {"c": 2}}, {"a": 1}]
    assert json_objects(text, nested=True) == [{"c": 2}, {"b": {"c": 2}}, {"a": 1}]


def test_untrusted_text_becomes_one_short_printable_line():
    assert one_line("a\n b\x1b[2J" + "c" * 50, 8) == "a b[2Jcc"


def test_a_file_completes_the_choice_of_only_its_own_provider():
    file = PromptFile(kind="agent", provider="openai", model="small", base_url="http://localhost:1/v1")
    assert file.complete(ModelChoice(model="large")) == ModelChoice("openai", "large", None, "http://localhost:1/v1")
    assert file.complete(ModelChoice("anthropic")) == ModelChoice("anthropic")
