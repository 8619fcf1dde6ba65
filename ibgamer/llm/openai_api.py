"""The `openai` client, through the official SDK: the Responses API at OpenAI, and chat completions elsewhere."""

import re
from dataclasses import replace
from typing import Any

import openai

from ibgamer.llm import chat_completions, responses
from ibgamer.llm.http_client import Attempt, HttpClient, RefusalError
from ibgamer.llm.service import MALFORMED, NO_KEY, RETRIES, check_effort, find_service
from ibgamer.llm.streaming import PartialReply

DEFAULT_MODEL = "gpt-6.2-sol"
OFFICIAL_URL = "https://api.openai.com/v1"
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


class OpenAIClient(HttpClient):
    OPTIONAL = {  # noqa: RUF012
        # A gateway to OpenAI's models passes on their refusal of tools, which names the other format.
        "chat": re.compile("use /v1/responses"),
        "max_tokens": re.compile("support.*max_completion_tokens|max_completion_tokens.*support", re.DOTALL),
        "stream_options": re.compile("stream_options"),
        "caching": re.compile("prompt_cache"),
    }

    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        effort = check_effort(effort, EFFORTS)
        super().__init__("openai", model or DEFAULT_MODEL, effort, find_service("OPENAI", OFFICIAL_URL, base_url))
        self._thinks = self._service.official

    async def _send(self, attempt: Attempt, partial: PartialReply) -> None:
        service, chat = self._service, self._chats(attempt)
        wire, title = (chat_completions, "chat completions") if chat else (responses, "Responses")
        request = wire.write_request(attempt, self._effort)
        sdk = openai.AsyncOpenAI(api_key=self._key or NO_KEY, base_url=service.url, max_retries=RETRIES)
        try:
            async with sdk, await self._open(sdk, chat, request) as events:
                partial.begun = True
                async for event in events:
                    wire.read_event(event.to_dict(warnings=False), partial)
        except openai.APIConnectionError:
            raise self._error(*service.unreachable(), retryable=True, billed=partial.begun) from None
        except openai.APIError as error:
            if error.code in responses.REFUSAL_CODES:
                partial.ended = "refused"
                return
            said = error.body.get("message") if isinstance(error.body, dict) else None
            if _status(error) == 404 and not (chat or service.official):
                self._refused.discard("chat")
                raise RefusalError(404, "it takes tools only at /v1/responses, which this server lacks.") from None
            raise RefusalError(_status(error), str(said or error.message)) from None
        except MALFORMED:
            raise self._error(f"its stream is not in the {title} format.", "Check --base-url.") from None

    async def _open(self, sdk: openai.AsyncOpenAI, chat: bool, request: dict[str, Any]) -> openai.AsyncStream[Any]:
        if not chat:
            return await sdk.responses.create(model=self._model, stream=True, extra_body=request)
        messages = request.pop("messages")
        return await sdk.chat.completions.create(model=self._model, messages=messages, stream=True, extra_body=request)

    def _chats(self, attempt: Attempt) -> bool:
        return not self._service.official and "chat" not in attempt.without

    def _fit_context(self, attempt: Attempt, room: int) -> Attempt | None:
        """With no cap, vLLM gives a reply just what the prompt leaves, which is less than the cap that it refused."""
        if self._chats(attempt) and "cap" not in attempt.without and attempt.cap != room:
            return replace(attempt, without=attempt.without | {"cap"})
        return super()._fit_context(replace(attempt, without=attempt.without - {"cap"}), room)


def _status(error: openai.APIError) -> int:
    if "insufficient_quota" in (error.code, error.type):
        return 402  # It comes as a 429, but waiting does not help.
    if isinstance(error, openai.APIStatusError):
        return error.status_code
    return 400 if error.type == "invalid_request_error" else 500
