"""The game for a page that may or may not have been added, for a command that takes either."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ibgamer import settings
from ibgamer.adding.findings import read_findings
from ibgamer.adding.guessing import OnProgress, guess_definition
from ibgamer.adding.limit import SAVING, Limit
from ibgamer.adding.location import find_page, is_unedited, locate, name_of
from ibgamer.adding.saving import save
from ibgamer.errors import InputError
from ibgamer.formats import read_text
from ibgamer.library.game import Game
from ibgamer.library.registry import FILE_NAME, FILE_NAMES, PAGES, find_game, folded, game_files
from ibgamer.runtime import Options, Pool

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|(localhost|127\.0\.0\.1|\[::1\])(:\d+|/)", re.IGNORECASE)
# The flag of `add` that settles each doubt. The others, such as an error of the page's, say what to do themselves.
_FLAGS = {
    "start": "--start STEP",
    "actions": "--action NAME=INPUT",
    "score": "--score EXPRESSION",
    "over": "--over EXPRESSION",
    "perception": "--perception NAME",
    "viewport": "--viewport WxH",
    "time": "--minutes 5",
}


@dataclass(frozen=True)
class KnownGame:
    """A game, and the `page` by which it was asked for, if it was not named. `is_new` if it has just been added."""

    game: Game
    page: str | Path | None = None
    is_new: bool = False

    def unsettled(self) -> str:
        """What `add` doubted and the command that settles it, or nothing. Whoever edits game.yaml has settled it."""
        file = self.game.file
        if not self.page or not is_unedited(read_text(file)):
            return ""
        cause, doubts = read_findings(file)
        doubts.pop("goal", None)  # A game can be trained without one.
        if not cause and not doubts:
            return ""
        opening = f"`add` found {self.game.id} unplayable. {cause}" if cause else f"`add` is unsure of {self.game.id}."
        keys = {*doubts, *(("start", "actions") if cause else ())}
        keys |= {"score"} if self.game.definition.score is None else set()
        flags = [flag for key, flag in _FLAGS.items() if key in keys]
        remedy = [f"Settle it in {file}, or with:", f"  {self._add_command()} {' '.join(flags)}"] if flags else []
        return "\n".join([opening, *(f"  {key}: {doubt}" for key, doubt in doubts.items()), *remedy])

    def require_score(self) -> None:
        if self.game.definition.score is None and (unsettled := self.unsettled()):
            raise InputError(f"Training needs a score. {unsettled}")

    def _add_command(self) -> str:
        folder = self.game.file.parent
        place = ["--id", self.game.id] if folder.parent == settings.home() / "games" else ["--out", str(folder)]
        # Without --force, `add` leaves alone a game that has versions.
        return shlex.join(["ibgamer", "add", str(self.page), *place, *["--force"] * bool(self.game.history.numbers())])


def find_known(target: str | Path) -> KnownGame | None:
    """The game that this id, path or address stands for, or None for a page that is yet to be added."""
    if not _is_page(target):
        return KnownGame(find_game(target))
    page = find_page(str(target))
    return next((KnownGame(game, page) for game in _likely_games(page) if _plays(game, page)), None)


def find_or_add(target: str | Path, options: Options, on_progress: OnProgress = lambda _: None) -> KnownGame:
    """Like `find_known`, but a new page is added to the library, as by `add` with no flags."""
    if known := find_known(target):
        return known
    location, limit = locate(str(target)), Limit()
    with Pool(replace(options, headed=False)) as pool:
        draft = guess_definition(pool, location, None, on_progress, limit)
        on_progress("Trying the definition")
        with pool.until(limit.at(SAVING)):
            save(pool, draft)
    return KnownGame(find_game(location.id), find_page(str(target)), is_new=True)


def _is_page(target: str | Path) -> bool:
    """An id comes first, and so does a game.yaml, as they do for every other command."""
    if isinstance(target, str) and folded(target) in map(folded, game_files()):
        return False
    if _ADDRESS.match(str(target).strip()) and not os.path.exists(target):  # noqa: PTH110 (Path's own can raise)
        return True
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(target).expanduser()
        if target and path.is_dir():
            return not any(file.name.lower() in FILE_NAMES for file in path.iterdir())
        return path.suffix.lower() in PAGES
    return False


def _likely_games(page: str | Path) -> Iterator[Game]:
    """The one beside the page, and then the library's: the user's first, and first of those the page's namesake."""
    files, home, name = game_files(), settings.home(), name_of(page)
    likely: list[str | Path] = [page.with_name(FILE_NAME)] if isinstance(page, Path) else []
    likely += sorted(files, key=lambda game_id: (not files[game_id].is_relative_to(home), game_id != name))
    for each in likely:
        with suppress(InputError):  # Another game's broken file is no reason to stop.
            yield find_game(each)


def _plays(game: Game, page: str | Path) -> bool:
    url = game.definition.url
    if isinstance(page, str):
        return not game.is_local and _normal(url) == _normal(page)
    return game.is_local and page in {Path(os.path.realpath(game.file.parent / each)) for each in (url, unquote(url))}


def _normal(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.lower(), path=parts.path.removesuffix("/")).geturl()
