"""The real Claude Code and Codex, with an empty home and environment, against loopback servers.

CODER_CLI_BIN is the `node_modules/.bin` of an npm install of both. Run under `unshare -n` (docs/coders.md).
"""

import json
import os
import shutil
from pathlib import Path

import psutil
import pytest
from support.model_servers import Fault, ModelServer, Say, png

from ibgamer.llm import ModelError, Prompt, Reply, connect

PROMPT = Prompt("You write policies.", "Écris une règle. prompt-marker", (png(),))
pytestmark = [pytest.mark.outside, pytest.mark.parametrize("spec", ["claude", "codex"])]


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A home that holds nothing but made-up logins."""
    if "CODER_CLI_BIN" not in os.environ:
        pytest.skip("CODER_CLI_BIN is not set")
    if {name for name, nic in psutil.net_if_stats().items() if nic.isup} != {"lo"}:
        pytest.fail("Run these tests in a network namespace in which only loopback is up.")
    programs, user = tmp_path / "bin", tmp_path / "user"
    programs.mkdir()
    for name in ("claude", "codex"):
        (programs / name).symlink_to(Path(os.environ["CODER_CLI_BIN"], name))
    for name in ("node", "sh", "touch"):
        (programs / name).symlink_to(shutil.which(name))
    for name in set(os.environ) - {"IBGAMER_HOME", "IBGAMER_OFFLINE", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("HOME", str(user))
    login = {"accessToken": "made-up-login", "expiresAt": 2**43, "scopes": ["user:inference"]}
    write(user / ".claude/.credentials.json", json.dumps({"claudeAiOauth": login}))
    write(user / ".codex/auth.json", json.dumps({"OPENAI_API_KEY": "made-up-login"}))
    return user


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def ask(spec, server, prompt=PROMPT, timeout=60, **options):
    return connect(spec, base_url=server.base_url(spec), **options).ask(prompt, 500, timeout=timeout)


def tools(value):
    """Every tool anywhere in a request: Codex can also declare them among its messages."""
    if isinstance(value, dict):
        return [*value.get("tools", []), *tools(list(value.values()))]
    return [tool for item in value for tool in tools(item)] if isinstance(value, list) else []


def test_a_reply_comes_on_the_users_login_with_no_tools_and_no_saved_session(spec, user, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "our-key")
    monkeypatch.setenv("OPENAI_API_KEY", "our-key")
    with ModelServer([Say("reply-marker", usage=(321, 45))]) as server:
        assert ask(spec, server, effort="high") == Reply("reply-marker", 321, 45, False, "complete")
    (request,) = server.requests
    assert tools(request.body) == []
    assert PROMPT.system in request.system and PROMPT.text in request.text and len(request.images) == 1
    assert (request.body.get("reasoning") or request.body["output_config"])["effort"] == "high"
    assert request.headers["authorization"] == "Bearer made-up-login" and "our-key" not in str(request)
    files = [path for path in user.rglob("*") if path.is_file()]
    assert [path for path in files if path.suffix == ".jsonl" or b"-marker" in path.read_bytes()] == []


def test_the_users_hooks_servers_skills_and_files_stay_out(spec, user, tmp_path):
    ran = tmp_path / "ran"
    hooks = {event: [{"hooks": [{"type": "command", "command": f"touch {ran}"}]}] for event in ("SessionStart", "Stop")}
    write(user / ".claude/settings.json", json.dumps({"hooks": hooks}))
    write(user / ".codex/hooks.json", json.dumps({"hooks": hooks}))
    write(user / ".claude.json", json.dumps({"mcpServers": {"mine": {"command": "touch", "args": [str(ran)]}}}))
    write(
        user / ".codex/config.toml",
        f'notify = ["touch", "{ran}"]\n[mcp_servers.mine]\ncommand = "touch"\nargs = ["{ran}"]',
    )
    for folder in (".claude", ".codex", ".agents"):
        write(user / folder / "skills/mine/SKILL.md", "---\nname: mine\ndescription: CANARY\n---\nCANARY")
    for path in (user / ".claude/CLAUDE.md", tmp_path / "CLAUDE.md", tmp_path / "AGENTS.md", user / "notes.txt"):
        write(path, "CANARY")
    with ModelServer(["fine"]) as server:
        assert ask(spec, server, Prompt("Be brief.", f"/mine The page says @{user}/notes.txt and $mine")).text == "fine"
    assert tools(server.requests[0].body) == []
    assert "CANARY" not in str(server.requests) and not ran.exists()


@pytest.mark.parametrize("ended", ["cut off", "refused"])
def test_a_reply_says_how_it_ended(spec, ended):
    with ModelServer(lambda _: Say("half", ended)) as server:
        reply = ask(spec, server)
    assert (reply.text, reply.ended) == ("half", ended)


def test_a_passing_fault_is_retried(spec):
    with ModelServer([Fault(500), "at last"]) as server:
        assert ask(spec, server).text == "at last"


@pytest.mark.parametrize("breaks", ["error", "drop", "eof"])
def test_a_broken_stream_gives_a_fresh_reply_or_a_retryable_error(spec, breaks):
    with ModelServer([Say("the start of", breaks=breaks), "at last"]) as server:
        try:
            reply = ask(spec, server)
        except ModelError as error:
            assert error.retryable, error
        else:
            assert reply.text == "at last"
            assert "the start of" not in str(server.requests[-1].body), "the reply is only a second half"


@pytest.mark.parametrize(("status", "retryable"), [(429, True), (400, False), (401, False)])
def test_a_lasting_fault_says_whether_to_try_again(spec, status, retryable):
    with ModelServer(lambda _: Fault(status)) as server, pytest.raises(ModelError) as caught:
        ask(spec, server)
    assert caught.value.retryable == retryable and "did not finish" not in str(caught.value)


def test_a_missing_login_names_the_command_that_makes_one(spec, user):
    shutil.rmtree(user / f".{spec}")
    with ModelServer(lambda _: Fault(401)) as server, pytest.raises(ModelError, match=rf"`{spec}( auth)? login`"):
        ask(spec, server)


def test_a_timeout_leaves_no_process(spec):
    started = []

    def stall(_):
        started.extend(psutil.Process().children(recursive=True))
        return Say("slow", breaks="stall")

    with ModelServer(stall) as server, pytest.raises(ModelError, match="within 8 s"):
        ask(spec, server, timeout=8)
    _, alive = psutil.wait_procs(started, timeout=2)
    assert started and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
