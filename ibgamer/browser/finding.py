"""Finds an installed Chromium, Chrome or Edge, or else installs one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import BrowserError

_HEADLESS_ONLY = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_WITH_WINDOWS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_MAC_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
_WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_DOWNLOAD_TIMEOUT_S = 600


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def installed_browser(headed: bool = False) -> Path | None:
    """IBGAMER_BROWSER, or the first browser found. The headless shell comes first, since it starts fastest."""
    chosen = settings.get("IBGAMER_BROWSER")
    if chosen and not shutil.which(Path(chosen).expanduser()):
        raise BrowserError(f"IBGAMER_BROWSER is {chosen}, which is not a program. Set it to a Chromium or Chrome.")
    candidates = [Path(chosen).expanduser()] if chosen else _candidates(headed)
    return next((Path(found) for candidate in candidates if (found := shutil.which(candidate))), None)


def find_browser(headed: bool = False, offline: bool = False) -> Path:
    """An installed browser. If there is none, one is installed first, unless `offline`."""
    download = [sys.executable, "-m", "playwright", "install", "chromium", "--no-shell" if headed else "--only-shell"]
    if found := installed_browser(headed):
        return found
    for command in [] if offline else _installers(download, headed):
        print(f"No browser found. Running: {' '.join(command)}", file=sys.stderr, flush=True)
        _run(command)
        if found := installed_browser(headed):
            return found
    why = "offline mode installs none" if offline else "none could be installed"
    raise BrowserError(
        f"No Chromium, Chrome or Edge was found, and {why}. Set IBGAMER_BROWSER to one, or run\n"
        f"`{' '.join(download)}` (on Debian: `sudo apt-get install chromium`)."
    )


def _installers(download: list[str], headed: bool) -> Iterator[list[str]]:
    if not (is_root() and shutil.which("apt-get")):
        yield download
        return
    yield [*download, "--with-deps"]
    yield ["apt-get", "update"]
    for package in ["chromium"] if headed else ["chromium-headless-shell", "chromium"]:
        yield ["apt-get", "install", "-y", "--no-install-recommends", package, "fonts-dejavu-core"]


def _run(command: list[str]) -> None:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, timeout=_DOWNLOAD_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        print(f"That took over {_DOWNLOAD_TIMEOUT_S} s.", file=sys.stderr)
    else:
        if done.returncode:
            print(f"That failed with status {done.returncode}.", file=sys.stderr)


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
    caches = {"darwin": "Library/Caches", "win32": "AppData/Local"}
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / caches.get(sys.platform, ".cache")
    return Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or Path(cache, "ms-playwright"))
