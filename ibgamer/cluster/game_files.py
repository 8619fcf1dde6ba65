"""A game's files, packed for other machines: the answers that its page got on this one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ibgamer.browser.addresses import file_name
from ibgamer.browser.options import Options
from ibgamer.browser.response import Answer, Refusal
from ibgamer.browser.site import Site
from ibgamer.errors import IbgamerError
from ibgamer.library.game import Game


@dataclass
class GameFiles:
    """`exact` answers are for one query only. `loose` ones, from a folder or refused, hold for any."""

    url: str
    nearby: bool
    exact: dict[tuple[str, str], Answer] = field(default_factory=dict)
    loose: dict[tuple[str, str], Answer] = field(default_factory=dict)

    def find(self, url: str, method: str) -> Answer | None:
        return self.exact.get((method, file_name(url))) or self.loose.get((method, _without_query(url)))

    def __len__(self) -> int:
        return len(self.exact) + len(self.loose)


class PackingSite(Site):
    """Notes each answer that it gives."""

    def __init__(self, game: Game, options: Options) -> None:
        super().__init__(game, options)
        self.luggage = GameFiles(self.url, self.nearby)

    def respond(self, url: str, method: str = "GET", kind: str = "Document") -> Answer | None:
        answer = super().respond(url, method, kind)
        return answer and self._packed(url, method, answer)

    def fetch(self, url: str, headers: Mapping[str, str]) -> Answer:
        return self._packed(url, "GET", super().fetch(url, headers))

    def _packed(self, url: str, method: str, answer: Answer) -> Answer:
        if isinstance(answer, Refusal) or self._folders.respond(url):
            self.luggage.loose[method, _without_query(url)] = answer
        else:
            self.luggage.exact[method, file_name(url)] = answer
        return answer


class CarriedSite(Site):
    """Answers from luggage alone. An episode that asked for more, and so made it `lacking`, does not count."""

    def __init__(self, luggage: GameFiles) -> None:
        self.luggage, self.url, self.nearby, self.served = luggage, luggage.url, luggage.nearby, {}
        self.lacking = False

    def respond(self, url: str, method: str = "GET", kind: str = "Document") -> Answer:
        answer = self.luggage.find(url, method)
        self.lacking |= answer is None
        return answer or Refusal("not sent along")

    def name_of(self, url: str) -> str:
        return _without_query(url) if ("GET", _without_query(url)) in self.luggage.loose else file_name(url)

    def explain(self, error: IbgamerError) -> IbgamerError:
        return error

    def finish(self) -> None:
        """The driver keeps the snapshot."""

    def close(self) -> None:
        """Nothing is open."""


def _without_query(url: str) -> str:
    return url.partition("?")[0]
