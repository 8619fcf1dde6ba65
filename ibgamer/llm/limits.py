"""A model's limits on its context and its reply: the room to give it, and how services word one that is passed."""

import re

from ibgamer import settings
from ibgamer.errors import InputError
from ibgamer.llm.client import Prompt, estimate_tokens

# Reasoning counts against a reply's cap. Anthropic advises 64,000 at the top levels, and OpenAI at least 25,000.
THINKING_TOKENS = {
    None: 25_000,
    "none": 0,
    "minimal": 2000,
    "low": 8000,
    "medium": 25_000,
    "high": 32_000,
    "xhigh": 64_000,
    "max": 96_000,
}
# A reply with less room than this would be cut off, and paid for all the same.
MIN_REPLY_TOKENS = 200
LEAST_CONTEXT = 1024

ABOUT_CONTEXT = re.compile(r"context.(length|size|window|limit)|prompt is too long|max_model_len", re.IGNORECASE)
SHORTER = "`train --context TOKENS` writes a brief that fits a smaller one."
MORE_CONTEXT = (
    f"Give the server a longer context: OLLAMA_CONTEXT_LENGTH, vLLM's --max-model-len or llama.cpp's -c. {SHORTER}"
)

_OUTPUT_LIMIT = re.compile(
    r"(?:max_tokens: \d+ > |supports at most |Expected a value <= |less than or equal to `?|max_tokens is \[1, )"
    r"(\d{1,9})"
)
_CAP_FIELD = re.compile(r"max_(completion_|output_)?tokens")
_CONTEXT_LIMIT = re.compile(r"(?:maximum context length is |context limit: \d+ \+ \d+ > |max_total_tokens=)(\d{1,9})")
# Tokenizers split text at least this finely before they merge anything: words, three digits, and runs of marks.
_UNMERGED = re.compile(r"[A-Za-z]+|[0-9]{1,3}|[!-/:-@\[-`{-~]++(?![A-Za-z])")
_UNMERGED_MARGIN = 0.9


def chosen_reply_tokens() -> int | None:
    """IBGAMER_REPLY_TOKENS, if it is set."""
    value = settings.get("IBGAMER_REPLY_TOKENS")
    if value and not re.fullmatch("[1-9][0-9]{0,6}", value):
        raise InputError(f"IBGAMER_REPLY_TOKENS is {value!r:.40}, not a number of tokens. Write it like 16000.")
    return int(value) if value else None


def output_limit(complaint: str) -> int | None:
    """The longest reply that the model writes, if the complaint gives that."""
    found = _CAP_FIELD.search(complaint) and _OUTPUT_LIMIT.search(complaint)
    return int(found[1]) if found else None


def context_limit(complaint: str) -> int | None:
    """The context that the prompt and the cap together passed, if the complaint gives that."""
    found = _CONTEXT_LIMIT.search(complaint)
    return int(found[1]) if found else None


def room_for_reply(prompt: Prompt, context: int) -> int:
    """What the prompt surely leaves of a context, or 0 if that is too little."""
    room = context - estimate_tokens(prompt)
    return room if room >= MIN_REPLY_TOKENS else 0


def fewest_tokens(prompt: Prompt) -> int:
    """The prompt's input tokens, erring low. A server may drop images and tools, so only text counts."""
    return int(len(_UNMERGED.findall(f"{prompt.system} {prompt.text}")) * _UNMERGED_MARGIN)


def is_usual_context(tokens: int) -> bool:
    return tokens > LEAST_CONTEXT and tokens.bit_count() == 1


def ample_context(prompt: Prompt) -> int:
    """A power of two with room for the prompt and a reply as long."""
    return 1 << (2 * estimate_tokens(prompt)).bit_length()
