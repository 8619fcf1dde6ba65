"""The `anthropic` client: the Messages API, through the official SDK."""

from typing import Any

import anthropic

from ibgamer.llm.client import Prompt
from ibgamer.llm.messages import EFFORTS, OFFICIAL_URL, read_event, user_message
from ibgamer.llm.service import MALFORMED, NO_KEY, RETRIES, check_abilities, check_effort, find_service
from ibgamer.llm.streaming import PartialReply, StreamingClient

DEFAULT_MODEL = "claude-opus-5-6"
# An error in mid-stream comes under status 200, so its type stands in for the status.
STATUSES = {"invalid_request_error": 400, "authentication_error": 401, "billing_error": 402, "permission_error": 403}


class AnthropicClient(StreamingClient):
    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        self._effort = check_effort(effort, EFFORTS)
        self._service = find_service("ANTHROPIC", OFFICIAL_URL, base_url)
        self._key = self._service.key
        self._model = model or DEFAULT_MODEL
        self.name = f"anthropic/{self._model}"

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        request: dict[str, Any] = {"model": self._model, "max_tokens": max_tokens, "messages": [user_message(prompt)]}
        if prompt.system:
            request["system"] = prompt.system
        if self._effort:
            request["output_config"] = {"effort": self._effort}
        if prompt.temperature is not None:
            request["extra_body"] = {"temperature": prompt.temperature}
        if prompt.tools:
            request["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in prompt.tools
            ]
        service = self._service
        sdk = anthropic.AsyncAnthropic(api_key=self._key or NO_KEY, base_url=service.url, max_retries=RETRIES)
        try:
            async with sdk, await sdk.messages.create(stream=True, **request) as events:
                async for event in events:
                    read_event(event.to_dict(warnings=False), partial)
        except anthropic.APIStatusError as error:
            status = error.status_code if error.status_code >= 300 else STATUSES.get(error.type or "", 500)
            check_abilities(self.name, prompt, status, error.api_message or error.message)
            raise self._error(error.api_message or error.message, *service.remedy(status)) from None
        except anthropic.APIConnectionError:
            raise self._error(*service.unreachable(), retryable=True) from None
        except MALFORMED:
            raise self._error("its stream is not in the Messages format.", "Check --base-url.") from None
