"""The image files that a game cuts its sprites from. They also show what play has not reached yet."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from ibgamer.briefing.pictures import MAX_SIDE, Tile, enlarged
from ibgamer.runtime import Session

_MAX_SIDE = 4096
_MARGIN = 34
_RULER_STEP = 50


def atlases(session: Session, names: Sequence[str]) -> list[Tile]:
    """Those of the named images that the page has loaded as files, each with rulers."""
    tiles = {}
    for name, content in session.loaded_images(names).items():
        try:
            image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP"))
            if max(image.size) <= _MAX_SIDE:
                tiles[name] = _ruled(image.convert("RGBA"))
        except (OSError, ValueError, Image.DecompressionBombError):
            continue  # It is in another format.
    return [(f"{name:.60}", tiles[name]) for name in names if name in tiles]


def _ruled(image: Image.Image) -> Image.Image:
    shown = enlarged(image, min(3 * max(image.size), MAX_SIDE - 2 * _MARGIN))
    scale = shown.width / image.width
    page = Image.new("RGB", (shown.width + _MARGIN, shown.height + _MARGIN), "#9fb4c8")
    page.paste(shown, (_MARGIN, _MARGIN), shown)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(12)
    for at in range(0, max(image.size), _RULER_STEP * max(1, round(1 / scale))):
        place = _MARGIN + round(at * scale)
        pen.line((place, _MARGIN - 12, place, _MARGIN - 1), "black")
        pen.line((_MARGIN - 12, place, _MARGIN - 1, place), "black")
        pen.text((place, 6), str(at), "black", font)
        pen.text((2, place), str(at), "black", font)
    return page
