"""An agent's engine: a file of prompts and settings under engines/, and the models that it is put to."""

import re
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ibgamer import settings
from ibgamer.agent.moves import MAX_KEYS, MAX_MOVE_MS, MoveSpec
from ibgamer.errors import InputError
from ibgamer.formats import read_yaml
from ibgamer.library.engine_files import find_engine_file
from ibgamer.library.registry import shipped
from ibgamer.llm import Client, connect
from ibgamer.llm.prompt_file import NO_PROVIDER, ModelChoice, PromptFile, template

ANSWER_TOKENS = 2000
PROVIDERS = ("anthropic", "openai")
_NO_MODEL = (
    "The agent needs a model. Add --engine anthropic or --engine openai,\n"
    "or for a local one: --engine openai --base-url http://localhost:11434/v1 --model NAME"
)


class _AgentKind(BaseModel):
    kind: Literal["agent"] = "agent"


class AgentFile(PromptFile):
    """An engine file of the kind `agent`. engines/agent.yaml explains each key, and holds its default."""

    kind: Literal["agent"] = "agent"
    temperature: float | None = Field(None, ge=0, le=2)
    window: int = Field(1, ge=1, le=100)
    pictures: int = Field(1, ge=1, le=2)
    min_gap_ms: float = Field(0, ge=0, le=MAX_MOVE_MS)
    unchanged_below: float = Field(0, ge=0, le=1)
    tell_after: int = Field(1, ge=1)
    force_after: int = Field(1, ge=1)
    actions: dict[str, dict[str, Annotated[tuple[MoveSpec, ...], Field(min_length=1, max_length=MAX_KEYS)]]] = {}  # noqa: RUF012
    system: Annotated[str, template("goal", "clock", "keyboard", "actions", "format")] = ""
    stopped_clock: str = ""
    running_clock: str = ""
    keyboard: str = ""
    tool_format: Annotated[str, template("example")] = ""
    json_format: Annotated[str, template("example")] = ""
    observe_format: str = ""
    prompt: Annotated[str, template("history", "view", "warning", needs="view")] = ""
    stuck: Annotated[str, template("count")] = ""
    caption: str = ""


@dataclass(frozen=True)
class AgentEngine:
    path: Path
    file: AgentFile
    client: Client
    chosen: ModelChoice
    """With the provider for `engine`, and all that the file added."""


def read_agent_file(path: Path) -> AgentFile:
    read_yaml(path, _AgentKind)
    own = read_yaml(path, AgentFile)
    usual = read_yaml(shipped() / "engines" / "agent.yaml", AgentFile)
    return usual.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})


def load_engine(choice: ModelChoice) -> AgentEngine:
    """The engine that the user chose. With none named, the provider is the saved coder, if that is one."""
    name = choice.engine
    provider = name.lower() if name and name.lower() in PROVIDERS else None
    path = find_engine_file(name if name and not provider else "agent", PROVIDERS)
    file = read_agent_file(path)
    chosen = file.complete(replace(choice, engine=provider))
    if chosen.engine is None and (coder := (settings.get("IBGAMER_CODER") or "").lower()) in PROVIDERS:
        chosen = replace(chosen, engine=coder, model=chosen.model or settings.get("IBGAMER_MODEL"))
    if chosen.engine is None:
        raise InputError(NO_PROVIDER.format(path=path) if name else _NO_MODEL)
    return AgentEngine(path, file, connect(*astuple(chosen)), chosen)


def caption_client(engine: AgentEngine, choice: ModelChoice) -> Client:
    """The vision model of `--see caption`. What `choice` leaves out is as for the model that plays."""
    own = engine.chosen
    if choice.engine and choice.engine.lower() != own.engine:
        return load_engine(choice).client
    return connect(own.engine or "", choice.model or own.model, choice.effort, choice.base_url or own.base_url)


def fill(prompt: str, **values: Any) -> str:
    """A prompt with its $names filled in. Values stay text: a `$` in one is never filled in."""
    return re.sub(r"\n{3,}", "\n\n", Template(prompt).substitute(values)).strip()
