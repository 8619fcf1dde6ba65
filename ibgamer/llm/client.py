"""What every model client takes, returns and raises."""

import base64
import io
import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from PIL import Image

from ibgamer.errors import IbgamerError

Ending = Literal["complete", "cut off", "refused"]
OnTokens = Callable[[int], None]

DEFAULT_TIMEOUT = 900.0
PIXELS_PER_TOKEN = 750
TOKENS_PER_PART = 100  # role markers, and the fixed price of even a tiny image
PARTS_PER_TOOL = 2  # Services add instructions of their own on how to call one.
# Tokenizers merge letters and spaces, but some spend a token on each digit, mark and non-ASCII byte.
TOKEN = re.compile(rb" ?[A-Za-z]{1,4}| {1,8}|.", re.DOTALL)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]
    """A JSON Schema."""


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: str
    """As the model wrote them, so not always JSON."""


@dataclass(frozen=True)
class Prompt:
    """One message to a model, with its system prompt."""

    system: str
    text: str
    images: tuple[bytes, ...] = ()
    """PNG files."""
    temperature: float | None = None
    """Sent only by the `anthropic` and `openai` clients. A model that refuses it is asked again without."""
    tools: tuple[Tool, ...] = ()
    """Offered by the `anthropic` and `openai` clients. A server that refuses them raises NoToolsError."""
    needs_images: bool = False
    """A server that refuses images then raises NoImagesError, where otherwise it is asked again without them."""
    stable_text: int = 0
    """The characters at the start of `text` that later prompts will repeat. A service may cache them, with `system`."""
    stable_images: int = 0
    """Likewise, how many of the first images."""

    def sections(self) -> tuple[list[str | bytes], list[str | bytes]]:
        """The message's stable part and the rest, each as its images and then its text."""
        # Anthropic refuses a part that is only white space.
        cut = self.stable_text if self.text[self.stable_text :].strip() else len(self.text) * bool(self.stable_text)
        stable: list[str | bytes] = [*self.images[: self.stable_images], self.text[:cut]]
        rest: list[str | bytes] = [*self.images[self.stable_images :], self.text[cut:]]
        return list(filter(None, stable)), list(filter(None, rest))


@dataclass(frozen=True)
class Reply:
    text: str
    input_tokens: int
    output_tokens: int
    """Reasoning included, as it is billed."""
    estimated: bool
    """The service gave no counts, so these are ours."""
    ended: Ending
    calls: tuple[ToolCall, ...] = ()


class ModelError(IbgamerError):
    """A model gave no reply. `retryable` says whether the same prompt may succeed later.

    `billed` is false if the request was refused or never arrived, and so cost nothing.
    """

    def __init__(self, message: str, retryable: bool = False, billed: bool = True) -> None:
        super().__init__(message)
        self.retryable, self.billed = retryable, billed


class NoToolsError(ModelError):
    """The model or its server takes no tools."""


class NoImagesError(ModelError):
    """The model or its server takes no images."""


class Client(Protocol):
    """A connection to one language model."""

    @property
    def name(self) -> str:
        """Who writes the replies, such as "anthropic/<model>"."""

    def cap_for(self, answer_tokens: int, chosen: int | None = None) -> int:
        """The `max_tokens` for an answer of that length, with room for this model's reasoning at its effort.

        IBGAMER_REPLY_TOKENS comes before that, and then `chosen`, an engine file's.
        """

    def ask(
        self, prompt: Prompt, max_tokens: int, on_tokens: OnTokens | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> Reply:
        """Return the reply, even one that was cut off or refused, or raise ModelError.

        `max_tokens` caps the output, reasoning included, where the service takes a cap. It is lowered to what the model
        allows. `timeout` is in seconds and bounds the whole call, retries included. `on_tokens` is called in the
        caller's thread with the output tokens so far: an estimate ten times a second, and last of all the reply's
        `output_tokens`.
        """


def estimate_tokens(prompt: Prompt) -> int:
    """The prompt's input tokens, erring high, for budgeting before anything is spent."""
    pixels = sum(math.prod(Image.open(io.BytesIO(png)).size) for png in prompt.images)
    parts = 1 + len(prompt.images) + len(prompt.tools) * PARTS_PER_TOOL
    text = prompt.system + prompt.text + "".join(json.dumps(vars(tool)) for tool in prompt.tools)
    return text_tokens(text) + math.ceil(pixels / PIXELS_PER_TOKEN) + parts * TOKENS_PER_PART


def text_tokens(text: str) -> int:
    return len(TOKEN.findall(text.encode(errors="replace")))


def data_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
