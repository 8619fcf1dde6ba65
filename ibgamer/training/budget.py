"""The budget of a training run, in wall time or in episodes."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ibgamer.errors import InputError

MAX_MINUTES = 7 * 24 * 60
_EPISODES_PER_MINUTE = 600


class OutOfBudgetError(Exception):
    """The time or the episodes are used up."""


class Budget:
    """A limit on work: `minutes` of wall time from now, or a number of `episodes`, or none.

    Amounts are in its own unit, seconds or episodes. `minute` is the amount that stands for a minute's work.
    Only the fraction `usable` may be spent, which holds the rest back for later.
    """

    def __init__(self, minutes: float | None = None, episodes: int | None = None, usable: float = 1) -> None:
        self.total = episodes or (math.inf if minutes is None else minutes * 60)
        self.minute = _EPISODES_PER_MINUTE if episodes else 60
        self.usable = usable
        self.end_message = "The episodes are used up" if episodes else "The time is used up"
        self.counts_episodes, self._began, self._played = bool(episodes), time.monotonic(), 0

    @property
    def spent(self) -> float:
        return self._played if self.counts_episodes else time.monotonic() - self._began

    @property
    def left(self) -> float:
        return self.total * self.usable - self.spent

    @property
    def seconds_left(self) -> float:
        return math.inf if self.counts_episodes else self.left

    @contextmanager
    def at_most(self, share: float) -> Iterator[None]:
        """Let only that further fraction of the total be spent within."""
        usable = self.usable
        self.usable = min(usable, self.spent / self.total + share)
        try:
            yield
        finally:
            self.usable = usable

    def spend(self, episodes: int = 0) -> None:
        """Count episodes that are about to be played. Raises OutOfBudgetError once the limit is passed."""
        self._played += episodes
        if self.left < 0:
            raise OutOfBudgetError(f"{self.end_message}.")


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes <= MAX_MINUTES:
        raise InputError(f"--minutes must be more than 0 and at most {MAX_MINUTES:,}, not {minutes:g}.")
