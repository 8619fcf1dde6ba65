"""What the model is reminded of: its recent turns, a summary of older ones, and moves that changed nothing."""

from collections import Counter, deque
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.agent.moves import GameControls, Move

MAX_NOTES = 8
MAX_COUNTED = 6

_KEYS_TO_TRY = ("Space", "Enter", "ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown", "Escape")


@dataclass(frozen=True)
class MemoryEntry:
    step: int
    did: str
    why: str = ""
    note: str = ""
    result: str = ""
    changed: bool = True

    def __str__(self) -> str:
        parts = [f"Turn {self.step}: {self.did}.", self.why and f"Why: {self.why}", self.note and f"Note: {self.note}"]
        return " ".join(filter(None, [*parts, self.result and f"Result: {self.result}"]))


class Memory:
    """The history in a prompt. Older turns are summarised by counting, which costs no call and bounds the size."""

    def __init__(self, window: int) -> None:
        self._window = window
        self._recent: deque[MemoryEntry] = deque()
        self._older: Counter[str] = Counter()
        self._no_change: Counter[str] = Counter()
        self._notes: deque[str] = deque(maxlen=MAX_NOTES)

    def add(self, entry: MemoryEntry) -> None:
        self._recent.append(entry)
        if len(self._recent) > self._window:
            old = self._recent.popleft()
            self._older[old.did] += 1
            self._no_change[old.did] += not old.changed
            if old.note and old.note not in self._notes:
                self._notes.append(old.note)

    def add_result(self, words: str) -> None:
        """Say more about what the last turn changed."""
        if words and self._recent:
            self._recent[-1] = replace(self._recent[-1], result=f"{self._recent[-1].result} {words}".strip())

    def __str__(self) -> str:
        if not self._recent:
            return "This is your first turn."
        return "\n".join([*self._summary(), "Your recent turns:", *map(str, self._recent)])

    def _summary(self) -> list[str]:
        if not self._older:
            return []
        counts = [
            f"{did}: {count} times" + (f", {self._no_change[did]} with no change" if self._no_change[did] else "")
            for did, count in self._older.most_common(MAX_COUNTED)
        ]
        notes = [f"Your notes from then: {' | '.join(self._notes)}"] if self._notes else []
        return [f"Summary of turns 1 to {self._older.total()}. Most often: {'; '.join(counts)}.", *notes, ""]


class StuckDetector:
    """Tracks the moves that have changed nothing since the screen last changed."""

    def __init__(self, controls: GameControls) -> None:
        self._tried: list[Move] = []
        candidates: list[dict[str, Any]] = [{"action": name} for name in controls.names[1:]]
        if controls.about.keyboard:
            candidates += [{"click": (0.5, 0.5)}, *({"keys": key} for key in _KEYS_TO_TRY)]
        self._alternatives = [controls.parse(read_as) for read_as in candidates]

    def __len__(self) -> int:
        return len(self._tried)

    def add(self, move: Move, changed: bool) -> None:
        self._tried = [] if changed else [*self._tried, move]

    def alternative(self, move: Move) -> Move | None:
        """If this move has been tried in vain, the other move that has been tried least."""
        tries = Counter(tried.inputs for tried in self._tried)
        others = [other for other in self._alternatives if other.inputs != move.inputs]
        return min(others, key=lambda other: tries[other.inputs], default=None) if tries[move.inputs] else None
