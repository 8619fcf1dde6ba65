"""Notices a page that has stopped answering or is eating memory."""

import contextlib
import math
import time
from collections.abc import Callable

import psutil

from ibgamer.errors import OutOfTimeError

BUSY_LIMIT_S = 5
SILENCE_LIMIT_S = 30
MEMORY_LIMIT_GB = 2
# For tests of a game, which may freeze it many times over.
FREEZE_TIMEOUT_S = 2
# A page that got less of a processor than this may only have been starved by other programs.
_BUSY_CPU_S = 1.5
_INTERVAL_S = 0.2


class RunawayError(Exception):
    """A page passed a limit. `str` of it completes "The page ...". `memory` says which limit it passed."""

    def __init__(self, what: str, memory: bool = False) -> None:
        super().__init__(what)
        self.memory = memory


class Watchdog:
    """Checks the time and memory that a browser's pages take while a call waits.

    With `strict`, a busy page gets only BUSY_LIMIT_S: an untrusted extractor is running in it. `freeze_timeout_s` is
    a shorter limit, on real and CPU time alike, so that a page starved by other programs is not taken for frozen.
    """

    def __init__(self, processes: Callable[[], list[psutil.Process]]) -> None:
        self._processes = processes
        self._checked = self._heard = time.monotonic()
        self._cpu_s: float | None = None
        self.strict = False
        self.freeze_timeout_s = math.inf
        self.deadline = math.inf
        self.memory_gb = 0.0

    def heard(self) -> None:
        self._heard, self._cpu_s = time.monotonic(), None

    def check(self) -> None:
        now = time.monotonic()
        if now > self.deadline:
            raise OutOfTimeError
        if now - self._checked < _INTERVAL_S:
            return
        self._checked = now
        cpu_s, self.memory_gb = self._usage()
        if self._cpu_s is None:
            self._cpu_s = cpu_s
        if self.memory_gb > MEMORY_LIMIT_GB:
            raise RunawayError(f"took more than {MEMORY_LIMIT_GB} GB of memory", memory=True)
        if min(now - self._heard, cpu_s - self._cpu_s) > self.freeze_timeout_s:
            raise RunawayError(f"ran for {self.freeze_timeout_s:g} s without returning")
        busy = self.strict and cpu_s - self._cpu_s > _BUSY_CPU_S
        limit_s = BUSY_LIMIT_S if busy else SILENCE_LIMIT_S
        if now - self._heard > limit_s:
            raise RunawayError(f"ran for {limit_s} s without returning")

    def _usage(self) -> tuple[float, float]:
        """The processor time of all renderers, and the memory of the largest."""
        cpu_s, largest = 0.0, 0
        for process in self._processes():
            with contextlib.suppress(psutil.Error):
                if "--type=renderer" in " ".join(process.cmdline()):
                    cpu_s += sum(process.cpu_times()[:2])
                    largest = max(largest, process.memory_info().rss)
        return cpu_s, largest / 2**30
