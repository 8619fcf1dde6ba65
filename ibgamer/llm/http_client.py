"""What the clients of HTTP services share: a request that is refused is fitted to the model, and sent again."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from ibgamer.llm import limits
from ibgamer.llm.client import ModelError, Prompt
from ibgamer.llm.service import ABOUT_IMAGES, ABOUT_TOOLS, REFUSING, Service, check_abilities
from ibgamer.llm.streaming import PartialReply, StreamingClient


class RefusalError(Exception):
    """A service's answer that is an error, in its own words."""

    def __init__(self, status: int, complaint: str) -> None:
        self.status, self.complaint = status, complaint


@dataclass(frozen=True)
class Attempt:
    """One try at a request, `without` the optional parts that the model is known to refuse."""

    prompt: Prompt
    cap: int
    without: frozenset[str]


class HttpClient(StreamingClient):
    """A Client, given `_send`. What a model takes is learnt from its refusals, since models keep changing."""

    OPTIONAL: ClassVar[Mapping[str, re.Pattern[str]]] = {}
    """The parts of a request that can be left out, and how a complaint of each reads."""

    def __init__(self, provider: str, model: str, effort: str | None, service: Service) -> None:
        self.name, self._key = f"{provider}/{model}", service.key
        self._model, self._effort, self._service = model, effort, service
        self._refused: set[str] = set()
        self._most_output: int | None = None

    @abstractmethod
    async def _send(self, attempt: Attempt, partial: PartialReply) -> None:
        """Send one request and read its stream. Raises a RefusalError."""

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        attempt = Attempt(prompt, min(max_tokens, self._most_output or max_tokens), frozenset(self._refused))
        while True:
            try:
                await self._send(replace(attempt, prompt=_reduced(prompt, attempt.without)), partial)
                break
            except RefusalError as refusal:
                fitted = None if partial.begun or refusal.status not in REFUSING else self._fit(attempt, refusal)
                if not fitted:
                    raise self._explain(prompt, refusal, partial.begun) from None
                attempt = fitted
        if not self._service.official and partial.input_tokens:
            self._check_read_whole(prompt, partial.input_tokens, partial.from_ollama)

    def _fit(self, attempt: Attempt, refusal: RefusalError) -> Attempt | None:
        """The request to try next. Each asks for less than the last, so they come to an end."""
        complaint, prompt = refusal.complaint, attempt.prompt
        if (most := limits.output_limit(complaint)) and most < attempt.cap:
            self._most_output = most
            return replace(attempt, cap=most)
        if context := limits.context_limit(complaint):
            return self._fit_context(attempt, limits.room_for_reply(_reduced(prompt, attempt.without), context))
        optional = dict(self.OPTIONAL)
        if prompt.temperature is not None:
            optional["temperature"] = re.compile("temperature")
        # A complaint of tools may name a vision model.
        if prompt.images and not prompt.needs_images and not (prompt.tools and ABOUT_TOOLS.search(complaint)):
            optional["images"] = ABOUT_IMAGES
        for part, pattern in optional.items():
            if part not in attempt.without and pattern.search(complaint):
                return self._leave_out(attempt, part)
        return None

    def _fit_context(self, attempt: Attempt, room: int) -> Attempt | None:
        return replace(attempt, cap=room) if 0 < room < attempt.cap else None

    def _leave_out(self, attempt: Attempt, part: str) -> Attempt:
        self._refused.add(part)
        if part in ("temperature", "images"):
            self._warn_once(f"{self.name} refuses the {part}, so it is asked without.")
        return replace(attempt, without=attempt.without | {part})

    def _explain(self, prompt: Prompt, refusal: RefusalError, billed: bool) -> ModelError:
        if refusal.status in REFUSING and limits.ABOUT_CONTEXT.search(refusal.complaint):
            remedy = limits.SHORTER if self._service.official else limits.MORE_CONTEXT
            return self._error(refusal.complaint, remedy, billed=billed)
        check_abilities(self.name, prompt, refusal.status, refusal.complaint)
        return self._error(refusal.complaint, *self._service.remedy(refusal.status), billed=billed)

    def _check_read_whole(self, prompt: Prompt, read: int, from_ollama: bool) -> None:
        """Ollama shortens a prompt that passes its context, and only its count shows it. Others may miscount."""
        fewest = limits.fewest_tokens(prompt)
        if from_ollama and read < fewest:
            raise ModelError(
                f"{self.name} read only {read:,} tokens of a prompt of over {fewest:,}, as Ollama cuts one to fit its "
                f"context.\nStart it with OLLAMA_CONTEXT_LENGTH={limits.ample_context(prompt)}. {limits.SHORTER}"
            )
        if limits.LEAST_CONTEXT <= read < fewest or (from_ollama and limits.is_usual_context(read)):
            self._warn_once(f"{self.name} may have cut the prompt short, by its own count. {limits.MORE_CONTEXT}")


def _reduced(prompt: Prompt, without: frozenset[str]) -> Prompt:
    if "temperature" in without:
        prompt = replace(prompt, temperature=None)
    return replace(prompt, images=()) if "images" in without and not prompt.needs_images else prompt
