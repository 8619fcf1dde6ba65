"""How a command is stopped: by Ctrl-C, or by SIGTERM, which `timeout`, CI and containers send."""

import signal
import threading
from typing import Self

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Interrupts:
    """A block in which SIGTERM raises KeyboardInterrupt, as Ctrl-C does. `terminated` says whether one came."""

    def __init__(self) -> None:
        self.terminated = False

    def __enter__(self) -> Self:
        self._handlers = {number: signal.getsignal(number) for number in _SIGNALS} if _in_main_thread() else {}
        if self._handlers:
            signal.signal(signal.SIGTERM, self)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def __call__(self, *_: object) -> None:
        # `timeout` signals the command and then its whole group, and the second must not break off the clean-up.
        if not self.terminated:
            self.terminated = True
            raise KeyboardInterrupt


def ignore_interrupts() -> None:
    """Let the command run to its end, since its change is made. Outside of a command, this does nothing."""
    if _in_main_thread() and isinstance(signal.getsignal(signal.SIGTERM), Interrupts):
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
