"""Lists what appears in the raw input: kinds of things, or for a `read` perception, fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ibgamer.briefing.text import compact, fields, number
from ibgamer.briefing.things import Thing, motions, things
from ibgamer.runtime import Job, Raw, Timestep

MAX_KINDS = 80
LATE_MS = 10_000
_POSES_OF_A_SIZE = 12
_LIST_ITEMS = 40
_VALUES_SHOWN = 8


@dataclass(frozen=True)
class Glimpse:
    """A moment of an episode, and the raw input one decision later."""

    job: Job
    timestep: Timestep
    raw: Raw
    then: Raw


@dataclass
class Kind:
    """`places` has the glimpses that it is in, each with the place of a good example in the list of things."""

    name: str
    first_ms: float
    seen: list[Thing] = field(default_factory=list)
    steps: list[tuple[float, float]] = field(default_factory=list)
    places: dict[int, int] = field(default_factory=dict)
    most: int = 0

    @property
    def moves(self) -> bool:
        return any(x or y for x, y in self.steps)

    def line(self) -> str:
        box = " ".join(f"{key} {_span([getattr(thing, key) for thing in self.seen])}" for key in "xywh")
        steps = [_span([step[axis] for step in self.steps], trim=True) for axis in (0, 1) if self.moves]
        motion = f"dx {steps[0]} dy {steps[1]}" if steps else "still"
        return f"{self.name} | {box} | {motion} | in {len(self.places)}, up to {self.most} | {_since(self.first_ms)}"


def kinds_in(glimpses: Sequence[Glimpse]) -> list[Kind]:
    """If there are too many, those that move and those seen most are kept."""
    frames = [things(glimpse.raw) for glimpse in glimpses]
    poses = defaultdict(set)
    for thing in (thing for frame in frames for thing in frame):
        poses[thing.source, round(thing.h)].add(thing.pose)

    def name(thing: Thing) -> str:
        # A scrolling background is cropped anew in each frame.
        many = len(poses[thing.source, round(thing.h)]) > _POSES_OF_A_SIZE and thing.w > 4 * thing.h
        return f"{thing.source} (crop varies, height {thing.h:.0f})" if many else thing.kind

    kinds: dict[str, Kind] = {}
    for at, (glimpse, frame) in enumerate(zip(glimpses, frames, strict=True)):
        moved, counts = motions(frame, things(glimpse.then)), Counter(map(name, frame))
        middle = glimpse.raw.value["width"] / 2
        for place, thing in sorted(enumerate(frame), key=lambda entry: abs(entry[1].x - middle)):
            kind = kinds.setdefault(name(thing), Kind(name(thing), glimpse.timestep.game_ms))
            kind.seen.append(thing)
            if at not in kind.places:
                kind.places[at] = place
                kind.first_ms, kind.most = (
                    min(kind.first_ms, glimpse.timestep.game_ms),
                    max(kind.most, counts[kind.name]),
                )
                kind.steps += [moved[thing.kind]] if thing.kind in moved else []
    kept = sorted(kinds.values(), key=lambda kind: (not kind.moves, -len(kind.places)))[:MAX_KINDS]
    return sorted(kept, key=lambda kind: (kind.first_ms < LATE_MS, kind.seen[0].source, kind.seen[0].h, kind.name))


def field_lines(glimpses: Sequence[Glimpse]) -> list[str]:
    values, steps = defaultdict(list), defaultdict(list)
    first: dict[str, float] = {}
    for glimpse in sorted(glimpses, key=lambda glimpse: glimpse.timestep.game_ms):
        later = dict(fields(glimpse.then.value, _LIST_ITEMS, "raw"))
        for path, value in fields(glimpse.raw.value, _LIST_ITEMS, "raw"):
            general = re.sub(r"\[\d+\]", "[]", path)
            values[general].append(value)
            first.setdefault(general, glimpse.timestep.game_ms)
            if isinstance(value, str):
                first.setdefault(f"{general} {compact(value)}", glimpse.timestep.game_ms)
            if _is_number(value) and _is_number(later.get(path)):
                steps[general].append(later[path] - value)
    lines = []
    for path, seen in values.items():
        if all(isinstance(value, dict) for value in seen):
            continue
        parts = [_span(numbers)] if (numbers := [value for value in seen if _is_number(value)]) else []
        if lengths := [len(value) for value in seen if isinstance(value, list)]:
            parts.append(f"a list of {_span(lengths)}")
        others = (value for value in seen if not _is_number(value) and not isinstance(value, list))
        for word, _ in Counter(
            "an object" if isinstance(value, dict) else compact(value) for value in others
        ).most_common(_VALUES_SHOWN):
            late = first.get(f"{path} {word}", 0)
            parts.append(f"{word:.60} ({_since(late)})" if late >= LATE_MS else f"{word:.60}")
        change = f"changes by {_span(steps[path], trim=True)}" if any(steps[path]) else "-"
        lines.append(f"{path:.100} | {', '.join(parts)} | {change} | {_since(first[path])}")
    return lines


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _span(values: Sequence[float], trim: bool = False) -> str:
    """With `trim`, the outer twentieths are left out: they are mostly things that were mistaken for each other."""
    ordered, skip = sorted(values), (len(values) + 10) // 20 if trim else 0
    low, high = number(ordered[skip]), number(ordered[-1 - skip])
    return low if low == high else f"{low}..{high}"


def _since(ms: float) -> str:
    return f"{'LATE, ' * (ms >= LATE_MS)}from {ms / 1000:.0f} s"
