"""OpenAI's Responses format, the only one in which its current models take tools."""

import hashlib
from collections.abc import Mapping
from typing import Any

from ibgamer.llm.client import data_url
from ibgamer.llm.http_client import Attempt, RefusalError
from ibgamer.llm.streaming import PartialReply

REFUSAL_CODES = ("content_filter", "content_policy_violation", "invalid_prompt", "bio_policy")
_STATUSES = {"server_error": 500, "rate_limit_exceeded": 429, "insufficient_quota": 402, None: 500}
_CACHED = {"prompt_cache_breakpoint": {"mode": "explicit"}}
_LEAST_CAP = 16


def write_request(attempt: Attempt, effort: str | None) -> dict[str, Any]:
    prompt, caching = attempt.prompt, "caching" not in attempt.without
    stable, rest = prompt.sections()
    system = [{"role": "developer", "content": _parts([prompt.system], caching)}] if prompt.system else []
    request: dict[str, Any] = {
        "input": [*system, {"role": "user", "content": _parts(stable, caching) + _parts(rest, False)}],
        "max_output_tokens": max(attempt.cap, _LEAST_CAP),
        "store": False,  # Or OpenAI keeps each prompt and reply, for a later request to refer to.
    }
    if caching:
        # Unasked, it caches the whole prompt at a surcharge, and no later one begins with all of that.
        request["prompt_cache_options"] = {"mode": "explicit"}
        request["prompt_cache_key"] = hashlib.sha256(prompt.system.encode()).hexdigest()[:32]
    if effort:
        request["reasoning"] = {"effort": effort}
    if prompt.temperature is not None:
        request["temperature"] = prompt.temperature
    if prompt.tools:
        # A strict tool would need every one of its arguments in every call.
        request["tools"] = [{"type": "function", "strict": False, **vars(tool)} for tool in prompt.tools]
    return request


def read_event(event: Mapping[str, Any], partial: PartialReply) -> None:
    """Apply one streamed event. The format may grow, so unknown events are passed over."""
    response, item = event.get("response") or {}, event.get("item") or {}
    match event.get("type"):
        case "response.output_text.delta":
            partial.write(event.get("delta") or "")
        case "response.refusal.delta":
            partial.write(event.get("delta") or "")
            partial.ended = "refused"
        case "response.reasoning_text.delta" | "response.reasoning_summary_text.delta":
            partial.think(event.get("delta") or "")
        case "response.output_item.added" if item.get("type") == "function_call":
            partial.call(event.get("output_index"), item.get("name") or "", item.get("arguments") or "")
        case "response.output_item.added" if item.get("type") == "message" and partial.parts:
            partial.write("\n\n")
        case "response.function_call_arguments.delta":
            partial.call(event.get("output_index"), "", event.get("delta") or "")
        case "response.completed":
            partial.ended = partial.ended or "complete"
        case "response.incomplete":
            filtered = (response.get("incomplete_details") or {}).get("reason") == "content_filter"
            partial.ended = "refused" if filtered else "cut off"
        case "response.failed" | "error":
            error = response.get("error") or event.get("error") or event
            if error.get("code") not in REFUSAL_CODES:
                raise RefusalError(_STATUSES.get(error.get("code"), 400), str(error.get("message")))
            partial.ended = "refused"
    if usage := response.get("usage"):
        partial.input_tokens, partial.output_tokens = usage.get("input_tokens"), usage.get("output_tokens")
        partial.thought |= bool((usage.get("output_tokens_details") or {}).get("reasoning_tokens"))


def _parts(section: list[str | bytes], cached: bool) -> list[dict[str, Any]]:
    parts: list[dict[str, Any]] = [
        {"type": "input_text", "text": part}
        if isinstance(part, str)
        else {"type": "input_image", "image_url": data_url(part), "detail": "auto"}
        for part in section
    ]
    return [*parts[:-1], parts[-1] | _CACHED] if cached and parts else parts
