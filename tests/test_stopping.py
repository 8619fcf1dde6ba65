"""What a command leaves behind when it is stopped or killed, and what it then says."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support.games import HURDLES, hurdles, write_game
from support.packs import pack_files, trained, zipped

from ibgamer.cli import library
from ibgamer.interrupts import Interrupts
from ibgamer.library.registry import find_game
from ibgamer.packs.transaction import transaction
from ibgamer.scratch import ScratchFolder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal.")
IBGAMER = [sys.executable, "-m", "ibgamer"]


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """An empty folder as the system's temporary one."""
    folder = tmp_path / "tmp"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


def test_sigterm_stops_play_as_ctrl_c_does_and_leaves_no_folder(temporary):
    write_game("endless", HURDLES, seconds=3000)
    words = [*IBGAMER, "play", "endless", "--engine", "random", "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as command:
        command.stderr.readline()
        assert list(temporary.glob("ibgamer-*"))
        command.terminate()
        assert command.stderr.read().endswith("Stopped.\n")
    assert (command.returncode, list(temporary.glob("ibgamer-*"))) == (143, [])


@pytest.mark.slow
def test_sigterm_ends_the_mcp_server_though_its_input_stays_open(temporary):
    hurdles()
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "observe", "arguments": {"size": 64}}},
    ]
    with subprocess.Popen([*IBGAMER, "mcp", "hurdles"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
            server.stdin.flush()
            assert "id" not in message or "result" in json.loads(server.stdout.readline())
        assert list(temporary.glob("ibgamer-*"))
        server.terminate()
        assert (server.wait(30), list(temporary.glob("ibgamer-*"))) == (143, [])


def test_a_second_sigterm_does_not_break_off_the_clean_up():
    before = signal.getsignal(signal.SIGTERM)
    with Interrupts() as interrupts:
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
    assert interrupts.terminated and signal.getsignal(signal.SIGTERM) == before


def test_a_later_run_clears_a_killed_ones_folder_and_no_other(temporary):
    (temporary / "ibgamer-notes").mkdir()
    with ScratchFolder() as in_use:
        script = "import os, ibgamer.scratch as s; folder = s.ScratchFolder(); os.kill(os.getpid(), 9)"
        subprocess.run([sys.executable, "-c", script], check=False)
        assert len(list(temporary.iterdir())) == 3
        ScratchFolder().close()
        assert set(temporary.iterdir()) == {in_use, temporary / "ibgamer-notes"}


def test_a_later_command_puts_back_the_file_that_a_killed_import_was_replacing(cli, home):
    script = """
import os, pathlib
from ibgamer.packs.transaction import transaction
with transaction([]) as change:
    (change.draft / "engines").mkdir(parents=True)
    (change.draft / "engines/mine.yaml").write_text("new")
    rename = pathlib.Path.rename
    pathlib.Path.rename = lambda *paths: (rename(*paths), os.kill(os.getpid(), 9))
    change.put(pathlib.Path("engines/mine.yaml"))
"""
    mine = home / "engines/mine.yaml"
    mine.parent.mkdir(parents=True)
    mine.write_text("old")
    subprocess.run([sys.executable, "-c", script], check=False)
    assert list(home.glob(".change-*")) and not mine.exists()
    assert cli("config").status == 0
    assert (list(home.glob(".change-*")), mine.read_text()) == ([], "old")


def test_a_change_in_progress_is_not_cleared(cli, home):
    with transaction([]):
        assert cli("config").status == 0
        assert list(home.glob(".change-*"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_import_that_is_interrupted_once_all_is_installed_says_so(cli, monkeypatch, tmp_path, number):
    pack, say = zipped(pack_files(trained([5]))), library.say_installed
    monkeypatch.setenv("IBGAMER_HOME", str(tmp_path / "other"))
    monkeypatch.setattr(library, "say_installed", lambda *given: (os.kill(os.getpid(), number), say(*given)))
    before = signal.getsignal(number)
    ran = cli("library", "import", pack, "--yes")
    assert ran.status == 0 and "Stopped" not in ran.err
    assert find_game("hurdles").history.numbers() == [1]
    assert signal.getsignal(number) == before
