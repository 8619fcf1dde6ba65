"""Answers a page's requests: from the game's folder or a mirror, or by letting them through, or not at all."""

import hashlib
import ipaddress
import mimetypes
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

from ibgamer.browser.options import Options
from ibgamer.errors import InputError
from ibgamer.library.game import Game

LOCAL = "http://ibgamer.localhost/"
_INDEXES = ("index.html", "index.htm")
# Not the system's table, which differs between machines, and on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes()


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    sha256: str | None = None


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


class Site:
    """One game's files for one command. Each is read once, so that an edit cannot reach a run that has begun."""

    def __init__(self, game: Game, options: Options) -> None:
        self._offline = options.offline
        self._files: dict[Path, Response] = {}
        self._mounts = [(mirror.prefix, [mirror.folder]) for mirror in options.mirrors]
        self.url = game.definition.url
        if game.is_local:
            self.url, folders = _local_page(game)
            self._mounts.append((LOCAL, folders))
        self._mounts.sort(key=lambda mount: -len(mount[0]))
        if not self.may_pass(self.url) and not self.respond(self.url):
            raise InputError(
                f"{game.id} is at {self.url}, which offline mode cannot reach.\n"
                f"Go online, or serve it from a folder with --mirror {self.url}=DIR."
            )

    def may_pass(self, url: str) -> bool:
        """Whether a request that nothing here answers may go to the network."""
        return not self._offline or is_loopback(url)

    def respond(self, url: str) -> Response | None:
        address = urlsplit(url)._replace(query="", fragment="").geturl()
        for prefix, folders in self._mounts:
            if f"{address}/".startswith(prefix):
                return self._from_folders(folders, unquote(address[len(prefix) :]), url)
        return None

    def _from_folders(self, folders: list[Path], name: str, url: str) -> Response:
        parts = urlsplit(url)
        for folder in folders:
            path = _inside(folder, name)
            if path and path.is_dir():
                if not parts.path.endswith("/"):
                    return Response(302, {"Location": parts._replace(path=f"{parts.path}/").geturl()})
                path = _index_of(path)
            if path and (path in self._files or path.is_file()):
                return self._file(path)
        return Response(404, {"Content-Type": "text/plain"}, b"Not found")

    def _file(self, path: Path) -> Response:
        if path not in self._files:
            try:
                body = path.read_bytes()
            except OSError:
                return Response(403, {"Content-Type": "text/plain"}, b"Cannot be read")
            kind = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
            headers = {"Content-Type": kind, "Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
            self._files.setdefault(path, Response(200, headers, body, hashlib.sha256(body).hexdigest()))
        return self._files[path]


def _inside(folder: Path, name: str) -> Path | None:
    """The page is untrusted: it gets nothing above its folder, and no hidden file, such as `.env`."""
    path = folder / name
    try:
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return path if not hidden and path.exists() else None
    except (OSError, ValueError):
        return None


def _index_of(folder: Path) -> Path | None:
    return next((folder / name for name in _INDEXES if (folder / name).is_file()), None)


def _local_page(game: Game) -> tuple[str, list[Path]]:
    """The page's address, and the folders behind it: its own, then those above it up to the game.yaml's."""
    url, home = game.definition.url, game.file.parent
    parts = urlsplit(url)
    name, rest = url, ""
    if parts.scheme == "file" or not (home / url).exists():
        name = url2pathname(parts.path) if parts.scheme == "file" else unquote(parts.path)
        rest = parts._replace(scheme="", netloc="", path="").geturl()
    path = (home / Path(name).expanduser()).resolve()
    page = _index_of(path) if path.is_dir() else path
    if page is None or not page.is_file():
        raise InputError(f"{game.file}: url: there is no page at {path}. Give a path relative to this file.")
    above = [folder for folder in page.parents[1:] if folder.is_relative_to(home)]
    return f"{LOCAL}{quote(page.name)}{rest}", [page.parent, *above]
