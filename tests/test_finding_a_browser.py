"""The first run on other systems, as far as each can be acted out here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ibgamer.browser import chromium, finding
from ibgamer.browser.options import Options
from ibgamer.errors import BrowserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins are shell scripts.")

SNAP_STUB = """if ! [ -x /snap/bin/chromium ]; then
  echo "Command '$0' requires the chromium snap to be installed." >&2; exit 1
fi"""


def program(path, script=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no browser. The folder returned is its PATH."""
    for name in ("IBGAMER_BROWSER", "PLAYWRIGHT_BROWSERS_PATH", "INIT_CWD", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


def test_windows_looks_along_the_path_without_an_error(bare, monkeypatch):
    chrome = program(bare / "chrome.exe")
    monkeypatch.setenv("PATHEXT", ".exe")
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("shutil._win_path_needs_curdir", lambda *_: False, raising=False)  # From Python 3.12.
        assert finding.installed_browser() == chrome


def test_ubuntus_stub_is_passed_over_unless_its_snap_is_there(bare, monkeypatch):
    stub, chrome = program(bare / "chromium-browser", SNAP_STUB), program(bare / "google-chrome")
    monkeypatch.setattr(finding, "_SNAP", bare / "snap")
    assert finding.installed_browser() == chrome
    program(bare / "snap")
    assert finding.installed_browser() == stub


@pytest.mark.parametrize(
    ("platform", "variable", "cache"),
    [
        ("linux", "XDG_CACHE_HOME", "elsewhere"),
        ("darwin", "XDG_CACHE_HOME", "Library/Caches"),
        ("win32", "XDG_CACHE_HOME", "AppData/Local"),
        ("win32", "LOCALAPPDATA", "elsewhere"),
    ],
)
def test_playwrights_download_is_found_in_each_systems_cache(bare, tmp_path, monkeypatch, platform, variable, cache):
    monkeypatch.setenv(variable, str(tmp_path / "elsewhere"))
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        assert finding._playwright_cache() == tmp_path / cache / "ms-playwright"


@pytest.mark.parametrize("chosen", ["0", pytest.param("browsers", marks=pytest.mark.slow)])
def test_the_download_is_looked_for_where_playwright_says_that_it_puts_it(bare, monkeypatch, chosen):
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", chosen)
    words = [sys.executable, "-m", "playwright", "install", "chromium", "--only-shell", "--dry-run"]
    said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert f" {finding._playwright_cache().resolve()}{os.sep}chromium_headless_shell-" in said


def test_an_install_says_which_way_worked_and_is_not_timed_as_play(cli, monkeypatch, request):
    real = finding.find_browser()
    folder = request.getfixturevalue("bare")
    folder.mkdir()
    ways = [["/bin/sh", "-c", "exit 3"], ["/bin/ln", "-s", str(real), str(folder / "chromium")]]
    monkeypatch.setattr(finding, "_installers", lambda *_: ways)
    monkeypatch.setattr(finding, "_candidates", lambda _: [folder / "chromium"])
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setenv("IBGAMER_OFFLINE", "0")
    # Playing's clock is a day ahead once the browser is there.
    clock = type("Clock", (), {"monotonic": lambda: 86_400 * (folder / "chromium").exists()})
    monkeypatch.setattr("ibgamer.runtime.playing.time", clock)
    ran = cli("play", "dino", "--seconds", "0.2", "--json")
    assert ran.json["wall_seconds"] == 0
    _, failed, again, worked = ran.err.splitlines()[:4]
    assert "status 3" in failed and again.startswith("Trying another way") and worked.startswith("That worked")


@pytest.mark.parametrize(
    ("switch", "words"), [("1\n", ("AppArmor", "Google Chrome", "userns")), ("0\n", ("container",))]
)
def test_a_sandbox_that_will_not_start_is_blamed_on_its_cause(tmp_path, monkeypatch, switch, words):
    Path("switch").write_text(switch)
    monkeypatch.setattr(chromium, "APPARMOR_SWITCH", Path("switch"))
    with pytest.raises(BrowserError) as caught:
        chromium.Browser(program(tmp_path / "chrome", "echo 'FATAL: No usable sandbox!' >&2"), Options())
    assert all(word in str(caught.value) for word in words)
    assert ("AppArmor" in str(caught.value)) == ("AppArmor" in words)


def test_the_browser_is_told_not_to_relaunch():
    assert {"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"} <= set(chromium.flags(Options()))
