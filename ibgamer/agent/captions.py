"""What a vision model says is in a frame, and what two frames agree on."""

import re
from dataclasses import dataclass
from typing import Any

from ibgamer.agent.moves import fold
from ibgamer.agent.replies import json_objects, one_line, visible

REGIONS = ("left", "centre", "right")
MAX_THINGS = 8
# In hundredths of the picture's width.
SAME_DISTANCE = 10

_NUMBER = re.compile(r"[0-9]{1,4}(?:\.[0-9]+)?")
_LINE = re.compile(r"^\W*(left|cent(?:re|er)|right)\W*:(.*)$", re.IGNORECASE | re.MULTILINE)
_FILLERS = {"a", "an", "the", "at", "distance", "nothing", "none", "empty"}


@dataclass(frozen=True)
class Thing:
    region: str
    name: str
    distance: float | None

    def __str__(self) -> str:
        return f"{self.name} at distance {self.distance:g}" if self.distance is not None else self.name


@dataclass(frozen=True)
class Scene:
    """`facts` are in both frames. `doubts` are in only one, and keep no distance."""

    facts: tuple[Thing, ...]
    doubts: tuple[Thing, ...]

    @classmethod
    def agreed(cls, earlier: list[Thing], later: list[Thing]) -> "Scene":
        facts, doubts, unmatched = [], [], list(earlier)
        for thing in later:
            twins = [other for other in unmatched if (other.region, other.name) == (thing.region, thing.name)]
            if not twins:
                doubts.append(thing)
                continue
            twin = min(twins, key=lambda other: _apart(thing, other))
            unmatched.remove(twin)
            facts.append(thing if _apart(thing, twin) <= SAME_DISTANCE else Thing(thing.region, thing.name, None))
        return cls(tuple(facts), tuple(Thing(thing.region, thing.name, None) for thing in [*doubts, *unmatched]))

    def __str__(self) -> str:
        lines = [
            f"- {region}: {', '.join(str(fact) for fact in self.facts if fact.region == region) or 'nothing certain'}"
            for region in REGIONS
        ]
        doubts = ", ".join(f"{thing} ({thing.region})" for thing in self.doubts)
        return "\n".join([*lines, *([f"Unconfirmed, seen in only one of two frames: {doubts}"] if doubts else [])])

    def since(self, before: "Scene") -> str:
        gone, new = (
            [fact for fact in one.facts if fact not in other.facts] for one, other in ((before, self), (self, before))
        )
        said = [
            f"{label}: {', '.join(f'{fact} ({fact.region})' for fact in facts)}."
            for label, facts in (("No longer seen", gone), ("Now seen", new))
            if facts
        ]
        return " ".join(said) or "The same things are seen."


def read_caption(reply: str) -> list[Thing]:
    """From JSON, or else from lines such as `left: pit 30, beetle 45`. Anything else describes nothing."""
    text = visible(reply)
    lines = {region: items.split(",") for region, items in _LINE.findall(text)}
    for written in [*json_objects(text), lines]:
        regions = {key.lower().replace("center", "centre"): value for key, value in written.items()}
        if regions.keys() & set(REGIONS):
            return [thing for region in REGIONS for thing in _things(region, regions.get(region) or [])]
    return []


def _things(region: str, items: Any) -> list[Thing]:
    things = []
    for item in (items if isinstance(items, list) else [items])[:MAX_THINGS]:
        if isinstance(item, dict):
            item = f"{item.get('thing') or item.get('name') or ''} {item.get('distance')}".removesuffix(" None")
        numbers = _NUMBER.findall(str(item))
        words = [word for word in fold(_NUMBER.sub("", str(item))).split() if word not in _FILLERS]
        if words:
            things.append(Thing(region, one_line(" ".join(words), 40), float(numbers[-1]) if numbers else None))
    return things


def _apart(one: Thing, other: Thing) -> float:
    return float("inf") if one.distance is None or other.distance is None else abs(one.distance - other.distance)
