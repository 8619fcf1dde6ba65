"""Stack traces: from the positions that the browser gives to the files and lines that a developer wrote."""

import base64
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes, urljoin

from ibgamer.browser.failed_loads import short_name
from ibgamer.browser.response import Response
from ibgamer.browser.rewriting import column_before_rewriting
from ibgamer.browser.source_maps import SourceMap

MAX_FRAMES = 10
# Our own scripts have no address, so their frames do not match.
_FRAME = re.compile(r"^ +at (?:async )?(?:([^(\n]*) \()?([\w-]+:\S+):(\d{1,9}):(\d{1,9})\)?$", re.MULTILINE)
_MAP_COMMENT = re.compile(rb"^[ \t]*//[#@] ?sourceMappingURL=(\S+)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class StackFrame:
    """A place in the game's code. Lines and columns count from 1."""

    function: str
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        place = f"{self.file:.200}:{self.line}:{self.column}"
        return f"{self.function:.100} ({place})" if self.function else place


def parse_stack(text: str) -> list[StackFrame]:
    """The frames of an error's `stack`, each with its script's address as its `file`."""
    return [StackFrame(name, url, int(line), int(column)) for name, url, line, column in _FRAME.findall(text)]


def describe_stack(stack: Iterable[StackFrame]) -> str:
    """The lines that follow a message."""
    return "".join(f"\n    at {frame}" for frame in stack)


class Sources:
    """Looks frames up in a game's scripts and source maps. `read` gives a file by its address, and may `download`."""

    def __init__(self, page_url: str, read: Callable[[str, bool], Response | None]) -> None:
        self._page_url, self._read = page_url, read
        self._maps: dict[str, SourceMap | None] = {}
        self._found: dict[StackFrame, StackFrame] = {}

    def original(self, frames: Iterable[StackFrame]) -> tuple[StackFrame, ...]:
        """The browser's frames, as places in the sources. A script with no usable map is its own source."""
        frames = list(frames)[:MAX_FRAMES]
        self._found |= {frame: self._look_up(frame) for frame in frames if frame not in self._found}
        return tuple(self._found[frame] for frame in frames)

    def name_of(self, url: str) -> str:
        return short_name(url, self._page_url)

    def _look_up(self, frame: StackFrame) -> StackFrame:
        url, line, column = frame.file, frame.line - 1, frame.column - 1
        if script := self._read(url, False):
            column = column_before_rewriting(script.body, line, column)
            if url not in self._maps:
                self._maps[url] = self._map_of(url, script)
            if (source_map := self._maps[url]) and (found := source_map.original(line, column)):
                url, line, column = found
        return StackFrame(frame.function, self.name_of(url), line + 1, column + 1)

    def _map_of(self, url: str, script: Response) -> SourceMap | None:
        headers = {name.lower(): value for name, value in script.headers.items()}
        comments = [] if "html" in headers.get("content-type", "") else _MAP_COMMENT.findall(script.body)
        if not (link := headers.get("sourcemap") or (comments and comments[-1].decode(errors="replace"))):
            return None
        try:
            if link.startswith("data:"):
                kind, _, data = link.partition(",")
                return SourceMap(base64.b64decode(data) if kind.endswith(";base64") else unquote_to_bytes(data), url)
            link = urljoin(url, link)
            file = self._read(link, True) if urljoin(link, "/") == urljoin(url, "/") else None
            return SourceMap(file.body, link) if file else None
        except ValueError:
            return None
