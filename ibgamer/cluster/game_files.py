"""A game's files on their way to other machines: the responses that its page got on this one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ibgamer.browser.addresses import file_name
from ibgamer.browser.options import Options
from ibgamer.browser.response import Answer, Refusal, Response
from ibgamer.browser.site import Site
from ibgamer.errors import IbgamerError
from ibgamer.library.game import Game


@dataclass
class GameFiles:
    """A game's responses, by method and URL. `exact` ones fit one query string, and `loose` ones any."""

    url: str
    may_reach_loopback: bool
    exact: dict[tuple[str, str], Answer] = field(default_factory=dict)
    loose: dict[tuple[str, str], Answer] = field(default_factory=dict)

    def find(self, url: str, method: str) -> Answer | None:
        return self.exact.get((method, file_name(url))) or self.loose.get((method, _without_query(url)))

    def __len__(self) -> int:
        return len(self.exact) + len(self.loose)


class DriverSite(Site):
    """The driver's Site, which collects each response that it gives in `files`."""

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        self.files = GameFiles(self.url, self.may_reach_loopback)

    def respond(self, url: str, method: str = "GET", kind: str = "Document") -> Answer | None:
        answer = super().respond(url, method, kind)
        return answer and self._collect(url, method, answer)

    def fetch(self, url: str, headers: Mapping[str, str]) -> Answer:
        return self._collect(url, "GET", super().fetch(url, headers))

    def _collect(self, url: str, method: str, answer: Answer) -> Answer:
        if isinstance(answer, Refusal) or self._file_server.respond(url):
            self.files.loose[method, _without_query(url)] = answer
        else:
            self.files.exact[method, file_name(url)] = answer
        return answer


class WorkerSite(Site):
    """A worker's Site, which has only the driver's files. An episode that asked for another does not count."""

    def __init__(self, files: GameFiles) -> None:
        self.files, self.url, self.may_reach_loopback = files, files.url, files.may_reach_loopback
        self.served, self._hosted, self.failed, self._withheld = {}, {}, {}, {}
        self.missed_file = False

    def respond(self, url: str, method: str = "GET", kind: str = "Document") -> Answer:
        answer = self.files.find(url, method)
        self.missed_file |= answer is None
        return answer or Refusal("not sent along")

    def name_of(self, url: str) -> str:
        return _without_query(url) if ("GET", _without_query(url)) in self.files.loose else file_name(url)

    def explain(self, error: IbgamerError) -> IbgamerError:
        return error

    def finish(self) -> None:
        """The driver keeps the snapshot."""

    def close(self) -> None:
        """Nothing is open."""

    def _read_source(self, url: str, download: bool) -> Response | None:
        answer = None if download else self.files.find(url, "GET")
        return answer if isinstance(answer, Response) else None


def _without_query(url: str) -> str:
    return url.partition("?")[0]
