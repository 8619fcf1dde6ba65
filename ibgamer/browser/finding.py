"""Finds an installed Chromium, Chrome or Edge, or else installs one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import BrowserError

_HEADLESS_ONLY = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_WITH_WINDOWS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_MAC_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
_WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_DOWNLOAD_TIMEOUT_S = 600
_SNAP_STUB = b"requires the chromium snap to be installed"
_SNAP = Path("/snap/bin/chromium")


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def installed_browser(headed: bool = False) -> Path | None:
    """IBGAMER_BROWSER, or the first browser found. The headless shell comes first, since it starts fastest."""
    chosen = settings.get("IBGAMER_BROWSER")
    if not chosen:
        programs = filter(None, map(_program, _candidates(headed)))
        return next((program for program in programs if not _lacks_its_snap(program)), None)
    if program := _program(Path(chosen).expanduser()):
        return program
    raise BrowserError(f"IBGAMER_BROWSER is {chosen}, which is not a program. Set it to a Chromium or Chrome.")


def find_browser(headed: bool = False, offline: bool = False) -> Path:
    """An installed browser. If there is none, one is installed first, unless `offline`."""
    download = [sys.executable, "-m", "playwright", "install", "chromium", "--no-shell" if headed else "--only-shell"]
    if found := installed_browser(headed):
        return found
    lead = "No browser found, so one is installed. This happens once. Running"
    for command in [] if offline else _installers(download, headed):
        _say(f"{lead}: {' '.join(command)}")
        failure = _run(command)
        if found := installed_browser(headed):
            _say(f"That worked: the browser is {found}.")
            return found
        if failure:
            _say(failure)
        lead = "Trying another way" if failure else "Then"
    why = "offline mode installs none" if offline else "none could be installed"
    raise BrowserError(
        f"No Chromium, Chrome or Edge was found, and {why}. Set IBGAMER_BROWSER to one, or run\n"
        f"`{' '.join(download)}` (on Debian: `sudo apt-get install chromium`)."
    )


def _program(name: Path) -> Path | None:
    found = shutil.which(str(name))  # On Windows before Python 3.12, it raises if it is given a Path.
    return Path(found) if found else None


def _lacks_its_snap(program: Path) -> bool:
    """Ubuntu's `chromium-browser` is a script that runs a snap, which a container does not have."""
    try:
        with program.open("rb") as file:
            return _SNAP_STUB in file.read(4096) and not _SNAP.exists()
    except OSError:
        return False


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _installers(download: list[str], headed: bool) -> Iterator[list[str]]:
    if not (is_root() and shutil.which("apt-get")):
        yield download
        return
    yield [*download, "--with-deps"]
    yield ["apt-get", "update"]
    for package in ["chromium"] if headed else ["chromium-headless-shell", "chromium"]:
        yield ["apt-get", "install", "-y", "--no-install-recommends", package, "fonts-dejavu-core"]


def _run(command: list[str]) -> str | None:
    """How the command failed, if it did."""
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, timeout=_DOWNLOAD_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        return f"That took over {_DOWNLOAD_TIMEOUT_S} s."
    return f"That failed with status {done.returncode}." if done.returncode else None


def _candidates(headed: bool) -> Iterator[Path]:
    names = _WITH_WINDOWS if headed else _HEADLESS_ONLY + _WITH_WINDOWS
    yield from map(Path, names)
    yield from (Path(f"/Applications/{app}.app/Contents/MacOS/{app}") for app in _MAC_APPS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            yield from (Path(os.environ[variable], app) for app in _WINDOWS_APPS)
    for download in sorted(_playwright_cache().glob("chromium*"), reverse=True):
        yield from (file for file in download.glob("*/*") if file.name.removesuffix(".exe") in names)
        yield from download.glob("*/*.app/Contents/MacOS/*")


def _playwright_cache() -> Path:
    """Where Playwright puts its downloads, by its own rules."""
    chosen = os.environ.get("PLAYWRIGHT_BROWSERS_PATH")
    if chosen == "0":
        return Path(str(files("playwright")), "driver", "package", ".local-browsers")
    if chosen:
        return Path(os.environ.get("INIT_CWD", ""), chosen).absolute()
    caches = {
        "darwin": Path.home() / "Library/Caches",
        "win32": os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local",
    }
    return Path(caches.get(sys.platform) or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "ms-playwright")
