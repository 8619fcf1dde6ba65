"""The part of a call that all clients share: its deadline, its running count, and errors without keys."""

import logging
import re
import threading
from abc import ABC, abstractmethod
from concurrent.futures import wait
from dataclasses import replace

import anyio
from anyio.from_thread import start_blocking_portal

from ibgamer.llm.client import (
    DEFAULT_TIMEOUT,
    Ending,
    ModelError,
    OnTokens,
    Prompt,
    Reply,
    ToolCall,
    estimate_tokens,
    text_tokens,
)
from ibgamer.llm.limits import THINKING_TOKENS, chosen_reply_tokens
from ibgamer.llm.replies import one_line

PROGRESS_SECONDS = 0.1
MAX_REPLY_CHARACTERS = 1_000_000
MAX_QUOTE_CHARACTERS = 300
KEY_SHAPED = re.compile(r"\bsk-[\w*.-]{6,}")


class PartialReply:
    """A reply as it arrives. It has `begun` once a service has taken the request."""

    def __init__(self) -> None:
        self.input_tokens: int | None = None
        self.output_tokens: int | None = None
        self.ended: Ending | None = None
        self.begun = self.thought = self.from_ollama = False
        self.parts: list[str] = []
        self._calls: dict[object, ToolCall] = {}
        self._characters = 0
        self.tokens = 0

    def write(self, text: str) -> None:
        self.count(text)
        self.parts.append(text)

    def think(self, text: str) -> None:
        self.count(text)
        self.thought |= bool(text)

    def call(self, index: object, name: str, arguments: str) -> None:
        """Add a piece to the tool call that has this index."""
        self.count(name + arguments)
        so_far = self._calls.get(index, ToolCall("", ""))
        self._calls[index] = ToolCall(so_far.name or name, so_far.arguments + arguments)

    def count(self, text: str) -> None:
        """Note output that is paid for, such as reasoning, without making it part of the reply."""
        self._characters += len(text)
        if self._characters > MAX_REPLY_CHARACTERS:
            raise ModelError(f"The reply passed the limit of {MAX_REPLY_CHARACTERS:,} characters. Try another model.")
        self.tokens += text_tokens(text)

    def finish(self, prompt: Prompt, ended: Ending) -> Reply:
        # Servers that do not count send zeros as often as nothing, and no prompt is free.
        estimated = not self.input_tokens or self.output_tokens is None
        output_tokens = self.output_tokens or (self.tokens if estimated else 0)
        input_tokens = self.input_tokens or estimate_tokens(prompt)
        return Reply("".join(self.parts), input_tokens, output_tokens, estimated, ended, tuple(self._calls.values()))


class StreamingClient(ABC):
    """A Client, given `_stream`."""

    name: str
    _key: str | None = None
    _effort: str | None = None
    _thinks = False
    """Whether the model reasons unasked. A server of unknown models is taken not to, until it is seen to."""
    _warnings: frozenset[str] = frozenset()
    _warning = threading.Lock()

    @abstractmethod
    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        """Fill the draft, and set its `ended` once the service says why it stopped."""

    def cap_for(self, answer_tokens: int, chosen: int | None = None) -> int:
        thinking = THINKING_TOKENS[self._effort] if self._effort or self._thinks else 0
        return chosen_reply_tokens() or chosen or answer_tokens + thinking

    def ask(
        self, prompt: Prompt, max_tokens: int, on_tokens: OnTokens | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> Reply:
        # A page's text can hold half of a surrogate pair, which UTF-8 cannot carry.
        system, text = (part.encode(errors="replace").decode() for part in (prompt.system, prompt.text))
        prompt = replace(prompt, system=system, text=text)
        partial = PartialReply()
        report = on_tokens or (lambda _: None)

        async def in_time() -> bool:
            with anyio.move_on_after(timeout) as scope:
                await self._stream(prompt, max_tokens, partial)
            return not scope.cancelled_caught

        # The SDKs' own time-outs bound one read, so only cancelling ends a trickle or a long Retry-After.
        # The loop gets its own thread because Playwright keeps one running in the caller's.
        with start_blocking_portal() as portal:
            call = portal.start_task_soon(in_time)
            while not wait([call], PROGRESS_SECONDS).done:
                report(partial.tokens)
        report(partial.tokens)
        if not call.result():
            raise ModelError(f"{self.name} did not finish within {timeout:g} s. Try a lower --effort.", retryable=True)
        if partial.ended is None:
            raise ModelError(f"{self.name} stopped before the end of its reply. Try again.", retryable=True)
        reply = partial.finish(prompt, partial.ended)
        self._thinks |= partial.thought or "<think>" in reply.text
        report(reply.output_tokens)
        if reply.ended == "cut off" and reply.output_tokens >= max_tokens and not (reply.text.strip() or reply.calls):
            self._warn_once(
                f"{self.name} spent a whole reply on reasoning. Lower --effort, or raise the cap on a reply "
                "(IBGAMER_REPLY_TOKENS) or the token limit."
            )
        return reply

    def _warn_once(self, text: str) -> None:
        with self._warning:
            if text not in self._warnings:
                self._warnings |= {text}
                logging.getLogger("ibgamer").warning(text)

    def _error(self, cause: object, remedy: str, retryable: bool = False, billed: bool = True) -> ModelError:
        """Quote what a service or program said as one short line. Some echo the key that they were sent."""
        said = str(cause).replace(self._key, "[key]") if self._key else str(cause)
        said = one_line(KEY_SHAPED.sub("[key]", said), MAX_QUOTE_CHARACTERS + 1)
        if len(said) > MAX_QUOTE_CHARACTERS:
            said = said[:MAX_QUOTE_CHARACTERS] + "…"
        return ModelError(f"{self.name} failed: {said}\n{remedy}", retryable, billed)
