"""Answers a page's requests: from the game's folder, a mirror, its snapshot or its server, or not at all."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from urllib.parse import urlsplit

from ibgamer.browser.addresses import file_name, has_ui_port, is_loopback, is_private, is_report
from ibgamer.browser.failed_loads import FailedLoad, describe_failed, short_name, why_failed
from ibgamer.browser.file_server import FileServer
from ibgamer.browser.hosting import hosted, needs_decompressing
from ibgamer.browser.options import Options
from ibgamer.browser.response import FORBIDDEN, Answer, Refusal, Response
from ibgamer.browser.snapshot import Snapshot, describe_age
from ibgamer.browser.stacks import Sources
from ibgamer.browser.visit import Visit
from ibgamer.errors import GameError, IbgamerError, InputError
from ibgamer.formats import read_yaml
from ibgamer.library.game import Definition, Game
from ibgamer.library.origin import origin_of
from ibgamer.library.registry import shipped

_OFFLINE = Refusal("offline")
_WITHHELD = Refusal("not sent", withheld=True)
_MAX_NOTED = 50
_NAMED = 3


class Site:
    """One game's files for one command. Each is read once, so that an edit cannot reach a run that has begun.

    `url` is the page's address. Only the user's own page `may_reach_loopback`.
    `served` has the SHA-256 of each file so far, or nothing for one that was asked for in vain. `failed` has those.
    """

    def __init__(self, game: Game, options: Options) -> None:
        origin = origin_of(game)
        confined = bool(origin and origin.confined)
        self._game, self._options, self._confined = game, options, confined
        self._file_server = FileServer(game, options.mirrors, confined)
        self.url = self._file_server.url
        self._in_folder = self._file_server.respond(self.url) is not None
        self.may_reach_loopback = not confined and (self._in_folder or is_loopback(self.url))
        if not self._in_folder and self._forbids(self.url):
            why = "a game from a pack may reach only public addresses" if confined else "that port is the web UI's"
            raise InputError(f"{game.file}: url: {self.url} cannot be loaded, since {why}.")
        self._remote = not self._in_folder and not is_loopback(self.url)
        snapshot = Snapshot(game.file.as_uri() if game.is_local else self.url, confined)
        self._visit = Visit(snapshot, self.url if self._remote else None, confined, options.refresh)
        self._started = False
        self.served: dict[str, str] = {}
        self._hosted: dict[tuple[str, bool], Answer] = {}
        self.failed: dict[str, FailedLoad] = {}
        self._withheld: dict[str, str] = {}

    @property
    def needs_network(self) -> bool:
        return self._remote and not self._visit.from_store

    @cached_property
    def sources(self) -> Sources:
        return Sources(file_name(self.url), self._read_source)

    def open(self) -> None:
        if self.needs_network and self._options.offline:
            raise InputError(self._unreachable("offline mode cannot reach"))
        if taken := self._visit.snapshot.taken:
            self._options.notify(f"The snapshot of {self._game.id} is {describe_age(taken)}. --refresh renews it.")

    def respond(self, url: str, method: str = "GET", kind: str = "Document") -> Answer | None:
        """The answer if it takes no waiting, and otherwise None: then `fetch` it. `kind` is DevTools' resource type."""
        if answer := self._file_server.respond(url):
            return answer
        is_page = file_name(url) == file_name(self.url)
        if method not in ("GET", "HEAD") or kind in ("Ping", "CSPViolationReport") or (is_report(url) and not is_page):
            if len(self._withheld) < _MAX_NOTED:
                self._withheld[url.partition("?")[0]] = ""
            return _WITHHELD
        if self._forbids(url):
            return FORBIDDEN
        if answer := self._visit.known(url):
            return answer
        return _OFFLINE if self._options.offline and not is_loopback(url) else None

    def fetch(self, url: str, headers: Mapping[str, str]) -> Answer:
        try:
            return self._visit.fetch(url, headers)
        except IbgamerError as error:
            return Refusal(str(error).partition("\n")[0], "Failed")

    def host(self, url: str, answer: Answer, kind: str, scripts: Iterable[bytes]) -> Answer:
        """`answer` as the browser is to get it. `scripts` are those that the page has been served so far."""
        if not isinstance(answer, Response) or answer.status != 200:
            return answer
        path = urlsplit(url).path
        key = _, decompress = self.name_of(url), needs_decompressing(path, answer, kind, scripts)
        if key not in self._hosted:
            self._hosted[key] = hosted(path, answer, decompress)
        return self._hosted[key]

    def note_failure(self, name: str, answer: Answer, kind: str) -> FailedLoad | None:
        """What went wrong, if `answer` is not the file that the page asked for."""
        if not (why := why_failed(answer, kind)):
            return None
        failed = FailedLoad(short_name(name, file_name(self.url)), kind.lower(), why)
        if len(self.failed) < _MAX_NOTED:
            self.failed[name] = failed
        return failed

    def name_of(self, url: str) -> str:
        """What a file is known by. A folder ignores the query."""
        return url.partition("?")[0] if self._file_server.respond(url) else file_name(url)

    def started(self) -> None:
        """The page has loaded, and got through its start."""
        self._started = True

    def finish(self) -> None:
        """Play has gone well, so what a first visit fetched is the snapshot."""
        if self._started and (count := self._visit.finish()):
            self._options.notify(f"Stored a snapshot of {self._game.id}: {_files(count)}. Later runs play from it.")

    def explain(self, error: IbgamerError) -> IbgamerError:
        """A better error for a start that failed, if the cause is here."""
        answer = self._visit.known(self.url)
        if isinstance(answer, Refusal) and self._remote:
            if answer is FORBIDDEN:
                return InputError(
                    f"{self._game.file}: url: {self.url} leads to a private address, which is not allowed."
                )
            return GameError(self._unreachable(f"could not be fetched ({answer.why})"))
        if self._visit.broken and not self._visit.from_store:
            return GameError(f"{self._cut_short()}\nRun this again.")
        return error

    def remarks(self) -> list[str]:
        """What the user should know after a run."""
        game, visit, remarks = self._game.id, self._visit, []
        if visit.broken and not visit.snapshot.taken:
            remarks.append(self._cut_short())
        elif failed := list(self.failed.values()):
            can_add = visit.from_store and any(load.why == _OFFLINE.why for load in failed)
            hint = " Play once online to add them to its snapshot." if can_add else ""
            remarks.append(f"{game} could not get {describe_failed(failed)}.{hint}")
        if visit.added:
            remarks.append(f"Added {_files(visit.added)} to the snapshot of {game}.")
        if self._withheld and (visit.added or not visit.from_store) and not self._options.offline:
            remarks.append(f"Not sent, as ads, trackers or submissions: {_some(self._withheld)}.")
        return remarks

    def close(self) -> None:
        self._visit.close()

    def _read_source(self, url: str, download: bool) -> Response | None:
        """A script or a source map. Only a server on this machine is asked, so that no snapshot changes."""
        try:
            answer = self._file_server.respond(url) or self._visit.known(url)
            if not answer and download and is_loopback(url) and not self._forbids(url):
                answer = self.fetch(url, {})
        except ValueError:  # The page wrote this address.
            return None
        return answer if isinstance(answer, Response) and answer.status == 200 else None

    def _forbids(self, url: str) -> bool:
        if urlsplit(url).scheme not in ("http", "https") or (self._confined and is_private(url)):
            return True
        return is_loopback(url) and (not self.may_reach_loopback or has_ui_port(url))

    def _cut_short(self) -> str:
        kept = "the old snapshot stays" if self._visit.has_earlier else "no snapshot was stored"
        return f"The visit to {self._game.id} was cut short, so {kept}: {_some(self._visit.broken)}."

    def _unreachable(self, why: str) -> str:
        if self._options.refresh and self._visit.has_earlier:
            return f"{self._game.id} is at {self.url}, which {why}.\nLeave out --refresh to play from its snapshot."
        parts = urlsplit(self.url)
        folder = parts.path.rpartition("/")[0] if "." in parts.path.rpartition("/")[2] else parts.path.rstrip("/")
        return (
            f"{self._game.id} has no snapshot yet, and is at {self.url}, which {why}.\n"
            f"Go online once, or give --mirror {parts.scheme}://{parts.netloc}{folder}/=DIR, "
            f"or play a bundled game: {', '.join(bundled_games())}."
        )


def needs_network(game: Game, options: Options | None = None) -> bool:
    """Whether the game's next run must download its page: it is remote, with neither a snapshot nor a mirror."""
    return not game.is_local and Site(game, options or Options.from_settings()).needs_network


def bundled_games() -> list[str]:
    """The shipped games whose pages ship too."""
    files = sorted(shipped().glob("games/*/game.yaml"))
    return [file.parent.name for file in files if "://" not in read_yaml(file, Definition).url]


def _files(count: int) -> str:
    return f"{count:,} file{'' if count == 1 else 's'}"


def _some(reasons: Mapping[str, str]) -> str:
    named = [f"{url:.200} ({why:.200})" if why else url[:200] for url, why in sorted(dict(reasons).items())]
    return ", ".join(named[:_NAMED]) + (f" and {len(named) - _NAMED} more" if len(named) > _NAMED else "")
