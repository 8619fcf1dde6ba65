"""The clients that run a program, with small scripts in its place. test_real_clis.py runs the real CLIs."""

import contextlib
import json
import shlex
import sys
import time
from pathlib import Path

import psutil
import pytest
from support.model_servers import png

from ibgamer.errors import InputError
from ibgamer.llm import ModelError, Prompt, Reply, connect

PROMPT = Prompt("system-marker", "text-marker é $(touch x)", (png(),))
LOOPBACK = "http://127.0.0.1:9"


def command(code):
    return connect("command:" + shlex.join([sys.executable, "-ISXutf8", "-c", f"import os, sys, time\n{code}"]))


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Connect to a script that notes how it was run in seen.json, then prints the given events."""

    def install(spec, *events):
        lines = "".join(json.dumps(event) + "\n" for event in events)
        (tmp_path / spec).write_text(
            f"#!{sys.executable} -IS\nimport json, os, sys\n"
            "seen = dict(argv=sys.argv, env=dict(os.environ), cwd=os.getcwd(), files=os.listdir(), stdin=input())\n"
            f"with open({str(tmp_path / 'seen.json')!r}, 'w') as file: json.dump(seen, file)\n"
            f"print('a warning'); print({lines!r}); sys.exit('error: unknown option')"
        )
        (tmp_path / spec).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("HOME", str(tmp_path))
        return connect(spec, base_url=LOOPBACK)

    return install


def test_a_command_reads_the_brief_and_prints_the_reply():
    client = command("print(sys.stdin.read(), os.path.getsize(os.environ['IBGAMER_IMAGES']), end='')")
    reply = client.ask(PROMPT, 10)
    assert reply.text == f"{PROMPT.system}\n\n{PROMPT.text} {len(png())}"
    assert (reply.ended, reply.estimated, client.name) == ("complete", True, f"command/{Path(sys.executable).name}")


def test_a_command_may_ignore_a_long_brief_and_print_a_bom_or_bad_bytes():
    client = command(r"os.write(1, b'\xef\xbb\xbfok \xff')")
    assert client.ask(Prompt("", "x" * 200_000), 10).text == "ok \ufffd"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('half'); sys.exit('bad key sk-abcdef123456')", r"exit status 1: bad key \[key\]"),
        ("while True: print(' ' * 9999); time.sleep(0.0001)", "limit of 1,000,000 characters"),
        ("os.ftruncate(2, 10**8); time.sleep(60)", "over 64 MB"),
    ],
)
def test_a_command_that_fails_or_floods_gives_no_reply(code, message):
    with pytest.raises(ModelError, match=message) as caught:
        command(code).ask(PROMPT, 10)
    assert not caught.value.retryable


def test_a_script_without_an_interpreter_is_explained(tmp_path):
    (tmp_path / "coder").write_text("print('hello')")
    (tmp_path / "coder").chmod(0o755)
    with pytest.raises(ModelError, match="#! line"):
        connect("command:./coder").ask(PROMPT, 10)


@pytest.mark.parametrize("ending", ["timeout", "ctrl-c", "exit"])
def test_no_child_outlives_the_call(ending, tmp_path):
    def on_tokens(tokens):
        if tokens and ending == "ctrl-c":
            raise KeyboardInterrupt

    client = command(
        "if not (child := os.fork()): time.sleep(60)\n"
        "with open('pids', 'w') as file: print(os.getpid(), child, file=file)\n"
        f"print('started', flush=True); time.sleep({0 if ending == 'exit' else 60})"
    )
    error = {"timeout": ModelError, "ctrl-c": KeyboardInterrupt}.get(ending)
    with pytest.raises(error) if error else contextlib.nullcontext():
        client.ask(PROMPT, 10, on_tokens, timeout=1 if ending == "timeout" else 30)
    for pid in (tmp_path / "pids").read_text().split():
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(int(pid))
            for _ in range(500):
                if process.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(0.01)
            assert process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("spec", ["claude", "codex"])
def test_a_cli_gets_an_empty_folder_no_keys_and_the_prompt_outside_argv(spec, cli, tmp_path, monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "HF_TOKEN", "TYPESAFE_API_KEY"):
        monkeypatch.setenv(name, "our-key")
    with pytest.raises(ModelError, match="exit status 1: error: unknown option"):
        cli(spec).ask(PROMPT, 10)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert "text-marker" in seen["stdin"] and "-marker" not in str(seen["argv"])
    assert "our-key" not in seen["env"].values()
    assert seen["files"] == [] and not Path(seen["cwd"]).parent.exists()


def streamed(**event):
    return {"type": "stream_event", "event": event}


def message(text):
    return {"type": "item.completed", "item": {"type": "agent_message", "text": text}}


USAGE = {"input_tokens": 7, "output_tokens": 3}


@pytest.mark.parametrize(
    ("spec", "events"),
    [
        ("claude", [{"type": "result", "result": "hello", "usage": USAGE}]),
        (
            "codex",
            [
                {"type": "error", "message": "Reconnecting"},
                message("hello"),
                {"type": "turn.completed", "usage": USAGE},
            ],
        ),
    ],
)
def test_a_clis_reply_and_counts_are_read(spec, events, cli):
    assert cli(spec, *events).ask(PROMPT, 10) == Reply("hello", 7, 3, False, "complete")


def test_a_cli_is_stopped_at_the_first_cut_off(cli):
    text = streamed(type="content_block_delta", delta={"text": "half"})
    cut = streamed(type="message_delta", delta={"stop_reason": "max_tokens"})
    claude = cli("claude", text, cut, text, {"type": "result", "result": "the rest"})
    codex = cli("codex", message("half"), {"type": "error", "message": "reason: max_output_tokens"}, message("again"))
    for client in (claude, codex):
        reply = client.ask(PROMPT, 10)
        assert (reply.text, reply.ended) == ("half", "cut off")


@pytest.mark.parametrize(
    ("spec", "event", "said", "retryable"),
    [
        ("claude", {"type": "system", "subtype": "init", "tools": ["Bash"]}, "tools", False),
        ("codex", {"type": "item.started", "item": {"type": "command_execution"}}, "a tool", False),
        ("claude", {"type": "result", "is_error": True, "result": "Not logged in"}, "claude auth login", False),
        ("claude", {"type": "result", "is_error": True, "api_error_status": 529}, "later", True),
        ("codex", {"type": "turn.failed", "error": {"message": "unexpected status 401"}}, "codex login", False),
        ("codex", {"type": "turn.failed", "error": {"message": "last status: 429"}}, "later", True),
    ],
)
def test_a_cli_that_fails_or_offers_tools_gives_no_reply(spec, event, said, retryable, cli):
    with pytest.raises(ModelError, match=said) as caught:
        cli(spec, event).ask(PROMPT, 10)
    assert caught.value.retryable == retryable


@pytest.mark.parametrize("spec", ["claude", "codex"])
def test_offline_a_cli_may_not_use_its_hosted_service(spec, cli):
    cli(spec)
    with pytest.raises(InputError, match="Offline"):
        connect(spec)


def test_codex_keeps_only_the_login_store_of_the_users_configuration(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    (tmp_path / "config.toml").write_text('cli_auth_credentials_store = "keyring"\nnotify = ["mine"]')
    cli("codex", {"type": "turn.completed"}).ask(PROMPT, 10)
    argv = json.loads((tmp_path / "seen.json").read_text())["argv"]
    assert '--config=cli_auth_credentials_store="keyring"' in argv and "notify" not in str(argv)
