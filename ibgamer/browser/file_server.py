"""Serves a game's own folder and the mirrors, each file as it was when the command first read it."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

from ibgamer.browser.addresses import plain
from ibgamer.browser.hosting import content_type
from ibgamer.browser.options import Mirror
from ibgamer.browser.response import MAX_FILE_MB, TOO_LARGE, Answer, Response
from ibgamer.errors import InputError
from ibgamer.library.game import Game

LOCAL = "http://ibgamer.localhost/"
_INDEXES = ("index.html", "index.htm")
_NOT_FOUND = Response(404, {"Content-Type": "text/plain"}, b"Not found")


class FileServer:
    """Answers requests from folders. `url` is the address of the game's page."""

    def __init__(self, game: Game, mirrors: Sequence[Mirror], confined: bool) -> None:
        self.url = game.definition.url
        self._answers: dict[tuple[str, str], Answer | None] = {}
        self._mounts = [(plain(mirror.prefix), [mirror.folder.resolve()]) for mirror in mirrors]
        if game.is_local:
            self.url, folders = _local_page(game, confined)
            self._mounts.append((LOCAL, folders))
        self._mounts.sort(key=lambda mount: -len(mount[0]))

    def respond(self, url: str) -> Answer | None:
        """None if no folder stands for this address."""
        address = plain(url)
        for prefix, folders in self._mounts:
            if f"{address}/".startswith(prefix):
                key = prefix, address
                if key not in self._answers:
                    self._answers.setdefault(key, _read(folders, address[len(prefix) :], address.endswith("/")))
                parts = urlsplit(url)
                return self._answers[key] or Response(302, {"Location": parts._replace(path=f"{parts.path}/").geturl()})
        return None


def _read(folders: list[Path], name: str, slash: bool) -> Answer | None:
    """None for a folder that was asked for without its closing slash."""
    for folder in folders:
        path = _inside(folder, name, folders)
        if path and path.is_dir():
            if not slash:
                return None
            path = next(filter(None, (_inside(path, index, folders) for index in _INDEXES)), None)
        if path and path.is_file():
            return _file(path)
    return _NOT_FOUND


def _file(path: Path) -> Answer:
    try:
        if path.stat().st_size > MAX_FILE_MB << 20:
            return TOO_LARGE
        body = path.read_bytes()
    except OSError:
        return Response(403, {"Content-Type": "text/plain"}, b"Cannot be read")
    return Response(200, {"Content-Type": content_type(path.name), "Access-Control-Allow-Origin": "*"}, body)


def _inside(folder: Path, name: str, roots: list[Path]) -> Path | None:
    """The page is untrusted: it gets no hidden file, such as `.env`, and none outside `roots`, even through a link."""
    for form in ("NFC", "NFD"):
        path = folder / unicodedata.normalize(form, name)
        try:
            if _visible(path, folder) and any(_visible(path.resolve(strict=True), root) for root in roots):
                return path
        except (OSError, ValueError, RuntimeError):
            continue
    return None


def _visible(path: Path, root: Path) -> bool:
    return path.is_relative_to(root) and not any(part.startswith(".") for part in path.relative_to(root).parts)


def locate_page(game: Game, confined: bool = False) -> tuple[Path, str]:
    """A local game's HTML file, and the query and fragment of its address."""
    url, home = game.definition.url, game.file.parent.resolve()
    parts = urlsplit(url)
    name, rest = url, ""
    if parts.scheme == "file" or not (home / url).exists():
        name = url2pathname(parts.path) if parts.scheme == "file" else unquote(parts.path)
        rest = parts._replace(scheme="", netloc="", path="").geturl()
    path = (home / Path(name).expanduser()).resolve()
    if confined and (parts.scheme == "file" or not _visible(path, home)):
        raise InputError(f"{game.file}: url: a game from a pack may load only from its own folder or a public site.")
    page = next(filter(Path.is_file, [path, *(path / index for index in _INDEXES)]), None)
    if page is None:
        raise InputError(f"{game.file}: url: there is no page at {path}. Give a path relative to this file.")
    return page, rest


def _local_page(game: Game, confined: bool) -> tuple[str, list[Path]]:
    """The page's address, and the folders behind it: its own, then those above it up to the game.yaml's."""
    page, rest = locate_page(game, confined)
    above = [folder for folder in page.parents[1:] if folder.is_relative_to(game.file.parent.resolve())]
    return f"{LOCAL}{quote(page.name)}{rest}", [page.parent, *above]
