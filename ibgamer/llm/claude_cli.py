"""The `claude` client: Claude Code on the user's own login, stripped down to one reply."""

import json
import os
from collections.abc import Mapping
from typing import Any

from ibgamer.llm.client import Prompt
from ibgamer.llm.messages import EFFORTS, INPUT_COUNTS, OFFICIAL_URL, read_event, user_message
from ibgamer.llm.program import ProgramRun, find_program
from ibgamer.llm.service import RETRIES, check_effort, check_reachable, is_transient
from ibgamer.llm.streaming import PartialReply, StreamingClient

DEFAULT_MODEL = "sonnet"  # Claude Code's alias for the model that it starts with.
# --bare would do much of this, but it also ignores the user's login.
FLAGS = (
    "--print",
    "--tools=",
    "--safe-mode",
    "--restricted",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-chrome",
    "--no-session-persistence",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--include-partial-messages",
    "--verbose",
)
ENVIRONMENT = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # Or "@path" in a page's text would attach that file, with no tool.
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",  # Only a stream shows a cut-off in time to stop it.
    "CLAUDE_CODE_DISABLE_REFUSAL_RETRY": "1",
    "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",  # A version records which model wrote it.
    "CLAUDE_CODE_MAX_RETRIES": str(RETRIES),
}


class ClaudeClient(StreamingClient):
    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        self._effort = effort = check_effort(effort, EFFORTS)
        self._thinks = True
        program = find_program("claude", "Run `npm install -g @anthropic-ai/claude-code`, then `claude auth login`.")
        check_reachable(base_url or os.environ.get("ANTHROPIC_BASE_URL") or OFFICIAL_URL)
        model = model or DEFAULT_MODEL
        self._command = [program, *FLAGS, f"--model={model}", *([f"--effort={effort}"] if effort else [])]
        self._env = ENVIRONMENT | ({"ANTHROPIC_BASE_URL": base_url} if base_url else {})
        self.name = f"claude/{model}"

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        with ProgramRun() as run:
            system = run.folder / "system.md"
            system.write_bytes(prompt.system.encode())
            run.start(
                [*self._command, f"--system-prompt-file={system}"],
                json.dumps({"type": "user", "message": user_message(prompt)}) + "\n",
                self._env | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(max_tokens)},
                run.empty_folder,
            )
            result = None
            async for event in run.events():
                if event.get("type") == "result":
                    result = event
                elif event.get("subtype") == "init" and event.get("tools"):
                    raise self._error("it would give the model tools.", "Use --coder anthropic instead.")
                elif event.get("type") == "stream_event":
                    if event["event"].get("type") == "message_start":
                        partial.parts.clear()  # A retry starts the reply again.
                    read_event(event["event"], partial)
                    if partial.ended in ("cut off", "refused"):
                        return  # Left running, it would spend `max_tokens` three more times.
            if result is None:
                raise self._error(run.exit_message(), "Run `claude update`, and check that `claude` works by itself.")
        self._read_result(result, partial)

    def _read_result(self, result: Mapping[str, Any], partial: PartialReply) -> None:
        if result.get("is_error"):
            cause = result.get("result") or result.get("errors") or result.get("subtype")
            if is_transient(result.get("api_error_status"), str(cause)):
                raise self._error(cause, "The service is busy or out of reach: try again later.", retryable=True)
            raise self._error(cause, "Check --model and your login (`claude auth login`).")
        usage = result.get("usage") or {}
        partial.parts = [result.get("result") or ""]
        partial.input_tokens = sum(usage.get(name) or 0 for name in INPUT_COUNTS)
        partial.output_tokens = usage.get("output_tokens")
        partial.ended = "complete"
