"""Where a comparison stands while its episodes are still being played."""

import statistics
import time
from dataclasses import dataclass, field
from typing import Any

from ibgamer.training.paired_test import MOST_PAIRS, t_value


@dataclass
class Standing:
    """A candidate's scores so far and its rival's, by seed. The test next looks at them after `planned` pairs."""

    rival_name: str
    ours: dict[int, float] = field(default_factory=dict)
    theirs: dict[int, float] = field(default_factory=dict)
    planned: int = 0
    began: float = field(default_factory=time.monotonic)

    @property
    def differences(self) -> list[float]:
        return [score - self.theirs[seed] for seed, score in self.ours.items() if seed in self.theirs]

    def describe(self) -> str:
        """The running means, and the evidence that the pairs give."""
        sides = (("mean", self.ours), (self.rival_name, self.theirs))
        words = ", ".join(f"{name} {statistics.fmean(it.values()):,.6g} on {len(it)} seeds" for name, it in sides if it)
        if len(gains := self.differences) < 2:
            return words
        wins, losses = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        return f"{words}; {wins} better and {losses} worse of {len(gains)} pairs, t = {t_value(gains):.1f}"

    def time_left(self) -> str:
        """At the pace so far, until the next look and until the last."""
        played = len(self.ours) + len(self.theirs)
        pace = (time.monotonic() - self.began) / max(1, played)
        soonest, latest = (duration(pace * (2 * pairs - played)) for pairs in (self.planned, MOST_PAIRS))
        return f"about {soonest} to the next look, and {latest} if it takes all {MOST_PAIRS} pairs"

    def to_json(self) -> dict[str, Any]:
        """It names no seed, since a coder may read it."""
        paired = [seed for seed in self.ours if seed in self.theirs]
        return {
            "rival": self.rival_name,
            "scores": list(self.ours.values()),
            "pairs": [[self.ours[seed], self.theirs[seed]] for seed in paired],
        }


def duration(seconds: float) -> str:
    return f"{max(0, seconds):.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"
