"""The files that a page asked for and did not get."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote, urljoin

from ibgamer.browser.response import Answer, Refusal

_NEVER_HTML = ("Script", "Stylesheet", "Image", "Font", "Media")
_HTML = re.compile(rb"\s*<(!doctype html|html|head|script)\b", re.IGNORECASE)
_MESSAGE = re.compile(rb'"message": ?("(?:[^"\\]|\\.)+")')
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# With the lines that compilers draw around code.
_SPACE = re.compile(r"[\u2500-\u257f\s]+")
_MESSAGE_LENGTH = 160
_NAMED = 3


@dataclass(frozen=True)
class FailedLoad:
    """A file that did not load, and `why`. `kind` is what it was wanted as: "script", "image", "fetch" and so on.

    `file` is its path if it is on the page's own server, and else its whole address.
    """

    file: str
    kind: str
    why: str

    @property
    def is_own_script(self) -> bool:
        return self.kind == "script" and "://" not in self.file

    def __str__(self) -> str:
        return f"{self.file:.200} ({self.why:.200})"


def why_failed(answer: Answer, kind: str) -> str | None:
    """None if this answer is the file, or was withheld on purpose. `kind` is DevTools' resource type."""
    if isinstance(answer, Refusal):
        return None if answer.withheld else answer.why
    if answer.status >= 400:
        return f"HTTP {answer.status}{_server_message(answer.body) if answer.status >= 500 else ''}"
    # Dev servers answer a path that they do not know with the index page.
    is_page = answer.status == 200 and kind in _NEVER_HTML and _HTML.match(answer.body)
    return "the server sent an HTML page instead" if is_page else None


def _server_message(body: bytes) -> str:
    """A dev server's error page has the compiler's message, with the place of a syntax error, as JSON."""
    try:
        message = json.loads(found[1]) if (found := _MESSAGE.search(body)) else ""
    except ValueError:
        return ""
    return message and f": {_SPACE.sub(' ', _COLOUR.sub('', message)).strip()[:_MESSAGE_LENGTH]}"


def short_name(url: str, page_url: str) -> str:
    """A file as its developer knows it: by its path, if it is on the page's own server."""
    root = urljoin(page_url, "/")
    return unquote(url.removeprefix(root).partition("?")[0]) or "/" if url.startswith(root) else url


def describe_failed(loads: Iterable[FailedLoad]) -> str:
    """Every script, and the first few of the other files."""
    ordered = sorted(set(loads), key=lambda load: (load.kind != "script", load.file))
    named = max(_NAMED, sum(load.kind == "script" for load in ordered))
    return ", ".join(map(str, ordered[:named])) + (f" and {len(ordered) - named} more" if ordered[named:] else "")
