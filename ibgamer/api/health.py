"""The health checks of `ibgamer doctor`. They install nothing, and call no model."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ibgamer import settings
from ibgamer.browser.finding import installed_browser
from ibgamer.browser.site import Site
from ibgamer.engines.server_file import KIND, ServerFile, kind_of
from ibgamer.errors import BrowserError, IbgamerError, InputError
from ibgamer.formats import read_yaml
from ibgamer.library.engine_files import engine_files
from ibgamer.library.registry import find_game, game_files, shipped_games
from ibgamer.runtime import Options, Pool, check, make_plan
from ibgamer.training.coders import choose_coder, client_for
from ibgamer.training.options import TrainingOptions

_TRIAL_GAME = "dino"
_TRIAL_SECONDS = 3
_TRIAL_BYTES = 1 << 16
_LEAST_FREE_MB = 20


@dataclass(frozen=True)
class Diagnosis:
    """The result of one health check. If it is not `ok`, the text says how to fix it."""

    part: str
    ok: bool
    text: str


def diagnose() -> Iterator[Diagnosis]:
    for part, examine in {"browser": _browser, "coder": _coder, "library": _library}.items():
        try:
            for finding in examine():
                yield Diagnosis(part, isinstance(finding, str), str(finding))
        except IbgamerError as error:
            yield Diagnosis(part, False, str(error))


def _browser() -> Iterator[str]:
    if not (program := installed_browser()):
        raise BrowserError(
            "No Chromium, Chrome or Edge was found.\n"
            f"`ibgamer play {_TRIAL_GAME}` installs one when online. Or set IBGAMER_BROWSER to one that you have."
        )
    game = shipped_games()[_TRIAL_GAME]
    with Pool(Options(offline=True)) as pool:
        checked = check(pool, make_plan(game, seconds=_TRIAL_SECONDS), [1])
        name = f"{pool.browser_version} ({program})"
    if not checked.identical or checked.errors:
        fault = f"threw {checked.errors[0]}" if checked.errors else "played differently twice"
        raise BrowserError(f"In {name}, {game.id} {fault}.\nSet IBGAMER_BROWSER to a newer Chromium, Chrome or Edge.")
    yield f"{name} played {game.id} twice, with all {checked.frames} frames the same."


def _coder() -> Iterator[str]:
    try:
        client = client_for(TrainingOptions.of(**choose_coder(None, None, None)))
    except InputError as error:
        raise InputError(f"{error}\n`ibgamer config` shows which coder is chosen, and changes it.") from None
    if client:
        yield f"{client.name} is set up. It was not called, so a wrong key, login or model shows only in `train`."
    else:
        yield "search tunes numbers, and learn finds a first policy. For an LLM: ibgamer config --coder anthropic"


def _library() -> Iterator[str | IbgamerError]:
    home, games = settings.home(), game_files()
    examinations: list[tuple[Callable[[str], None], str, str]] = [(_try_writing, str(home), "")]
    examinations += [(_read_game, name, f"\nMend that, or remove the game {name}.") for name in games]
    examinations += [(_read_engine, str(path), "\nMend or remove that file.") for path in engine_files().values()]
    problems: dict[str, str] = {}
    for examine, name, remedy in examinations:
        try:
            examine(name)
        except IbgamerError as error:
            problems.setdefault(str(error), remedy)
    yield from (IbgamerError(problem + remedy) for problem, remedy in problems.items())
    options = replace(Options.from_settings(), offline=True)
    if not problems:
        found = [find_game(name) for name in games]
        with_policy = sum(bool(game.history.numbers()) for game in found)
        remote = sum(Site(game, options).needs_network for game in found)
        online = f", {remote} that must go online once" if remote else ""
        yield f"{len(found)} games, {with_policy} with a policy{online}. Yours are kept in {home}."


def _try_writing(home: str) -> None:
    folder = next(each for each in (Path(home), *Path(home).parents) if each.exists())
    try:
        # A full disk, or a used-up quota, still takes an empty file.
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(_TRIAL_BYTES))
            file.flush()
            os.fsync(file.fileno())
        free_mb = shutil.disk_usage(folder).free / 1e6
    except OSError as error:
        raise InputError(f"Cannot write to {home}: {error.strerror}. Set IBGAMER_HOME to another folder.") from None
    if free_mb < _LEAST_FREE_MB:
        raise InputError(f"The disk of {home} has {free_mb:.1f} MB free. Make room, or set IBGAMER_HOME to another.")


def _read_game(name: str) -> None:
    game = find_game(name)
    Site(game, Options(offline=True))  # Finds its page, if that is a file.
    game.history.active()
    for version in game.history.versions():
        version.policy.check(game.actions, f"Version {version.number} of {game.id}")


def _read_engine(path: str) -> None:
    if kind_of(Path(path)) == KIND:
        read_yaml(Path(path), ServerFile)
