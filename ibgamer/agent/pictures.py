"""Screenshots as a model is shown them, and how two of them differ."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np
from PIL import Image, ImageChops, ImageEnhance
from pydantic import Field, ValidationError, model_validator

from ibgamer.agent.screen import Point
from ibgamer.formats import Model

MAX_SIZE = 2048
USUAL_SIZE = 768
# Of 255. Less is a fade or a shimmer.
_VISIBLE = 12

Fraction = Annotated[float, Field(ge=0, le=1)]


class PictureOptions(Model):
    """A screenshot's `crop` (left, top, right and bottom in fractions), `size` (longer side) and `contrast`."""

    crop: tuple[Fraction, Fraction, Fraction, Fraction] = (0, 0, 1, 1)
    size: int | None = Field(default=None, ge=16, le=MAX_SIZE)
    contrast: float = Field(default=1, gt=0, le=10)

    @model_validator(mode="after")
    def _has_an_area(self) -> Self:
        left, top, right, bottom = self.crop
        if left >= right or top >= bottom:
            raise ValueError("a crop is left, top, right, bottom, with left below right and top below bottom")
        return self

    def apply(self, png: bytes) -> bytes:
        image = _open(png)
        (left, top), (right, bottom) = ((x * image.width, y * image.height) for x, y in (self.crop[:2], self.crop[2:]))
        image = image.crop((int(left), int(top), max(round(right), int(left) + 1), max(round(bottom), int(top) + 1)))
        scale = (self.size or min(USUAL_SIZE, max(image.size))) / max(image.size)
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image = image.resize(size, Image.Resampling.LANCZOS if scale < 1 else Image.Resampling.NEAREST)
        return to_png(ImageEnhance.Contrast(image).enhance(self.contrast))

    def zoomed(self, asked: Mapping[str, Any]) -> "PictureOptions":
        """The options for the arguments of `observe`, whose crop is within this one's, or a ValueError."""
        usual = {"size": self.size or (USUAL_SIZE if asked.get("crop") else None), "contrast": self.contrast}
        try:
            zoom = self.model_validate(usual | {name: asked[name] for name in ("crop", *usual) if asked.get(name)})
        except ValidationError as error:
            raise ValueError(f"observe: {error.errors()[0]['msg']}.") from None
        return zoom.model_copy(update={"crop": (*self.to_screen(zoom.crop[:2]), *self.to_screen(zoom.crop[2:]))})

    def to_screen(self, point: Point) -> Point:
        """From fractions of the picture to fractions of the screen."""
        left, top, right, bottom = self.crop
        return left + point[0] * (right - left), top + point[1] * (bottom - top)


@dataclass(frozen=True)
class PictureChange:
    """The `share` of a picture's pixels that changed, and the box around them, in fractions."""

    share: float
    box: tuple[float, float, float, float] = (0, 0, 0, 0)

    @classmethod
    def between(cls, before: bytes, after: bytes) -> "PictureChange":
        old, new = _open(before), _open(after)
        if old.size != new.size:
            return cls(1, (0, 0, 1, 1))
        changed = np.asarray(ImageChops.difference(old, new)).max(axis=2) > _VISIBLE
        left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 0, 0)
        return cls(float(changed.mean()), (left / new.width, top / new.height, right / new.width, bottom / new.height))

    def __str__(self) -> str:
        left, top, right, bottom = self.box
        share = f"{self.share:.0%}" if self.share >= 0.01 else "Under 1%"
        return f"{share} of the screen changed, within x {left:.2f}-{right:.2f}, y {top:.2f}-{bottom:.2f}."


def size_of(png: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(png)).size


def to_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _open(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")
