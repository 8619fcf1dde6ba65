"""What a vision model says is in a frame, and what two frames agree on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.llm.replies import fold, json_objects, one_line, without_thinking

REGIONS = ("left", "centre", "right")
MAX_OBJECTS = 8
# In hundredths of the picture's width.
SAME_DISTANCE = 10

_NUMBER = re.compile(r"[0-9]{1,4}(?:\.[0-9]+)?")
_LINE = re.compile(r"^\W*(left|cent(?:re|er)|right)\W*:(.*)$", re.IGNORECASE | re.MULTILINE)
_FILLERS = {"a", "an", "the", "at", "distance", "nothing", "none", "empty"}


@dataclass(frozen=True)
class CaptionedObject:
    region: str
    name: str
    distance: float | None

    def __str__(self) -> str:
        return f"{self.name} at distance {self.distance:g}" if self.distance is not None else self.name


@dataclass(frozen=True)
class CaptionedScene:
    """The objects in two frames: `confirmed` are in both, and `unconfirmed` in only one, so they keep no distance."""

    confirmed: tuple[CaptionedObject, ...]
    unconfirmed: tuple[CaptionedObject, ...]

    @classmethod
    def agreed(cls, earlier: list[CaptionedObject], later: list[CaptionedObject]) -> "CaptionedScene":
        confirmed, unconfirmed, unmatched = [], [], list(earlier)
        for item in later:
            matches = [other for other in unmatched if (other.region, other.name) == (item.region, item.name)]
            if not matches:
                unconfirmed.append(item)
                continue
            match = min(matches, key=lambda other: _apart(item, other))
            unmatched.remove(match)
            confirmed.append(item if _apart(item, match) <= SAME_DISTANCE else replace(item, distance=None))
        return cls(tuple(confirmed), tuple(replace(item, distance=None) for item in [*unconfirmed, *unmatched]))

    def __str__(self) -> str:
        by_region = {region: [str(item) for item in self.confirmed if item.region == region] for region in REGIONS}
        lines = [f"- {region}: {', '.join(items) or 'nothing certain'}" for region, items in by_region.items()]
        if self.unconfirmed:
            lines.append(f"Unconfirmed, seen in only one of two frames: {_with_regions(self.unconfirmed)}")
        return "\n".join(lines)

    def since(self, before: "CaptionedScene") -> str:
        gone = [item for item in before.confirmed if item not in self.confirmed]
        new = [item for item in self.confirmed if item not in before.confirmed]
        changes = {"No longer seen": gone, "Now seen": new}
        said = [f"{label}: {_with_regions(items)}." for label, items in changes.items() if items]
        return " ".join(said) or "The same things are seen."


def _with_regions(objects: Iterable[CaptionedObject]) -> str:
    return ", ".join(f"{item} ({item.region})" for item in objects)


def read_caption(reply: str) -> list[CaptionedObject]:
    """The objects in a caption: from JSON, or else from lines such as `left: pit 30, beetle 45`."""
    text = without_thinking(reply)
    lines = {region: items.split(",") for region, items in _LINE.findall(text)}
    for written in [*json_objects(text), lines]:
        regions = {key.lower().replace("center", "centre"): value for key, value in written.items()}
        if regions.keys() & set(REGIONS):
            return [item for region in REGIONS for item in _objects(region, regions.get(region) or [])]
    return []


def _objects(region: str, items: Any) -> list[CaptionedObject]:
    objects = []
    for item in (items if isinstance(items, list) else [items])[:MAX_OBJECTS]:
        if isinstance(item, dict):
            item = f"{item.get('thing') or item.get('name') or ''} {item.get('distance')}".removesuffix(" None")
        numbers = _NUMBER.findall(str(item))
        words = [word for word in fold(_NUMBER.sub("", str(item))).split() if word not in _FILLERS]
        if words:
            distance = float(numbers[-1]) if numbers else None
            objects.append(CaptionedObject(region, one_line(" ".join(words), 40), distance))
    return objects


def _apart(one: CaptionedObject, other: CaptionedObject) -> float:
    return float("inf") if one.distance is None or other.distance is None else abs(one.distance - other.distance)
