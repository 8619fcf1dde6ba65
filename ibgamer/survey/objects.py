"""The objects in a raw input, whatever its perception but `read`, and the names of their kinds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ibgamer.runtime import Raw
from ibgamer.survey.pixels import patches
from ibgamer.survey.values import compact

_POSES = ("crop", "frame", "classes")
_MAX_LABEL = 32


@dataclass(frozen=True, order=True)
class GameObject:
    """One `entry` of a raw input, or one patch of its pixels, with its box.

    `source` is what it is drawn from, such as an image or a colour, and `pose` which part of that.
    """

    source: str
    pose: str
    x: float
    y: float
    w: float
    h: float
    entry: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def kind(self) -> str:
        """The name that objects which look alike share: the fields by which an extractor would pick them out."""
        return f"{self.source} {self.pose}".strip()

    @property
    def label(self) -> str:
        """A caption for its box on a screenshot. It is the page's own text, so treat it as untrusted."""
        return " ".join(_caption(self.entry).split())[:_MAX_LABEL] if self.entry else self.source

    @property
    def is_text(self) -> bool:
        return "text=" in self.source

    def distance(self, other: "GameObject") -> float:
        return abs(self.x - other.x) + abs(self.y - other.y) + abs(self.w - other.w) + abs(self.h - other.h)


def list_key(raw: Raw) -> str:
    return "draws" if "draws" in raw.value else "objects"


def objects_in(raw: Raw) -> list[GameObject]:
    if raw.data is not None:
        return [GameObject(colour, "", *box) for colour, box in patches(raw)]
    return [_object(entry) for entry in raw.value.get(list_key(raw), ())]


def tiles_in(raw: Raw) -> list[GameObject]:
    """The filled cells of its tile maps."""
    return [
        GameObject(f"tile {tile}", "", it["x"] + column * it["w"], it["y"] + row * it["h"], it["w"], it["h"])
        for it in raw.value.get("tilemaps", ())
        for row, line in enumerate(it["tiles"])
        for column, tile in enumerate(line)
        if tile >= 0
    ]


def _object(entry: Mapping[str, Any]) -> GameObject:
    names = {key: value[:60] for key, value in entry.items() if isinstance(value, str) and key not in _POSES}
    if "text" in names:
        names["text"] = re.sub(r"\d+", "#", names["text"])
    source = " ".join(f"{key}={compact(value)}" for key, value in names.items())
    pose = " ".join(f"{key}={compact(entry[key], 6)}" for key in _POSES if key in entry)
    x, y, w, h = (entry.get(key) or 0 for key in "xywh")
    return GameObject(source, pose, x, y, w, h, entry)


def _caption(entry: Mapping[str, Any]) -> str:
    if "text" in entry:
        return f'"{entry["text"]}"'
    if "tag" in entry:
        return f"#{entry['name']}" if "name" in entry else ".".join([entry["tag"], *entry.get("classes", ())])
    if "name" in entry:
        return str(entry["name"])
    if "image" in entry:
        corner = ",".join(f"{number:g}" for number in entry.get("crop", ())[:2] if number is not None)
        return f"{entry['image'][: _MAX_LABEL - len(corner) - 1]} {entry.get('frame', corner)}"
    return f"{entry.get('shape', entry['kind'])} {entry.get('color', '')}"
