"""Lays out screenshots and sprites as labelled sheets."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

MAX_SIDE = 1500
_LABEL = 18
_GAP = 6
_MARGIN = 34
_RULER_STEP = 50

Tile = tuple[str, Image.Image]


def opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def sheet(tiles: Sequence[Tile]) -> bytes:
    """A PNG of the tiles in reading order, each under its label, at most MAX_SIDE pixels each way."""
    width, height = max(image.width for _, image in tiles), max(image.height for _, image in tiles)

    def fit(columns: int) -> float:
        rows = math.ceil(len(tiles) / columns)
        return min(1, (MAX_SIDE // columns - _GAP) / width, (MAX_SIDE // rows - _LABEL - _GAP) / height)

    columns = max(range(1, len(tiles) + 1), key=lambda columns: (fit(columns), -(-len(tiles) % columns), columns))
    scale = fit(columns)
    across, down = int(width * scale) + _GAP, int(height * scale) + _LABEL + _GAP
    page = Image.new("RGB", (columns * across, math.ceil(len(tiles) / columns) * down), "#555555")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(14)
    for index, (label, image) in enumerate(tiles):
        left, top = index % columns * across + _GAP // 2, index // columns * down
        pen.text((left, top + 1), label, "white", font)
        size = (max(1, int(image.width * scale)), max(1, int(image.height * scale)))
        page.paste(image.resize(size, Image.Resampling.LANCZOS), (left, top + _LABEL))
    page.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def enlarged(image: Image.Image, side: int) -> Image.Image:
    """At most `side` pixels each way. A small image grows by a whole factor, so that its pixels stay sharp."""
    longest = max(image.size)
    scale = side // longest or side / longest if longest else 1
    return image.resize((max(1, int(image.width * scale)), max(1, int(image.height * scale))), Image.Resampling.NEAREST)


def with_rulers(image: Image.Image) -> Image.Image:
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
