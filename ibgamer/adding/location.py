"""Which page is meant, where its game.yaml goes, and whether what is there may be replaced."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.formats import dump_yaml, parse_yaml, read_text
from ibgamer.library.game import Definition, Game
from ibgamer.library.history import History
from ibgamer.library.registry import FILE_NAME, PAGES, folded, game_files, shipped, slug

_STAMP = re.compile(r"# Written by `ibgamer add` \((\w+)(?:; given: ([\w ]+))?\)\.\n")
_NAMELESS = {"index", "main", "game", "play", "dist", "build", "public", "www", "src"}
_BLANK = {"name": "game", "url": "index.html", "perception": "dom", "actions": {"wait": {}}}


@dataclass(frozen=True)
class Location:
    """A page's `url`, and the game.yaml `file` for it. `kept` are the entries that an earlier `add` was given."""

    id: str
    url: str
    file: Path
    force: bool = False
    kept: Mapping[str, Any] = field(default_factory=dict)

    def game(self, definition: Definition) -> Game:
        return Game(self.id, self.id, self.file, definition, History(self.id, settings.home(), shipped()))

    def define(self, entries: Mapping[str, Any], source: str = "The options") -> Definition:
        """A definition with these entries, or an InputError that names the one at fault."""
        return parse_yaml(dump_yaml(_BLANK | {"url": self.url} | dict(entries)), Definition, source)


def locate(target: str, game_id: str | None = None, folder: Path | None = None, force: bool = False) -> Location:
    """The location for an address, a folder or a page. Its game.yaml goes in `folder`, or else in the library."""
    page = find_page(target)
    if folder and game_id:
        raise InputError("A game outside the library is known by its folder. Leave out --id, or leave out --out.")
    if game_id is not None and slug(game_id) != folded(game_id):
        raise InputError(f"An id is up to 60 letters, digits and dashes, not {game_id!r:.70}. Try {slug(game_id)}.")
    if folder:
        folder = Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111 (Path's own can raise)
        if any(os.path.isfile(path) for path in (folder, *folder.parents)):  # noqa: PTH113 (so can this)
            raise InputError(f"{folder} is not a folder. Give --out the folder that is to hold {FILE_NAME}.")
        location = Location(slug(folder.name), _address(page, folder), folder / FILE_NAME, force)
    else:
        url, files = _address(page, None), {folded(name): file for name, file in game_files().items()}
        game_id = slug(game_id) if game_id else _free_id(name_of(page), url, files)
        location = Location(game_id, url, settings.home() / "games" / game_id / FILE_NAME, force)
        if files.get(game_id, location.file) != location.file and not force:
            raise InputError(f"{game_id} is a game of the library. Choose another --id, or hide it with --force.")
    return replace(location, kept=check_replaceable(location))


def find_page(target: str) -> str | Path:
    """An address, or the path of a page."""
    target = target.strip()
    if re.match(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+|/)", target, re.IGNORECASE) and not os.path.exists(target):  # noqa: PTH110
        target = f"http://{target}"
    try:
        parts = urlsplit(target)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
        if len(parts.scheme) > 1 and parts.scheme != "file" and "//" in target:
            raise ValueError
        path = Path(url2pathname(parts.path) if parts.scheme == "file" else target).expanduser().resolve()
        if target and path.is_dir():
            return _page_in(path)
        if path.is_file() and path.suffix.lower() in PAGES:
            return path
        lack = "is not a web page" if path.is_file() else "does not exist"
    except (ValueError, RuntimeError):
        lack = "is not an address that can be opened"
    except OSError as error:
        lack = f"cannot be read ({error.strerror})"
    raise InputError(f"{target!r:.200} {lack}. Give an http:// or https:// address, a folder or an .html file.")


def name_of(page: str | Path) -> str:
    """The last part of its address that says something."""
    if isinstance(page, Path):
        parts = [*page.parent.parts, page.stem]
    else:
        address = urlsplit(page)
        host = (address.hostname or "").removeprefix("www.")
        parts = [host, *re.sub(r"\.(html?|php)$", "", unquote(address.path), flags=re.IGNORECASE).split("/")]
    return slug(next((part for part in reversed(parts) if part and part.lower() not in _NAMELESS), "game"))


def stamped(text: str, given: Iterable[str]) -> str:
    """`text` under a line by which a later `add` can tell whether it has been edited."""
    keys = " ".join(given)
    return f"# Written by `ibgamer add` ({_checksum(text)}{f'; given: {keys}' if keys else ''}).\n{text}"


def is_unedited(text: str) -> bool:
    """Whether a game.yaml is as `add` wrote it."""
    stamp = _STAMP.match(text)
    return stamp is not None and stamp[1] == _checksum(text[stamp.end() :])


def check_replaceable(location: Location) -> dict[str, Any]:
    """Refuses to lose the user's work. Gives the entries that the file there was given, rather than guessed."""
    if location.force or not os.path.exists(location.file):  # noqa: PTH110 (Path's own can raise)
        return {}
    remedy = "Edit it, choose another --id or --out, or replace it with --force."
    text = read_text(location.file)
    stamp = _STAMP.match(text)
    if not stamp or not is_unedited(text):
        raise InputError(f"{location.file} is there already, and has edits that would be lost.\n{remedy}")
    old = parse_yaml(text, Definition, str(location.file))
    if old.url != location.url:
        raise InputError(f"{location.file} is there already, for {old.url}.\n{remedy}")
    if location.game(old).history.numbers():
        raise InputError(f"{location.id} has versions that were made for {location.file}.\n{remedy}")
    return old.model_dump(mode="json", include=set((stamp[2] or "").split()), exclude_defaults=True) | (
        {"start": []} if "start" in (stamp[2] or "") and not old.start else {}
    )


def _checksum(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:8]


def _page_in(folder: Path) -> Path:
    pages = sorted(path for path in folder.iterdir() if path.suffix.lower() in PAGES and path.is_file())
    chosen = [page for page in pages if page.stem.lower() == "index"][-1:] or pages
    if len(chosen) == 1:
        return chosen[0]
    deeper = pages or sorted(folder.glob("*/index.htm*"))
    hint = f"such as {deeper[0]}" if deeper else "or the address of its server"
    raise InputError(f"{folder} has no index.html. Give the path of the game's page, {hint}.")


def _address(page: str | Path, folder: Path | None) -> str:
    """The page's `url`. It is relative only if the page is inside `folder`, so that the two can move together."""
    if isinstance(page, str):
        return page
    if folder and page.is_relative_to(folder):
        return quote(page.relative_to(folder).as_posix())
    return page.as_posix()


def _free_id(name: str, url: str, files: Mapping[str, Path]) -> str:
    def is_free(game_id: str) -> bool:
        file = files.get(game_id)
        return not file or (file.is_relative_to(settings.home()) and dump_yaml({"url": url}) in read_text(file))

    return next(filter(is_free, (name if number == 1 else f"{name[:55]}-{number}" for number in count(1))))
