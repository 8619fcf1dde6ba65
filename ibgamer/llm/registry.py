"""From a coder's name to its client."""

from ibgamer.errors import InputError, suggestion
from ibgamer.llm.client import Client

SPECS = ("anthropic", "openai", "claude", "codex", "command:PROGRAM")


def connect(spec: str, model: str | None = None, effort: str | None = None, base_url: str | None = None) -> Client:
    """The client for one of SPECS. Nothing is sent yet, but a missing key or program is an InputError now."""
    kind, colon, _ = spec.strip().partition(":")
    # Each SDK takes about a second to import, so only the chosen one is.
    match kind.lower(), colon:
        case "anthropic", "":
            from ibgamer.llm.anthropic_api import AnthropicClient

            return AnthropicClient(model, effort, base_url)
        case "openai", "":
            from ibgamer.llm.openai_api import OpenAIClient

            return OpenAIClient(model, effort, base_url)
    raise InputError(f"Unknown coder {spec!r}. {suggestion(kind, SPECS)}")
