"""What the model is shown: the screenshot itself, the guarded state in words, or a vision model's captions."""

from dataclasses import dataclass
from typing import Any

from ibgamer.agent.captions import CaptionedScene, read_caption
from ibgamer.agent.engine import ANSWER_TOKENS, AgentEngine
from ibgamer.agent.pictures import size_of
from ibgamer.agent.settings import AgentSettings
from ibgamer.agent.state_text import describe_change, describe_state
from ibgamer.llm import Prompt, TokenBudget


@dataclass(frozen=True)
class Frames:
    """What was taken from the screen for one turn: a `picture` and the `state`, the picture `before` the last move,
    and the one of a `moment_ago`."""

    picture: bytes
    state: Any
    before: bytes | None = None
    moment_ago: bytes | None = None


@dataclass(frozen=True)
class ModelView:
    """What the model is shown. `change` is how it differs from the last view, and `captions` are raw replies."""

    text: str
    images: tuple[bytes, ...] = ()
    change: str = ""
    captions: tuple[str, ...] = ()


class ViewBuilder:
    """Turns each turn's frames into what the model is shown, in the way that `settings.see` names."""

    def __init__(self, engine: AgentEngine, settings: AgentSettings, budget: TokenBudget) -> None:
        self._file, self._captioner, self._budget = engine.file, settings.captioner or engine.client, budget
        self._see = settings.see
        self._last_frames: Frames | None = None
        self._last_scene: CaptionedScene | None = None

    def build(self, frames: Frames) -> ModelView:
        """The next view. Called once each time that the game has moved on, and not on the screen's thread."""
        return {"screen": self._pictures, "state": self._state, "caption": self._captions}[self._see](frames)

    def _pictures(self, frames: Frames) -> ModelView:
        size = "{} by {} pixels".format(*size_of(frames.picture))
        if frames.before and self._file.pictures > 1:
            text = f"The first picture is the screen before your last move. The second is the screen now, {size}."
            return ModelView(text, (frames.before, frames.picture))
        return ModelView(f"The picture is the screen now, {size}.", (frames.picture,))

    def _state(self, frames: Frames) -> ModelView:
        change = describe_change(self._last_frames.state, frames.state) if self._last_frames else ""
        self._last_frames = frames
        return ModelView(f"The game now:\n{describe_state(frames.state)}", change=change)

    def _captions(self, frames: Frames) -> ModelView:
        # Each frame is described in a call of its own, so that one answer cannot lean on the other.
        captions = self._caption(frames.moment_ago or frames.picture), self._caption(frames.picture)
        scene = CaptionedScene.agreed(*map(read_caption, captions))
        change = scene.since(self._last_scene) if self._last_scene else ""
        self._last_scene = scene
        heading = "The screen now, with distances from the player in hundredths of its width:"
        return ModelView(f"{heading}\n{scene}", change=change, captions=captions)

    def _caption(self, picture: bytes) -> str:
        prompt = Prompt("", self._file.caption, (picture,), needs_images=True)
        cap = self._captioner.cap_for(ANSWER_TOKENS, self._file.max_tokens)
        return self._budget.ask(self._captioner, prompt, cap, self._file.timeout_seconds).text
