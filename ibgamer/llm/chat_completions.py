"""OpenAI's chat completions format, which most local and third-party servers speak."""

import json
from collections.abc import Mapping
from typing import Any

from ibgamer.llm.client import Ending, data_url
from ibgamer.llm.http_client import Attempt
from ibgamer.llm.streaming import PartialReply

ENDINGS: dict[str, Ending] = {"length": "cut off", "model_length": "cut off", "content_filter": "refused"}


def write_request(attempt: Attempt, effort: str | None) -> dict[str, Any]:
    """Servers of this format cache a repeated start of a prompt unasked, if at all."""
    prompt = attempt.prompt
    content: str | list[dict[str, Any]] = prompt.text
    if prompt.images:
        content = [_part(part) for section in prompt.sections() for part in section]
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    request: dict[str, Any] = {"messages": [*system, {"role": "user", "content": content}]}
    if "cap" not in attempt.without:
        # OpenAI's reasoning models reject the old name; some local servers ignore the new one and never stop.
        request["max_completion_tokens" if "max_tokens" in attempt.without else "max_tokens"] = attempt.cap
    if "stream_options" not in attempt.without:
        request["stream_options"] = {"include_usage": True}
    if effort:
        request["reasoning_effort"] = effort
    if prompt.temperature is not None:
        request["temperature"] = prompt.temperature
    if prompt.tools:
        request["tools"] = [{"type": "function", "function": vars(tool)} for tool in prompt.tools]
    return request


def read_event(chunk: Mapping[str, Any], partial: PartialReply) -> None:
    partial.from_ollama |= chunk.get("system_fingerprint") == "fp_ollama"
    if usage := chunk.get("usage"):
        partial.input_tokens, partial.output_tokens = usage.get("prompt_tokens"), usage.get("completion_tokens")
        partial.thought |= bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
    for choice in chunk.get("choices") or ():
        delta = choice.get("delta") or {}
        partial.think(delta.get("reasoning_content") or delta.get("reasoning") or "")
        _read_content(delta.get("content") or delta.get("refusal") or "", partial)
        for call in delta.get("tool_calls") or ():
            function = call.get("function") or {}
            arguments = function.get("arguments") or ""
            # Some local servers send an object where the format has text, and number no call.
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            partial.call(call.get("index", 0), function.get("name") or "", text)
        # A refusal has a field of its own, and then finishes with an ordinary "stop".
        if delta.get("refusal"):
            partial.ended = "refused"
        elif choice.get("finish_reason") and partial.ended is None:
            partial.ended = ENDINGS.get(choice["finish_reason"], "complete")


def _part(part: str | bytes) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image_url", "image_url": {"url": data_url(part)}}


def _read_content(content: Any, partial: PartialReply) -> None:
    """Mistral and Databricks send a list of parts where the format has text, with the reasoning among them."""
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, str) or part.get("type", "text") == "text":
            partial.write(_text(part))
        else:
            partial.think(_text(part.get("thinking") or part.get("summary") or ""))


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(map(_text, content))
    return content if isinstance(content, str) else content.get("text") or ""
