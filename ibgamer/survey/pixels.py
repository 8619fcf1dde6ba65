"""Reads the raw input of the `pixels` perception: as a picture, as patches of one colour, or as characters."""

import math
import string
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from ibgamer.runtime import Raw

_LETTERS = ".#" + string.ascii_letters[:38]
_MAP_CELLS = 10_000
_PATCHES_OF_A_COLOUR = 300


def picture(raw: Raw) -> Image.Image:
    return Image.frombytes("RGBA", (raw.value["width"], raw.value["height"]), raw.data or b"").convert("RGB")


def patches(raw: Raw) -> Iterator[tuple[str, tuple[int, int, int, int]]]:
    """Each connected area of one of the commonest colours, with its box."""
    grid = _grid(raw)
    for colour in _palette(grid):
        labels, _ = ndimage.label(grid == colour, np.ones((3, 3)))
        for rows, columns in ndimage.find_objects(labels)[:_PATCHES_OF_A_COLOUR]:
            yield _name(colour), (columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)


def character_map(raw: Raw) -> str:
    grid = _grid(raw)
    if not grid.size:
        return "The page shows no canvas."
    palette = _palette(grid)
    stride = math.ceil(math.sqrt(grid.size / _MAP_CELLS))
    shown = _channels(grid[::stride, ::stride])
    nearest = np.abs(shown[:, :, None] - _channels(palette)).sum(axis=-1).argmin(axis=-1)
    legend = [f"{letter} {_name(colour)}" for letter, colour in zip(_LETTERS, palette, strict=False)]
    rows = [f"{y * stride:3} {''.join(_LETTERS[at] for at in row)}" for y, row in enumerate(nearest)]
    ruler = "".join(f"{x * stride:<10}" for x in range(0, nearest.shape[1], 10))
    heading = (
        f"{grid.shape[1]} by {grid.shape[0]} pixels in {len(np.unique(grid))} colours. A character is {stride} by "
        f"{stride} pixels, and stands for the nearest of: {'; '.join(legend)}"
    )
    return "\n".join([heading, f"y\\x {ruler.rstrip()}", *rows])


def _grid(raw: Raw) -> NDArray[np.int64]:
    packed = np.frombuffer(raw.data or b"", ">u4").astype(np.int64) >> 8
    return packed.reshape(raw.value["height"], raw.value["width"])


def _palette(grid: NDArray[np.int64]) -> NDArray[np.int64]:
    colours, counts = np.unique(grid, return_counts=True)
    return colours[np.argsort(-counts, kind="stable")[: len(_LETTERS)]]


def _channels(colours: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=-1)


def _name(colour: int) -> str:
    return f"rgb({colour >> 16},{colour >> 8 & 255},{colour & 255})"
