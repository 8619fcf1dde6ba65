"""What the perception sees at a session's present moment, as boxes in the viewport."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from ibgamer.browser.script import PAGE, bundle
from ibgamer.library.game import Read
from ibgamer.runtime.session import Session

_MAX_LABEL = 32
_LABELS_OF_A_KIND = 3
_COLORS = ("#ff4d6d", "#2ee66b", "#4dc3ff", "#ffd23f", "#e07bff", "#ff9a3d", "#3df2e0")


@dataclass(frozen=True)
class Box:
    """In viewport pixels. `label` is the page's own text, so treat it as untrusted."""

    x: float
    y: float
    w: float
    h: float
    label: str


def boxes(session: Session) -> list[Box]:
    """Needs a session opened with `raws`. There are none for `pixels` and `read`, or once the episode has ended."""
    definition, raw = session.job.plan.game.definition, session.timestep.raw
    if raw is None or isinstance(definition.perception, Read) or definition.perception == "pixels":
        return []
    width, height = raw.value["width"], raw.value["height"]
    if not width or not height:
        return []
    arguments = json.dumps([definition.frame, definition.perception != "dom", width, height])
    screen = session.evaluate(f"(() => {{{bundle(PAGE / 'perception/screen.js')}}})().screenBox(...{arguments})")
    across, down = screen["w"] / width, screen["h"] / height
    return [
        Box(
            round(screen["x"] + thing["x"] * across, 1),
            round(screen["y"] + thing["y"] * down, 1),
            round(thing["w"] * across, 1),
            round(thing["h"] * down, 1),
            " ".join(_label(thing).split())[:_MAX_LABEL],
        )
        for thing in _things(raw.value)
    ]


def boxed_screenshot(session: Session) -> bytes:
    """The viewport as a PNG, with `boxes` drawn on it. The session's job must have `paint`."""
    picture = Image.open(io.BytesIO(session.screenshot())).convert("RGB")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(11)
    found = boxes(session)
    for box in found:
        pen.rectangle((box.x, box.y, box.x + box.w, box.y + box.h), outline=_color(box))
    # Labels would bury the picture, so one is left out if it would touch another, or has been shown often enough.
    taken: list[tuple[float, float, float, float]] = []
    shown: list[str] = []
    for box in sorted(found, key=lambda box: box.label.startswith("tile ")):
        length = pen.textlength(box.label, font) + 4
        x, y = max(0, min(box.x, picture.width - length)), max(0, box.y - 13)
        touches = any(x < right and x + length > left and y < low and y + 13 > top for left, top, right, low in taken)
        if touches or shown.count(box.label) >= _LABELS_OF_A_KIND:
            continue
        taken.append((x, y, x + length, y + 13))
        shown.append(box.label)
        pen.rectangle(taken[-1], fill=_color(box))
        pen.text((x + 2, y), box.label, fill="black", font=font)
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _things(raw: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for layer in raw.get("tilemaps", ()):
        w, h = layer["w"], layer["h"]
        for row, line in enumerate(layer["tiles"]):
            for column, tile in enumerate(line):
                if tile >= 0:
                    yield {
                        "name": f"tile {tile}",
                        "x": layer["x"] + column * w,
                        "y": layer["y"] + row * h,
                        "w": w,
                        "h": h,
                    }
    yield from raw.get("draws") or raw.get("objects", ())


def _label(thing: Mapping[str, Any]) -> str:
    if "text" in thing:
        return f'"{thing["text"]}"'
    if "tag" in thing:
        return f"#{thing['name']}" if "name" in thing else ".".join([thing["tag"], *thing.get("classes", ())])
    if "name" in thing:
        return str(thing["name"])
    if "image" in thing:
        corner = ",".join(f"{number:g}" for number in thing.get("crop", ())[:2] if number is not None)
        part = str(thing.get("frame", corner))
        return f"{thing['image'][: _MAX_LABEL - len(corner) - 1]} {part}"
    return f"{thing.get('shape', thing['kind'])} {thing.get('color', '')}"


def _color(box: Box) -> str:
    return _COLORS[zlib.crc32(box.label.encode(errors="replace")) % len(_COLORS)]
