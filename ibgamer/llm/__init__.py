"""Clients that put one prompt to a language model and return its reply. No SDK is imported until one is made."""

from ibgamer.llm.blocks import CodeBlocks, code_blocks
from ibgamer.llm.client import Client, ModelError, Prompt, Reply, estimate_tokens
from ibgamer.llm.registry import SPECS, connect

__all__ = [
    "SPECS",
    "Client",
    "CodeBlocks",
    "ModelError",
    "Prompt",
    "Reply",
    "code_blocks",
    "connect",
    "estimate_tokens",
]
