import subprocess
import sys

import pytest
from support.model_servers import png

from ibgamer.errors import InputError
from ibgamer.llm import Prompt, connect, estimate_tokens


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("antropic", {}, "Did you mean 'anthropic'"),
        ("openai:some-model", {}, "Did you mean 'openai'"),
        ("", {}, "Choose from: anthropic, openai, claude, codex, command:PROGRAM"),
        ("anthropic", {}, "export ANTHROPIC_API_KEY="),
        ("OpenAI", {"base_url": "https://api.openai.com/v1/"}, "export OPENAI_API_KEY="),
        ("anthropic", {"effort": "hihg"}, "Did you mean 'high'"),
        ("openai", {"base_url": "localhost:8080"}, "http://localhost:8080/v1"),
        ("openai", {"base_url": "http://localhost:port"}, "http://localhost:8080/v1"),
        ("openai", {"base_url": "https://models.invalid/v1"}, "Offline, no prompt may go to models.invalid"),
        ("claude", {}, "npm install -g @anthropic-ai/claude-code"),
        ("codex", {}, "npm install -g @openai/codex"),
        ("command:", {}, "names no program"),
        ("command:coder 'open", {}, "No closing quotation"),
        ("command:./absent", {}, "Cannot find a program named './absent'"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_remedy(spec, options, message, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError) as caught:
        connect(spec, **options)
    assert message in str(caught.value)


def test_a_key_with_a_pasted_quote_is_refused_unseen(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“secret”")
    with pytest.raises(InputError, match="Copy the key again") as caught:
        connect("openai")
    assert "secret" not in str(caught.value)


def test_another_server_needs_no_key(monkeypatch):
    monkeypatch.delenv("IBGAMER_OFFLINE")
    assert connect("openai", "tiny", base_url="https://models.invalid/v1").name == "openai/tiny"


def test_importing_the_package_imports_no_sdk():
    code = "import sys, ibgamer.llm; print({'anthropic', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_estimate_prices_each_digit_and_an_images_area():
    empty = estimate_tokens(Prompt("", ""))
    assert estimate_tokens(Prompt("1234", "567890")) == empty + 10
    assert estimate_tokens(Prompt("", "", (png(750, 400),))) >= empty + 400
