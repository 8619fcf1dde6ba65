"""The `openai` client: chat completions, which OpenAI and most local servers speak, through the official SDK."""

import base64
import json
from typing import Any

import openai
from openai.types.chat import ChatCompletionChunk

from ibgamer.llm.client import Ending, Prompt
from ibgamer.llm.service import (
    ABOUT_IMAGES,
    MALFORMED,
    NO_KEY,
    REFUSING,
    RETRIES,
    check_abilities,
    check_effort,
    find_service,
)
from ibgamer.llm.streaming import PartialReply, StreamingClient

DEFAULT_MODEL = "gpt-6.2-sol"
OFFICIAL_URL = "https://api.openai.com/v1"
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
ENDINGS: dict[str, Ending] = {"length": "cut off", "content_filter": "refused"}
REFUSAL_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")


class OpenAIClient(StreamingClient):
    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        self._effort = check_effort(effort, EFFORTS)
        self._service = find_service("OPENAI", OFFICIAL_URL, base_url)
        self._key = self._service.key
        self._model = model or DEFAULT_MODEL
        self.name = f"openai/{self._model}"
        self._takes_images = True
        self._takes_stream_options = True
        # OpenAI's reasoning models reject the old name; some local servers ignore the new one and never stop.
        self._cap_field = "max_completion_tokens" if self._service.official else "max_tokens"

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        service = self._service
        sdk = openai.AsyncOpenAI(api_key=self._key or NO_KEY, base_url=service.url, max_retries=RETRIES)
        try:
            async with sdk, await self._open(sdk, prompt, max_tokens) as chunks:
                async for chunk in chunks:
                    _read_chunk(chunk, partial)
        except openai.APIConnectionError:
            raise self._error(*service.unreachable(), retryable=True) from None
        except openai.APIError as error:
            if error.code in REFUSAL_CODES:
                partial.ended = "refused"
                return
            said = error.body.get("message") if isinstance(error.body, dict) else None
            raise self._error(said or error.message, *service.remedy(_status(error))) from None
        except MALFORMED:
            raise self._error("its stream is not in the chat completions format.", "Check --base-url.") from None

    async def _open(
        self, sdk: openai.AsyncOpenAI, prompt: Prompt, max_tokens: int
    ) -> openai.AsyncStream[ChatCompletionChunk]:
        while True:
            try:
                request = self._request(prompt, max_tokens)
                return await sdk.chat.completions.create(
                    model=self._model, messages=request.pop("messages"), stream=True, extra_body=request
                )
            except openai.APIStatusError as error:
                check_abilities(self.name, prompt, error.status_code, error.message)
                if error.status_code not in REFUSING or not self._drop_rejected_part(error.message, prompt):
                    raise

    def _drop_rejected_part(self, complaint: str, prompt: Prompt) -> bool:
        """Stop sending the optional part that the server complained of. False if there is none."""
        if self._cap_field == "max_tokens" and "max_completion_tokens" in complaint and "support" in complaint:
            self._cap_field = "max_completion_tokens"
        elif self._takes_stream_options and "stream_options" in complaint:
            self._takes_stream_options = False
        elif self._takes_images and prompt.images and ABOUT_IMAGES.search(complaint):
            self._takes_images = False
        else:
            return False
        return True

    def _request(self, prompt: Prompt, max_tokens: int) -> dict[str, Any]:
        content: str | list[dict[str, Any]] = prompt.text
        if prompt.images and (self._takes_images or prompt.needs_images):
            urls = [f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in prompt.images]
            content = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
            content.append({"type": "text", "text": prompt.text})
        system = [{"role": "system", "content": prompt.system}] if prompt.system else []
        request: dict[str, Any] = {
            "messages": [*system, {"role": "user", "content": content}],
            self._cap_field: max_tokens,
        }
        if self._takes_stream_options:
            request["stream_options"] = {"include_usage": True}
        if self._effort:
            request["reasoning_effort"] = self._effort
        if prompt.temperature is not None:
            request["temperature"] = prompt.temperature
        if prompt.tools:
            request["tools"] = [{"type": "function", "function": vars(tool)} for tool in prompt.tools]
        return request


def _read_chunk(chunk: ChatCompletionChunk, partial: PartialReply) -> None:
    if chunk.usage:
        partial.input_tokens, partial.output_tokens = chunk.usage.prompt_tokens, chunk.usage.completion_tokens
    for choice in chunk.choices or ():
        delta: dict[str, Any] = choice.delta.to_dict(warnings=False) if choice.delta else {}
        partial.count(delta.get("reasoning_content") or delta.get("reasoning") or "")
        partial.write(delta.get("content") or delta.get("refusal") or "")
        for call in delta.get("tool_calls") or ():
            function = call.get("function") or {}
            arguments = function.get("arguments") or ""
            # Some local servers send an object where the format has text, and number no call.
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            partial.call(call.get("index", 0), function.get("name") or "", text)
        # A refusal has a field of its own, and then finishes with an ordinary "stop".
        if delta.get("refusal"):
            partial.ended = "refused"
        elif choice.finish_reason and partial.ended is None:
            partial.ended = ENDINGS.get(choice.finish_reason, "complete")


def _status(error: openai.APIError) -> int:
    if "insufficient_quota" in (error.code, error.type):
        return 402  # It comes as a 429, but waiting does not help.
    if isinstance(error, openai.APIStatusError):
        return error.status_code
    return 400 if error.type == "invalid_request_error" else 500
