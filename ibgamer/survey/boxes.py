"""What the perception sees at a session's present moment, as boxes in the viewport."""

import io
import json
import zlib
from dataclasses import replace

from PIL import Image, ImageDraw, ImageFont

from ibgamer.browser.script import PAGE, bundle
from ibgamer.library.game import Read
from ibgamer.runtime.results import Raw
from ibgamer.runtime.session import Session
from ibgamer.survey.objects import GameObject, objects_in, tiles_in

Box = tuple[float, float, float, float]

WHOLE_VIEWPORT: Box = (0, 0, 1, 1)
_FIRST_DECISIONS = (0, 1, 4, 30)
_LABELS_OF_A_KIND = 3
_COLORS = ("#ff4d6d", "#2ee66b", "#4dc3ff", "#ffd23f", "#e07bff", "#ff9a3d", "#3df2e0")


def boxes(session: Session) -> list[GameObject]:
    """Tiles and then objects, in viewport pixels. It needs `raws`, and has none for `pixels`, `read` or the end."""
    definition, raw = session.job.plan.game.definition, session.timestep.raw
    if raw is None or isinstance(definition.perception, Read) or definition.perception == "pixels":
        return []
    return in_viewport(session, raw, tiles_in(raw) + objects_in(raw))


def in_viewport(session: Session, raw: Raw, objects: list[GameObject]) -> list[GameObject]:
    """Objects of the session's raw input, moved from its pixels to the viewport's."""
    definition = session.job.plan.game.definition
    width, height = raw.value["width"], raw.value["height"]
    if not width or not height:
        return []
    arguments = json.dumps([definition.frame, definition.perception != "dom", width, height])
    screen = session.evaluate(f"(() => {{{bundle(PAGE / 'perception/screen.js')}}})().screenBox(...{arguments})")
    across, down = screen["w"] / width, screen["h"] / height

    def moved(it: GameObject) -> GameObject:
        x, y = round(screen["x"] + it.x * across, 1), round(screen["y"] + it.y * down, 1)
        return replace(it, x=x, y=y, w=round(it.w * across, 1), h=round(it.h * down, 1))

    return [moved(each) for each in objects]


def screen_of(session: Session) -> Box:
    """Where the raw input lies in the viewport, in fractions of that. The session needs `raws`.

    It plays on while nothing has been drawn."""
    definition = session.job.plan.game.definition
    if isinstance(definition.perception, Read):
        return WHOLE_VIEWPORT
    raws = (session.run(index).raw for index in _FIRST_DECISIONS)
    if not (raw := next((it for it in raws if it and it.value["width"]), None)):
        return WHOLE_VIEWPORT
    width, height = definition.viewport
    found = in_viewport(session, raw, [GameObject("", "", 0, 0, raw.value["width"], raw.value["height"])])
    return next(((it.x / width, it.y / height, it.w / width, it.h / height) for it in found if it.w), WHOLE_VIEWPORT)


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
    picture.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _color(box: GameObject) -> str:
    return _COLORS[zlib.crc32(box.label.encode(errors="replace")) % len(_COLORS)]
