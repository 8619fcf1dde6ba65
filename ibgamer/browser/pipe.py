"""A browser process and the DevTools protocol over its pipes. The browser exits when they close, so it cannot
outlive us, however we end. A call costs under half of what it does through Playwright's driver."""

import contextlib
import itertools
import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import psutil

from ibgamer.errors import BrowserError

Message = dict[str, Any]
Listener = Callable[[Message], None]

TIMEOUT_S = 60
_BEAT_S = 0.25
_SECRETS = ("KEY", "TOKEN", "SECRET", "PASSWORD")


class RefusedError(BrowserError):
    """The browser answered a command with an error."""


class Pipe:
    """The connection to one browser process.

    Events are handled inside `call`, on the caller's thread. Only `close` may be used from another."""

    def __init__(self, command: list[str], log: Path) -> None:
        self._log = log
        self._ids = itertools.count(1)
        self._inbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: dict[int, Message | None] = {}
        self.listeners: dict[tuple[str | None, str], Listener] = {}
        self.closed = False
        try:
            with log.open("wb") as errors:
                self._process, self._commands, answers = _spawn(command, errors)
        except OSError as error:
            raise BrowserError(f"Cannot run {command[0]}: {error.strerror}. Check IBGAMER_BROWSER.") from None
        threading.Thread(target=self._read, args=(answers,), daemon=True).start()

    def send(self, method: str, params: Message | None = None, session: str | None = None) -> int:
        """Send a command without waiting for its answer."""
        number = next(self._ids)
        message = {"id": number, "method": method, "params": params or {}} | ({"sessionId": session} if session else {})
        try:
            self._commands.write(json.dumps(message).encode() + b"\0")
            self._commands.flush()
        except (OSError, ValueError):
            raise self._gone() from None
        return number

    def call(
        self,
        method: str,
        params: Message | None = None,
        session: str | None = None,
        watch: Callable[[], None] | None = None,
    ) -> Message:
        """A command's result. `watch` runs several times a second, and may raise to give up; without it, we do."""
        number = self.send(method, params, session)
        self._replies[number] = None
        beats = 0
        try:
            while (reply := self._replies[number]) is None:
                if not self._receive():
                    beats += 1
                if watch:
                    watch()
                elif beats * _BEAT_S > TIMEOUT_S:
                    self.close()
                    raise BrowserError(f"The browser did not answer for {TIMEOUT_S} s. Run the command again.")
        finally:
            del self._replies[number]
        if "error" in reply:
            raise RefusedError(f"The browser refused {method}: {reply['error'].get('message')}.")
        return dict(reply["result"])

    def wait(self, is_done: Callable[[], bool], watch: Callable[[], None]) -> None:
        """Handle events until `is_done`. `watch` must raise to give up."""
        while not is_done():
            self._receive()
            watch()

    def processes(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            if self._process.poll() is None:
                root = psutil.Process(self._process.pid)
                return [root, *root.children(recursive=True)]
        return []

    def close(self) -> None:
        self.closed = True
        for process in self.processes():
            with contextlib.suppress(psutil.Error):
                process.kill()
        with contextlib.suppress(OSError):
            self._commands.close()
        self._process.wait()

    def _receive(self) -> bool:
        try:
            data = self._inbox.get(timeout=_BEAT_S)
        except queue.Empty:
            return False
        if data is None:
            raise self._gone()
        message = json.loads(data)
        if message.get("id") in self._replies:
            self._replies[message["id"]] = message
        elif listener := self.listeners.get((message.get("sessionId"), message.get("method"))):
            listener(message["params"])
        return True

    def _read(self, answers: IO[bytes]) -> None:
        partial: list[bytes] = []
        with answers, contextlib.suppress(OSError):
            while chunk := os.read(answers.fileno(), 1 << 16):
                *ends, rest = chunk.split(b"\0")
                for end in ends:
                    self._inbox.put(b"".join([*partial, end]))
                    partial = []
                partial.append(rest)
        self.closed = True
        self._inbox.put(None)

    def _gone(self) -> BrowserError:
        self.closed = True
        self._inbox.put(None)
        return BrowserError("The browser closed in the middle of play: it was killed, or it crashed. Run this again.")

    def error_log(self) -> str:
        return self._log.read_text(errors="replace")


def _spawn(command: list[str], errors: IO[bytes]) -> tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]:
    """The process, the pipe to it and the pipe from it. It has a group of its own, so that Ctrl-C reaches only us."""
    environment = {name: value for name, value in os.environ.items() if not any(word in name for word in _SECRETS)}
    (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
    try:
        if sys.platform == "win32":
            import msvcrt

            handles = [msvcrt.get_osfhandle(end) for end in (their_in, their_out)]
            for handle in handles:
                os.set_handle_inheritable(handle, True)
            process = subprocess.Popen(
                [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
                stderr=errors,
                env=environment,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            )
        else:
            # Chromium reads descriptor 3 and writes 4, and Popen can place only 0 to 2.
            shell = ["/bin/sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null']
            process = subprocess.Popen(
                shell + command, stdin=their_in, stdout=their_out, stderr=errors, env=environment, process_group=0
            )
    finally:
        os.close(their_in)
        os.close(their_out)
    return process, os.fdopen(our_out, "wb"), os.fdopen(our_in, "rb", buffering=0)
