"""From a coder's name to its client."""

from ibgamer.errors import InputError, suggestion
from ibgamer.llm.claude_cli import ClaudeClient
from ibgamer.llm.client import Client
from ibgamer.llm.codex_cli import CodexClient
from ibgamer.llm.command import CommandClient
from ibgamer.llm.limits import chosen_reply_tokens

SPECS = ("anthropic", "openai", "claude", "codex", "command:PROGRAM")


def connect(spec: str, model: str | None = None, effort: str | None = None, base_url: str | None = None) -> Client:
    """The client for one of SPECS. Nothing is sent yet, but a missing key or a wrong setting is an InputError now."""
    chosen_reply_tokens()
    kind, colon, program = spec.strip().partition(":")
    # Each SDK takes about a second to import, so only the chosen one is.
    match kind.lower(), colon:
        case "anthropic", "":
            from ibgamer.llm.anthropic_api import AnthropicClient

            return AnthropicClient(model, effort, base_url)
        case "openai", "":
            from ibgamer.llm.openai_api import OpenAIClient

            return OpenAIClient(model, effort, base_url)
        case "claude", "":
            return ClaudeClient(model, effort, base_url)
        case "codex", "":
            return CodexClient(model, effort, base_url)
        case "command", _:
            return CommandClient(program, model, effort, base_url)
    raise InputError(f"Unknown coder {spec!r}. {suggestion(kind, SPECS)}")
