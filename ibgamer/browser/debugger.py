"""V8's debugger in one tab. It knows each script, and can tell where a frozen page is."""

import contextlib
import time
from collections.abc import Callable, Iterator

from ibgamer.browser.pipe import Listener, Message, Pipe
from ibgamer.browser.stacks import StackFrame
from ibgamer.errors import BrowserError

_PAUSE_TIMEOUT_S = 5


class Debugger:
    """Off unless asked for, since it slows each load. `scripts` has those with an address, by their ids."""

    def __init__(self, pipe: Pipe, session: str) -> None:
        self._pipe, self._session = pipe, session
        self._enabled = False
        self._paused: list[Message] = []
        self.scripts: dict[str, Message] = {}
        pipe.listeners[session, "Debugger.scriptParsed"] = self._on_script
        pipe.listeners[session, "Debugger.paused"] = self._on_pause

    def turn(self, enabled: bool) -> None:
        """Turn it on or off. That cannot wait for a freeze, since a frozen page takes no such command."""
        if enabled != self._enabled:
            self._enabled = enabled
            self._pipe.send("Debugger.enable" if enabled else "Debugger.disable", None, self._session)
        if enabled:  # Or the game's own `debugger` statements would stop it.
            self._pipe.send("Debugger.setBreakpointsActive", {"active": False}, self._session)

    @contextlib.contextmanager
    def pausing(self, on_pause: Listener) -> Iterator[None]:
        """Meanwhile the debugger is on, breakpoints stop the page, and `on_pause` must resume it."""
        was_enabled = self._enabled
        self.turn(True)
        self._pipe.send("Debugger.setBreakpointsActive", {"active": True}, self._session)
        self._pipe.listeners[self._session, "Debugger.paused"] = on_pause
        yield
        self._pipe.listeners[self._session, "Debugger.paused"] = self._on_pause
        self.turn(was_enabled)

    def running_stack(self) -> list[StackFrame]:
        """The game's frames in the script that is running now. Empty if the debugger is off, or cannot stop it."""
        self._paused = []
        if self._enabled:
            with contextlib.suppress(BrowserError):
                self._pipe.send("Debugger.pause", None, self._session)
                self._pipe.wait(lambda: bool(self._paused), deadline_after(_PAUSE_TIMEOUT_S))
        places = ((frame["functionName"], frame["location"]) for frame in self._paused)
        return [
            StackFrame(name, self.scripts[at["scriptId"]]["url"], at["lineNumber"] + 1, at.get("columnNumber", 0) + 1)
            for name, at in places
            if at["scriptId"] in self.scripts
        ]

    def _on_script(self, script: Message) -> None:
        if script["url"]:
            self.scripts[script["scriptId"]] = {key: script[key] for key in ("url", "hash", "startLine", "startColumn")}

    def _on_pause(self, paused: Message) -> None:
        self._paused = paused["callFrames"]
        self._pipe.send("Debugger.resume", None, self._session)


def deadline_after(seconds: float) -> Callable[[], None]:
    """A `watch` for the pipe that gives up with a BrowserError."""
    deadline = time.monotonic() + seconds

    def check() -> None:
        if time.monotonic() > deadline:
            raise BrowserError

    return check
