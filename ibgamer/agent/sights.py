"""The ways to see: the picture itself, the guarded state in words, or a vision model's captions."""

from dataclasses import dataclass
from typing import Any, Protocol

from ibgamer.agent.captions import Scene, read_caption
from ibgamer.agent.meter import Meter
from ibgamer.agent.pictures import size_of
from ibgamer.agent.words import describe_change, describe_state
from ibgamer.llm import Client, Prompt


@dataclass(frozen=True)
class Frames:
    """What was taken from the screen for one turn: a `picture` and the `state`, the picture `before` the last move,
    and the one of a `moment_ago`."""

    picture: bytes
    state: Any
    before: bytes | None = None
    moment_ago: bytes | None = None


@dataclass(frozen=True)
class View:
    """What the model is shown. `change` is how it differs from the last view, and `captions` are raw replies."""

    text: str
    images: tuple[bytes, ...] = ()
    change: str = ""
    captions: tuple[str, ...] = ()


class Sight(Protocol):
    def see(self, frames: Frames) -> View:
        """Called once each time that the game has moved on, and not on the screen's thread."""


class PictureSight:
    def __init__(self, pictures: int) -> None:
        self._pictures = pictures

    def see(self, frames: Frames) -> View:
        size = "{} by {} pixels".format(*size_of(frames.picture))
        if frames.before and self._pictures > 1:
            text = f"The first picture is the screen before your last move. The second is the screen now, {size}."
            return View(text, (frames.before, frames.picture))
        return View(f"The picture is the screen now, {size}.", (frames.picture,))


class StateSight:
    def __init__(self) -> None:
        self._last: Frames | None = None

    def see(self, frames: Frames) -> View:
        change = describe_change(self._last.state, frames.state) if self._last else ""
        self._last = frames
        return View(f"The game now:\n{describe_state(frames.state)}", change=change)


class CaptionSight:
    """Each frame is described in a call of its own, so that one answer cannot lean on the other."""

    def __init__(self, client: Client, prompt: str, meter: Meter) -> None:
        self._client, self._prompt, self._meter = client, prompt, meter
        self._last: Scene | None = None

    def see(self, frames: Frames) -> View:
        pictures = (frames.moment_ago or frames.picture, frames.picture)
        prompts = [Prompt("", self._prompt, (picture,), needs_images=True) for picture in pictures]
        captions = tuple(self._meter.ask(self._client, prompt).text for prompt in prompts)
        scene = Scene.agreed(*map(read_caption, captions))
        change = scene.since(self._last) if self._last else ""
        self._last = scene
        heading = "The screen now, with distances from the player in hundredths of its width:"
        return View(f"{heading}\n{scene}", change=change, captions=captions)
