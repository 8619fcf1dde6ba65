"""The canvas in a terminal, two cells to a character."""

import numpy as np
from rich.color import Color
from rich.style import Style
from rich.text import Text

from ibgamer.world.drawing import cell_colours
from ibgamer.world.scene import Scene


def draw_in_text(scene: Scene, columns: int, lines: int) -> Text:
    """A canvas that would not fit shows every second cell, or every third."""
    stride = max(-(-scene.settings.size // room) for room in (max(columns, 1), 2 * max(lines, 1)))
    cells = cell_colours(scene)[::stride, ::stride]
    rows = np.pad(cells, ((0, len(cells) % 2), (0, 0), (0, 0))).tolist()
    text = Text(no_wrap=True)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        for above, below in zip(upper, lower, strict=True):
            text.append("▀", Style.from_color(Color.from_rgb(*above), Color.from_rgb(*below)))
        text.append("\n")
    return text
