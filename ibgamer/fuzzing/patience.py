"""Gives up on a frozen page sooner than play does, since shrinking freezes it many times."""

import time

from ibgamer.browser.tab import Tab
from ibgamer.browser.watchdog import RunawayError, Watchdog

PATIENCE_S = 2


class Impatient(Watchdog):
    """Counts the page's processor time too, so that a page starved by other programs is not taken for frozen."""

    def __init__(self, tab: Tab, patience_s: float) -> None:
        super().__init__(tab.watchdog._processes)
        self._patience_s = patience_s

    def check(self) -> None:
        super().check()
        late = time.monotonic() - self._heard > self._patience_s
        if late and self._cpu_s is not None and self._usage()[0] - self._cpu_s > self._patience_s:
            raise RunawayError(f"ran for {self._patience_s:g} s without returning")
