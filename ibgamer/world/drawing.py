"""The canvas as an image, and a run as a GIF."""

import functools
import io
import tempfile
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ibgamer.errors import InputError
from ibgamer.formats import write_atomic
from ibgamer.world.actions import counted
from ibgamer.world.reports import Totals, WorldTurn
from ibgamer.world.scene import Event, WorldScene
from ibgamer.world.settings import FULL_ENERGY

CANVAS_PIXELS = 512
PANEL_PIXELS = 264
LINE_PIXELS = 17
LEADERS = 10
NEWS_LINES = 13
MAX_FRAMES = 240
FRAME_MS = 80
LAST_FRAME_MS = 2500
GROUND, PANEL, INK, FAINT, FOOD = (20, 22, 30), "#0c0d12", "#f2f2f2", "#9aa0b0", "#8dff6a"
EVENT_COLOURS = {"message": INK, "trade": "#ffd23e", "death": "#ff6b6b"}
LAND_STRENGTH = 0.62


def cell_colours(scene: WorldScene) -> NDArray[np.uint8]:
    """One pixel for each cell: land, with food in green and inhabitants in white."""
    pixels = _land(scene)
    pixels[scene.food > 0] = ImageColor.getrgb(FOOD)
    pixels[scene.occupant >= 0] = ImageColor.getrgb(INK)
    return pixels


def draw_canvas(scene: WorldScene, events: Iterable[Event]) -> Image.Image:
    """Land in its owner's colour, food as green diamonds, speech as white rings and trades as gold lines."""
    cell = CANVAS_PIXELS // scene.settings.size
    image = Image.fromarray(_land(scene)).resize((cell * scene.settings.size,) * 2, Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)

    def middle(x: float, y: float) -> tuple[float, float]:
        return (x + 0.5) * cell, (y + 0.5) * cell

    for y, x in np.argwhere(scene.food).tolist():
        pen.regular_polygon((middle(x, y), max(cell * 0.55, 2)), 4, 45, FOOD, "black" if cell > 5 else None)
    for event in events:
        at, colour = middle(*scene.bodies[event.who][:2]), EVENT_COLOURS[event.kind]
        if event.other is None:
            pen.circle(at, cell * 1.6, outline=colour)
        else:
            pen.line([at, middle(*scene.bodies[event.other][:2])], colour, 3)
    for who, body in zip(scene.personas, scene.bodies, strict=True):
        if body.alive:
            radius = max(cell * (0.45 + 0.3 * body.energy / FULL_ENERGY), 2)
            pen.circle(middle(body.x, body.y), radius, who.colour, INK)
    return image


class GifRecorder:
    """Collects turns for a GIF. A long run keeps every second turn, then every fourth, and so on."""

    def __init__(self, path: Path, keep: Path | None = None) -> None:
        """Refuses now, before a run is paid for, a `path` that cannot be written or would overwrite the log `keep`."""
        if path.suffix.lower() != ".gif" or (keep and path.resolve() == keep.resolve()):
            raise InputError(f"Cannot save a GIF as {path}. Give it a name of its own that ends in .gif.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path.parent).close()
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
        self._path = path
        self._frames: list[tuple[WorldScene, Totals, tuple[tuple[int, Event], ...]]] = []
        self._news: deque[tuple[int, Event]] = deque(maxlen=NEWS_LINES)
        self._stride = 1

    def add(self, turn: WorldTurn) -> None:
        self._news.extend((turn.number, event) for event in turn.scene.events)
        if len(self._frames) >= MAX_FRAMES:
            self._stride *= 2
        # The newest turn is held whatever its number, so that the GIF ends where the run did.
        self._frames = [frame for frame in self._frames if (frame[0].turn - 1) % self._stride == 0]
        self._frames.append((turn.scene, turn.totals, tuple(self._news)))

    def save(self) -> bool:
        """Write the GIF. False, with nothing written, if there were no turns."""
        if not self._frames:
            return False
        # With one palette for all, a frame stores only the pixels that changed, and no colour flickers.
        palette = _palette(self._frames[0][0])
        frames = (self._frame(*frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames)
        durations = [FRAME_MS] * (len(self._frames) - 1) + [LAST_FRAME_MS]
        file = io.BytesIO()
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
        write_atomic(self._path, file.getvalue())
        return True

    def _frame(self, scene: WorldScene, totals: Totals, news: Sequence[tuple[int, Event]]) -> Image.Image:
        frame = Image.new("RGB", (CANVAS_PIXELS + PANEL_PIXELS, CANVAS_PIXELS), PANEL)
        canvas = draw_canvas(scene, [event for turn, event in news if turn > scene.turn - 2 * self._stride])
        frame.paste(canvas, ((CANVAS_PIXELS - canvas.width) // 2,) * 2)
        for row, (text, colour) in enumerate(_captions(scene, totals, news)):
            frame.paste(colour, (CANVAS_PIXELS + 12, 8 + row * LINE_PIXELS), _text_mask(text))
        return frame


def _land(scene: WorldScene) -> NDArray[np.uint8]:
    colours = np.array([ImageColor.getrgb(who.colour) for who in scene.personas])
    # NOBODY is -1, which picks the last row.
    return np.vstack([colours * LAND_STRENGTH, GROUND]).astype(np.uint8)[scene.owner]


def _palette(scene: WorldScene) -> Image.Image:
    """Every colour of the GIF: at full strength, as land, and as the faint edge of a letter."""
    names = [who.colour for who in scene.personas] + [PANEL, FAINT, FOOD, *EVENT_COLOURS.values()]
    colours = np.array([ImageColor.getrgb(name) for name in names])
    shades = np.vstack([colours, colours * LAND_STRENGTH, colours * LAND_STRENGTH / 2, [GROUND] * len(colours)])
    return Image.fromarray(shades.astype(np.uint8)[None]).quantize(255)


def _captions(scene: WorldScene, totals: Totals, news: Sequence[tuple[int, Event]]) -> list[tuple[str, str]]:
    alive = sum(body.alive for body in scene.bodies)
    lines = [(f"Turn {scene.turn}", INK), (f"{alive} alive, {totals.activity}", FAINT)]
    lines.append(("", INK))
    for who in sorted(scene.personas, key=lambda who: -scene.bodies[who.id].land)[:LEADERS]:
        lines.append(
            (f"{who.name} the {who.personality.name}: {counted(scene.bodies[who.id].land, 'cell')}", who.colour)
        )
    lines.append(("", INK))
    return lines + [(scene.headline(event), EVENT_COLOURS[event.kind]) for _, event in news]


@functools.lru_cache(maxsize=256)
def _text_mask(text: str) -> Image.Image:
    """A mask of one line. Most lines stay for many frames, and drawing text is most of a frame's cost."""
    mask = Image.new("L", (PANEL_PIXELS - 16, LINE_PIXELS))
    ImageDraw.Draw(mask).text((0, 0), text, 255, ImageFont.load_default(12))
    return mask
