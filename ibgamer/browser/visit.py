"""The files that one command gets from servers. Each is fetched once, and the remote ones make up the snapshot."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ibgamer.browser.addresses import file_name, host_of, is_loopback
from ibgamer.browser.response import FORBIDDEN, TOO_LARGE, Answer, Refusal, Response
from ibgamer.browser.snapshot import Snapshot

if TYPE_CHECKING:
    from ibgamer.browser.download import Downloader

MAX_FILES = 20_000
MAX_TOTAL_MB = 1000
_FULL = Refusal(f"the game is over the limit of {MAX_FILES:,} files or {MAX_TOTAL_MB:,} MB", "Failed")


class Visit:
    """The downloads of one command.

    A first visit stays in memory until `finish`, so one that is killed leaves nothing behind.
    `page` is the game's address, if the snapshot must hold it. `broken` has the files that keep it from being whole.
    """

    def __init__(self, snapshot: Snapshot, page: str | None, confined: bool, refresh: bool) -> None:
        self.snapshot = snapshot
        self.broken: dict[str, str] = {}
        self.added = 0
        self._page, self._confined, self._refresh = page, confined, refresh
        stored = snapshot.load(refresh)
        self._earlier = snapshot.taken
        if refresh or (page and file_name(page) not in stored):
            stored, snapshot.taken = {}, None
        self._answers: dict[str, Answer] = dict(stored)
        self._bytes = sum(len(response.body) for response in stored.values())
        self._fetching: dict[str, threading.Lock] = {}
        self._lock = threading.Lock()
        self._finished = self.from_store = bool(stored)

    @property
    def has_earlier(self) -> bool:
        return self._earlier is not None

    def known(self, url: str) -> Answer | None:
        return self._answers.get(file_name(url))

    def fetch(self, url: str, headers: Mapping[str, str]) -> Answer:
        """Workers that want the same file wait for the first of them. A failure stands for the whole command too."""
        name = file_name(url)
        with self._lock:
            if len(self._answers) >= MAX_FILES or self._bytes > MAX_TOTAL_MB << 20:
                return _FULL
            turn, downloader = self._fetching.setdefault(name, threading.Lock()), self._downloader
        with turn:
            if name not in self._answers:
                self._keep(name, downloader.get(url, headers))
            return self._answers[name]

    def finish(self) -> int:
        """Store a first visit, if it was whole. Gives the number of files that this stored."""
        with self._lock:
            if self._finished or self.broken:
                return 0
            files = {
                name: answer
                for name, answer in self._answers.items()
                if isinstance(answer, Response) and not is_loopback(name) and not _is_passing(answer)
            }
            if not files:
                return 0
            self._finished = True
            self.snapshot.store(files, self._earlier, self._refresh)
            return len(files) if self.snapshot.taken else 0

    def close(self) -> None:
        if self._fetching:
            self._downloader.close()

    @cached_property
    def _downloader(self) -> "Downloader":
        from ibgamer.browser.download import (
            Downloader,
        )  # Most commands fetch nothing, and the client is slow to import.

        return Downloader(self._confined)

    def _keep(self, name: str, answer: Answer) -> None:
        with self._lock:
            if is_loopback(name):
                pass
            elif isinstance(answer, Refusal) or _is_passing(answer):
                if self._cuts_short(name, answer):
                    self.broken[name] = answer.why if isinstance(answer, Refusal) else f"HTTP {answer.status}"
            elif self.snapshot.taken:
                answer = self.snapshot.add(name, answer)
                self.added += 1
            self._answers[name] = answer
            self._bytes += len(answer.body) if isinstance(answer, Response) else 0

    def _cuts_short(self, name: str, answer: Answer) -> bool:
        """Old games name hosts that are long gone. Such a file is asked for again by each command instead."""
        if isinstance(answer, Refusal) and answer.code != "ConnectionFailed":
            return answer not in (TOO_LARGE, FORBIDDEN)
        answered = (other for other, got in self._answers.items() if isinstance(got, Response) and got.status < 400)
        return host_of(name) in map(host_of, [self._page or "", *answered])


def _is_passing(response: Response) -> bool:
    """Whether this tells of the server's state just now, rather than of the file."""
    return response.status >= 500 or response.status in (408, 425, 429)
