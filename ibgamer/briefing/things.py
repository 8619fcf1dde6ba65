"""One view of every perception but `read`: things, each of a kind and in a box."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import Any, NamedTuple

from ibgamer.briefing.pixels import patches
from ibgamer.briefing.text import compact
from ibgamer.runtime import Raw

_POSES = ("crop", "frame", "classes")
_MAX_STEP = 60
_MAX_MATCHED = 40


class Thing(NamedTuple):
    """`source` is what it is drawn from, such as an image or a colour, and `pose` which part of that."""

    source: str
    pose: str
    x: float
    y: float
    w: float
    h: float

    @property
    def kind(self) -> str:
        return f"{self.source} {self.pose}".strip()

    @property
    def is_text(self) -> bool:
        return "text=" in self.source

    def distance(self, other: "Thing") -> float:
        return abs(self.x - other.x) + abs(self.y - other.y) + abs(self.w - other.w) + abs(self.h - other.h)


def list_key(raw: Raw) -> str:
    return "draws" if "draws" in raw.value else "objects"


def things(raw: Raw) -> list[Thing]:
    if raw.data is not None:
        return [Thing(colour, "", *box) for colour, box in patches(raw)]
    return [_thing(entry) for entry in raw.value.get(list_key(raw), ())]


def listing(raw: Raw, size: int) -> str:
    """The raw input with an entry a line. To fit in `size`, the commonest kinds lose their later entries."""
    key, counts, ranked = list_key(raw), Counter[str](), []
    for entry, thing in zip(raw.value.get(key, ()), things(raw), strict=True):
        counts[thing.kind] += 1
        ranked.append((counts[thing.kind], compact(entry, 12)))
    rest = compact({name: value for name, value in raw.value.items() if name != key})[: size // 3]
    most = max(counts.values(), default=0)
    while most > 1 and len(rest) + sum(len(line) + 1 for rank, line in ranked if rank <= most) > size - 100:
        most = most * 3 // 4
    lines = [line for rank, line in ranked if rank <= most]
    more = [f"... and {len(ranked) - len(lines)} more: only {most} of each kind are shown"]
    return "\n".join([rest, f"raw.{key}:", *lines, *more * (len(lines) < len(ranked))])


def motions(before: Sequence[Thing], after: Sequence[Thing]) -> dict[str, tuple[float, float]]:
    """How far each kind moved: the median over its things, each matched to the nearest like it."""
    alike = defaultdict(list)
    steps: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for thing in before:
        alike[thing.source, thing.pose].append(thing)
        alike[thing.source, f"{thing.w:.0f} {thing.h:.0f}"].append(thing)
    for thing in after:
        earlier = alike[thing.source, thing.pose] or alike[thing.source, f"{thing.w:.0f} {thing.h:.0f}"]
        if earlier and len(steps.get(thing.kind, ())) < _MAX_MATCHED:
            was = min(earlier, key=thing.distance)
            if thing.distance(was) <= _MAX_STEP:
                steps[thing.kind].append((thing.x - was.x, thing.y - was.y))
    return {kind: (median_low(x for x, _ in each), median_low(y for _, y in each)) for kind, each in steps.items()}


def _thing(entry: Mapping[str, Any]) -> Thing:
    names = {key: value[:60] for key, value in entry.items() if isinstance(value, str) and key not in _POSES}
    if "text" in names:
        names["text"] = re.sub(r"\d+", "#", names["text"])
    source = " ".join(f"{key}={compact(value)}" for key, value in names.items())
    pose = " ".join(f"{key}={compact(entry[key], 6)}" for key in _POSES if key in entry)
    return Thing(source, pose, *(entry.get(key) or 0 for key in "xywh"))
