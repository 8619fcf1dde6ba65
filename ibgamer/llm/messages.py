"""Anthropic's Messages format, which both the API and Claude Code speak."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from ibgamer.llm.client import Ending, Prompt
from ibgamer.llm.streaming import PartialReply

OFFICIAL_URL = "https://api.anthropic.com"
EFFORTS = ("low", "medium", "high", "xhigh", "max")
ENDINGS: dict[str, Ending] = {"max_tokens": "cut off", "model_context_window_exceeded": "cut off", "refusal": "refused"}
CACHED: dict[str, Any] = {"cache_control": {"type": "ephemeral"}}
INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def user_message(prompt: Prompt, caching: bool = False) -> dict[str, Any]:
    stable, rest = ([_block(part) for part in section] for section in prompt.sections())
    if caching and stable:
        stable[-1] |= CACHED
    return {"role": "user", "content": stable + rest}


def _block(part: str | bytes) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    source = {"type": "base64", "media_type": "image/png", "data": base64.b64encode(part).decode()}
    return {"type": "image", "source": source}


def read_event(event: Mapping[str, Any], partial: PartialReply) -> None:
    """Apply one streamed event. The format may grow, so unknown events are passed over."""
    delta = event.get("delta") or {}
    if event.get("type") == "content_block_delta":
        partial.think(delta.get("thinking") or "")
        partial.write(delta.get("text") or "")
        if delta.get("partial_json"):
            partial.call(event.get("index"), "", delta["partial_json"])
    elif (block := event.get("content_block") or {}).get("type") == "tool_use":
        partial.call(
            event.get("index"), block.get("name") or "", json.dumps(block["input"]) if block.get("input") else ""
        )
    usage = (event.get("message") or event).get("usage") or {}
    # Counts are cumulative, and the closing event may leave the input's out.
    if input_tokens := sum(usage.get(name) or 0 for name in INPUT_COUNTS):
        partial.input_tokens = max(input_tokens, partial.input_tokens or 0)
    if event.get("type") == "message_delta" and delta.get("stop_reason"):
        partial.output_tokens = usage.get("output_tokens")
        partial.ended = ENDINGS.get(delta["stop_reason"], "complete")
