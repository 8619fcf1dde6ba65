"""The `codex` client: the Codex CLI on the user's own login, stripped down to one reply."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from ibgamer.llm.client import Ending, Prompt
from ibgamer.llm.program import ProgramRun, find_program, save_images
from ibgamer.llm.service import check_effort, check_reachable, is_transient
from ibgamer.llm.streaming import PartialReply, StreamingClient

DEFAULT_MODEL = "gpt-6.2-sol"
OFFICIAL_URL = "https://chatgpt.com"
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
ENDINGS: dict[str, Ending] = {"reason: max_output_tokens": "cut off", "reason: content_filter": "refused"}
HARMLESS_ITEMS = ("agent_message", "reasoning", "error")
FLAGS = (
    "exec",
    "--json",
    "--ephemeral",
    "--ignore-user-config",
    "--ignore-rules",
    "--skip-git-repo-check",
    "--sandbox=read-only",
)
FEATURES_OFF = (
    "apps",
    "browser_use",
    "computer_use",
    "goals",
    "hooks",
    "image_generation",
    "multi_agent",
    "plugins",
    "shell_snapshot",
    "shell_tool",
    "sleep_tool",
    "tool_suggest",
    "unbounded_connection_retries",
    "unified_exec",
    "view_image",
)
CONFIG = {
    **{f"features.{feature}": False for feature in FEATURES_OFF},
    "agents.enabled": False,
    "approval_policy": "never",
    "history.persistence": "none",
    "include_environment_context": False,
    "include_permissions_instructions": False,
    "project_doc_max_bytes": 0,
    "skills.bundled.enabled": False,
    "skills.include_instructions": False,
    "tools.experimental_request_user_input.enabled": False,
    "tools.update_plan.enabled": False,
    "web_search": "disabled",
}


class CodexClient(StreamingClient):
    def __init__(self, model: str | None, effort: str | None, base_url: str | None) -> None:
        self._effort = effort = check_effort(effort, EFFORTS)
        self._thinks = True
        self._program = find_program("codex", "Run `npm install -g @openai/codex`, then `codex login`.")
        check_reachable(base_url or OFFICIAL_URL)
        self._model = model or DEFAULT_MODEL
        chosen = {"model": self._model, "model_reasoning_effort": effort, "openai_base_url": base_url}
        self._config = CONFIG | _login_store() | {key: value for key, value in chosen.items() if value}
        self.name = f"codex/{self._model}"

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        """Run Codex once. It has no setting for `max_tokens`, and prints a message only once it is whole."""
        with ProgramRun() as run:
            run.start(self._command(prompt, run.folder), prompt.text, {}, run.empty_folder)
            failure = None
            async for event in run.events():
                item = event.get("item")
                if item and item.get("type") not in HARMLESS_ITEMS:
                    raise self._error(f"it gave the model a tool ({item.get('type')}).", "Use --coder openai instead.")
                if item and event.get("type") == "item.completed":
                    partial.count(item.get("text") or "")
                    if item["type"] == "agent_message":
                        partial.parts = [item["text"]]
                elif event.get("type") == "turn.completed":
                    usage = event.get("usage") or {}
                    partial.input_tokens, partial.output_tokens = usage.get("input_tokens"), usage.get("output_tokens")
                    partial.ended = "complete"
                elif event.get("type") in ("error", "turn.failed"):
                    failure = str(event.get("error", event).get("message"))
                    partial.ended = next((ended for sign, ended in ENDINGS.items() if sign in failure), None)
                    if partial.ended:
                        return  # Left running, it would pay for the same prompt five more times.
            if partial.ended:
                return
            if failure is None:
                raise self._error(run.exit_message(), "Update Codex, and check that `codex` works by itself.")
        if is_transient(None, failure):
            raise self._error(failure, "The service is busy or out of reach: try again later.", retryable=True)
        raise self._error(failure, "Check --model and your login (`codex login`).")

    def _command(self, prompt: Prompt, folder: Path) -> list[str]:
        catalog = folder / "models.json"
        catalog.write_text(json.dumps({"models": [_model_without_tools(self._model, prompt.system)]}))
        config = self._config | {"model_catalog_json": str(catalog), "sqlite_home": str(folder), "log_dir": str(folder)}
        return [
            self._program,
            *FLAGS,
            *(f"--image={path}" for path in save_images(prompt.images, folder)),
            *(f"--config={key}={json.dumps(value, ensure_ascii=False)}" for key, value in config.items()),
            "-",
        ]


def _model_without_tools(model: str, system: str) -> dict[str, Any]:
    """Codex's own catalog entries grant code execution, patching and sub-agents, whatever the features say."""
    return {
        "slug": model,
        "display_name": model,
        "base_instructions": system,
        "shell_type": "disabled",
        "experimental_supported_tools": [],
        "input_modalities": ["text", "image"],
        "supported_reasoning_levels": [],
        "supported_in_api": True,
        "support_verbosity": False,
        "truncation_policy": {"mode": "tokens", "limit": 10_000},
        "visibility": "list",
        "priority": 1,
    }


def _login_store() -> dict[str, Any]:
    """The one entry of the user's ignored configuration that the login needs: whether it is in the keyring."""
    path = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex") / "config.toml"
    try:
        config = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}
    return {key: value for key, value in config.items() if key == "cli_auth_credentials_store"}
