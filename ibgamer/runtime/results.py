"""What playing gives back."""

import base64
import hashlib
import json
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ibgamer.browser.failed_loads import FailedLoad
from ibgamer.policy import Decision
from ibgamer.runtime.page_errors import PageError, merge_errors

Ended = Literal["over", "won", "time"]

NEVER_CHANGED = "The page never changed: what `perception` sees and the score stayed as they began."

_BLOCK = 16


@dataclass(frozen=True)
class Raw:
    """What a perception saw. `data` has the bytes of `pixels`, which the extractor finds in `raw.data`."""

    value: Any
    data: bytes | None = None

    @property
    def whole(self) -> Any:
        """The raw input as an extractor gets it."""
        return self.value if self.data is None else self.value | {"data": self.data}

    @classmethod
    def from_page(cls, exported: Sequence[Any] | None) -> "Raw | None":
        return cls(json.loads(exported[0]), exported[1] and base64.b64decode(exported[1])) if exported else None


@dataclass(frozen=True)
class Timestep:
    """The game as it stands before decision number `index`. `ruled` is what the version's rules say there."""

    index: int
    game_ms: float
    score: float
    state: Any
    ruled: Decision | None = None
    raw: Raw | None = None
    ended: Ended | None = None


@dataclass(frozen=True)
class Step:
    """A timestep and the decision made there."""

    timestep: Timestep
    decision: Decision


@dataclass(frozen=True)
class Timing:
    """How long decisions took, as counts of microseconds.

    A page's timer moves in steps of 100 µs, so one reading is coarse, but their mean is not. The median is
    therefore taken over the means of blocks of 16 decisions, and the 99th percentile over single readings.
    """

    singles: Counter[int] = field(default_factory=Counter)
    blocks: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, micros: Sequence[int]) -> "Timing":
        blocks = (micros[start : start + _BLOCK] for start in range(0, len(micros), _BLOCK))
        return cls(Counter(micros), Counter(round(statistics.fmean(block)) for block in blocks))

    @classmethod
    def total(cls, timings: Iterable["Timing"]) -> "Timing":
        total = cls()
        for timing in timings:
            total.singles.update(timing.singles)
            total.blocks.update(timing.blocks)
        return total

    @property
    def p50(self) -> int:
        return _percentile(self.blocks, 0.5)

    @property
    def p99(self) -> int:
        return max(self.p50, _percentile(self.singles, 0.99))


def _percentile(counts: Counter[int], fraction: float) -> int:
    left = fraction * counts.total()
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return 0


@dataclass(frozen=True)
class Episode:
    """The result of one episode.

    `digest` covers every raw input, score and action. `steps` and `micros` are kept only if a Trace asks.
    `errors` are the messages of the page's uncaught ones, in order, and `error_details` have their places and counts.
    `files` has the SHA-256 of what the page was served, and `failed_loads` what it asked for in vain.
    A page that reloads or goes elsewhere in mid-play is "over", and `left_for` is the address.
    It may only have `followed_link`. With `never_changed`, the raw input and the score stayed as they began.
    `score_never_changed` says that of the score alone.
    """

    seed: int
    score: float
    ended: Ended
    game_seconds: float
    decisions: int
    digest: str
    timing: Timing = field(default_factory=Timing, repr=False, compare=False)
    stripped: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)
    micros: tuple[int, ...] = field(default=(), repr=False, compare=False)
    files: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    error_details: tuple[PageError, ...] = field(default=(), repr=False, compare=False)
    failed_loads: tuple[FailedLoad, ...] = field(default=(), repr=False, compare=False)
    left_for: str | None = field(default=None, repr=False, compare=False)
    followed_link: bool = field(default=False, repr=False, compare=False)
    score_never_changed: bool = field(default=False, repr=False, compare=False)
    never_changed: bool = field(default=False, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        names = ("seed", "score", "ended", "game_seconds", "decisions", "digest")
        return {name: getattr(self, name) for name in names} | ({"left_for": self.left_for} if self.left_for else {})


def files_hash(episodes: Iterable[Episode]) -> str:
    """Names the content of the files that these episodes were served."""
    served = sorted({sha256 for episode in episodes for sha256 in episode.files.values()})
    return hashlib.sha256(" ".join(served).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Played:
    """Some episodes of one plan. `staggered` says that seeds made no difference, so the start was varied instead."""

    game: str
    version: int | None
    episodes: tuple[Episode, ...]
    wall_seconds: float
    staggered: bool = False

    @property
    def scores(self) -> list[float]:
        return [episode.score for episode in self.episodes]

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def timing(self) -> Timing:
        return Timing.total(episode.timing for episode in self.episodes)

    @property
    def stripped(self) -> list[str]:
        return sorted({path for episode in self.episodes for path in episode.stripped})

    @property
    def errors(self) -> list[str]:
        return list(dict.fromkeys(error for episode in self.episodes for error in episode.errors))

    @property
    def error_details(self) -> tuple[PageError, ...]:
        return merge_errors(error for episode in self.episodes for error in episode.error_details)

    @property
    def failed_loads(self) -> list[FailedLoad]:
        return list(dict.fromkeys(load for episode in self.episodes for load in episode.failed_loads))

    @property
    def never_changed(self) -> bool:
        return all(episode.never_changed for episode in self.episodes)

    def to_json(self) -> dict[str, Any]:
        timing = self.timing
        return {
            "game": self.game,
            "version": self.version,
            "mean": self.mean,
            "wall_seconds": round(self.wall_seconds, 3),
            "decision_us": {"p50": timing.p50, "p99": timing.p99},
            "stripped": self.stripped,
            "page_errors": self.errors,
            "error_details": [error.to_json() for error in self.error_details],
            "failed_loads": [vars(load) for load in self.failed_loads],
            "never_changed": self.never_changed,
            "staggered": self.staggered,
            "episodes": [episode.to_json() for episode in self.episodes],
        }
