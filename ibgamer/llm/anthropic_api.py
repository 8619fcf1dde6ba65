"""The `anthropic` client: the Messages API, through the official SDK."""

import re
from typing import Any

import anthropic

from ibgamer.llm.http_client import Attempt, HttpClient, RefusalError
from ibgamer.llm.messages import CACHED, EFFORTS, OFFICIAL_URL, read_event, user_message
from ibgamer.llm.service import MALFORMED, NO_KEY, RETRIES, check_effort, find_service
from ibgamer.llm.streaming import PartialReply

DEFAULT_MODEL = "claude-opus-5-6"
# An error in mid-stream comes under status 200, so its type stands in for the status.
STATUSES = {"invalid_request_error": 400, "authentication_error": 401, "billing_error": 402, "permission_error": 403}


class AnthropicClient(HttpClient):
    OPTIONAL = {"caching": re.compile("cache_control")}  # noqa: RUF012

    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        effort = check_effort(effort, EFFORTS)
        super().__init__("anthropic", model or DEFAULT_MODEL, effort, find_service("ANTHROPIC", OFFICIAL_URL, base_url))
        self._thinks = True

    async def _send(self, attempt: Attempt, partial: PartialReply) -> None:
        service = self._service
        sdk = anthropic.AsyncAnthropic(api_key=self._key or NO_KEY, base_url=service.url, max_retries=RETRIES)
        try:
            async with sdk, await sdk.messages.create(stream=True, **self._request(attempt)) as events:
                partial.begun = True
                async for event in events:
                    read_event(event.to_dict(warnings=False), partial)
        except anthropic.APIStatusError as error:
            status = error.status_code if error.status_code >= 300 else STATUSES.get(error.type or "", 500)
            raise RefusalError(status, error.api_message or error.message) from None
        except anthropic.APIConnectionError:
            raise self._error(*service.unreachable(), retryable=True, billed=partial.begun) from None
        except MALFORMED:
            raise self._error("its stream is not in the Messages format.", "Check --base-url.") from None

    def _request(self, attempt: Attempt) -> dict[str, Any]:
        prompt, caching = attempt.prompt, "caching" not in attempt.without
        message = user_message(prompt, caching)
        request: dict[str, Any] = {"model": self._model, "max_tokens": attempt.cap, "messages": [message]}
        if prompt.system:
            # The tools come before the system prompt, so they are cached with it.
            request["system"] = [{"type": "text", "text": prompt.system} | (CACHED if caching else {})]
        if self._effort:
            request["output_config"] = {"effort": self._effort}
        if prompt.temperature is not None:
            request["extra_body"] = {"temperature": prompt.temperature}
        if prompt.tools:
            request["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in prompt.tools
            ]
        return request
