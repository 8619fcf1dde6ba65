"""Clients that put one prompt to a language model and return its reply. No SDK is imported until one is made."""

from ibgamer.llm.blocks import CodeBlocks, code_blocks
from ibgamer.llm.budget import OutOfTokensError, TokenBudget, Tokens
from ibgamer.llm.client import (
    Client,
    ModelError,
    NoImagesError,
    NoToolsError,
    Prompt,
    Reply,
    Tool,
    ToolCall,
    estimate_tokens,
)
from ibgamer.llm.registry import SPECS, connect

__all__ = [
    "SPECS",
    "Client",
    "CodeBlocks",
    "ModelError",
    "NoImagesError",
    "NoToolsError",
    "OutOfTokensError",
    "Prompt",
    "Reply",
    "TokenBudget",
    "Tokens",
    "Tool",
    "ToolCall",
    "code_blocks",
    "connect",
    "estimate_tokens",
]
