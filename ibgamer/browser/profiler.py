"""V8's block coverage in one tab: which parts of the game's own scripts have run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from ibgamer.browser.debugger import Debugger
from ibgamer.browser.pipe import Message

# V8 keeps the counters of every page until coverage stops, and each reading goes through them all.
_EPISODES_PER_START = 8


@dataclass(frozen=True)
class Script:
    """A script as the browser ran it. It begins at `line` and `column` of its file, from 0, which a page's may not."""

    url: str
    line: int
    column: int
    source: str = field(compare=False, repr=False)


class FunctionRun(NamedTuple):
    """Whether each of a function's `ranges` ran: (start, end, ran). The first is the whole, and later ones overrule."""

    script: Script
    name: str
    ranges: tuple[tuple[int, int, bool], ...]


class Profiler:
    """Needs the debugger to be on, and scripts that do not come from the cache, whose compiled code counts nothing."""

    def __init__(self, command: Callable[..., Message], debugger: Debugger) -> None:
        self._command, self._debugger = command, debugger
        self._episodes = 0
        self._sources: dict[str, str] = {}

    @property
    def enabled(self) -> bool:
        return self._episodes > 0

    def begin_episode(self, enabled: bool) -> None:
        if self._episodes and (not enabled or self._episodes == _EPISODES_PER_START):
            self._command("Profiler.disable")
            self._episodes = 0
        if enabled and not self._episodes:
            self._command("Profiler.enable")
            self._command("Profiler.startPreciseCoverage", callCount=True, detailed=True)
        self._episodes += enabled

    def take(self, page_url: str) -> list[FunctionRun]:
        """What has run since the last call."""
        runs = []
        for covered in self._command("Profiler.takePreciseCoverage")["result"]:
            if (parsed := self._debugger.scripts.get(covered["scriptId"])) and _is_own(parsed["url"], page_url):
                if parsed["hash"] not in self._sources:
                    source = self._command("Debugger.getScriptSource", scriptId=covered["scriptId"])["scriptSource"]
                    self._sources[parsed["hash"]] = source
                script = Script(
                    parsed["url"], parsed["startLine"], parsed["startColumn"], self._sources[parsed["hash"]]
                )
                runs += [FunctionRun(script, each["functionName"], _ranges(each)) for each in covered["functions"]]
        return runs


def _ranges(function: Message) -> tuple[tuple[int, int, bool], ...]:
    return tuple((each["startOffset"], each["endOffset"], each["count"] > 0) for each in function["ranges"])


def _is_own(url: str, page_url: str) -> bool:
    """Not another host's, a dependency's or a dev server's own. webpack gives each module a `webpack:` address."""
    is_near = url.startswith((urljoin(page_url, "/"), "webpack"))
    return is_near and "/node_modules/" not in url and not urlsplit(url).path.startswith(("/@vite", "/@react", "/@id"))
