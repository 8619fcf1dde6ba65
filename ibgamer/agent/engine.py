"""An agent's engine: a file of prompts and settings under engines/, and the models that it is put to."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from ibgamer import settings
from ibgamer.agent.moves import MAX_MOVE_MS, MAX_STROKES, MoveSpec
from ibgamer.errors import InputError, suggestion
from ibgamer.formats import Model, read_yaml
from ibgamer.library.engine_files import find_engine_file
from ibgamer.library.registry import shipped
from ibgamer.llm import Client, connect

PROVIDERS = ("anthropic", "openai")


def _template(*known: str, needs: str | None = None) -> AfterValidator:
    def check(text: str) -> str:
        template = Template(text)
        if not template.is_valid():
            raise ValueError("a $ must start a name. Write $$ for the sign itself")
        for name in template.get_identifiers():
            if name not in known:
                raise ValueError(f"unknown name ${name}. {suggestion(name, known)}")
        if needs and needs not in template.get_identifiers():
            raise ValueError(f"the model would see nothing. Put ${needs} in it")
        return text

    return AfterValidator(check)


class _Heading(BaseModel):
    kind: Literal["agent"] = "agent"


class AgentFile(Model):
    """engines/agent.yaml says what each key is for, and has the value of each that a copy leaves out."""

    format: Literal[1] = 1
    kind: Literal["agent"] = "agent"
    provider: Literal["anthropic", "openai"] | None = None
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int = Field(1, ge=1, le=100_000)
    timeout_seconds: float = Field(1, gt=0, le=3600)
    window: int = Field(1, ge=1, le=100)
    pictures: int = Field(1, ge=1, le=2)
    min_gap_ms: float = Field(0, ge=0, le=MAX_MOVE_MS)
    unchanged_below: float = Field(0, ge=0, le=1)
    tell_after: int = Field(1, ge=1)
    force_after: int = Field(1, ge=1)
    actions: dict[str, dict[str, Annotated[tuple[MoveSpec, ...], Field(min_length=1, max_length=MAX_STROKES)]]] = {}  # noqa: RUF012
    system: Annotated[str, _template("goal", "clock", "keyboard", "actions", "format")] = ""
    stopped_clock: str = ""
    running_clock: str = ""
    keyboard: str = ""
    tool_format: Annotated[str, _template("example")] = ""
    json_format: Annotated[str, _template("example")] = ""
    observe_format: str = ""
    prompt: Annotated[str, _template("history", "view", "warning", needs="view")] = ""
    stuck: Annotated[str, _template("count")] = ""
    caption: str = ""


@dataclass(frozen=True)
class Choice:
    """Which model the user chose. `engine` is a provider, the name of an engine file, or a file's path."""

    engine: str | None = None
    model: str | None = None
    effort: str | None = None
    base_url: str | None = None


@dataclass(frozen=True)
class Engine:
    path: Path
    file: AgentFile
    client: Client
    chosen: Choice
    """With the provider for `engine`, and all that the file added."""


def read_agent_file(path: Path) -> AgentFile:
    read_yaml(path, _Heading)
    own = read_yaml(path, AgentFile)
    usual = read_yaml(shipped() / "engines" / "agent.yaml", AgentFile)
    return usual.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})


def load_engine(choice: Choice) -> Engine:
    """No model is called yet. With no engine named, the provider is the saved coder, if that is one."""
    name, model, effort, base_url = choice.engine, choice.model, choice.effort, choice.base_url
    provider = name.lower() if name and name.lower() in PROVIDERS else None
    path = find_engine_file(name if name and not provider else "agent", PROVIDERS)
    file = read_agent_file(path)
    if file.provider is None or provider in (None, file.provider):  # Or one provider's key would go to the other.
        model, effort, base_url = model or file.model, effort or file.effort, base_url or file.base_url
    provider = provider or file.provider
    if provider is None and (coder := (settings.get("IBGAMER_CODER") or "").lower()) in PROVIDERS:
        provider, model = coder, model or settings.get("IBGAMER_MODEL")
    if provider is None and name:
        raise InputError(f"{path} names no provider. Add `provider: anthropic` or `provider: openai` to your copy.")
    if provider is None:
        raise InputError(
            "The agent needs a model. Add --engine anthropic or --engine openai,\n"
            "or for a local one: --engine openai --base-url http://localhost:11434/v1 --model NAME"
        )
    return Engine(path, file, connect(provider, model, effort, base_url), Choice(provider, model, effort, base_url))


def caption_client(engine: Engine, choice: Choice) -> Client:
    """The vision model of `--see caption`. What `choice` leaves out is as for the model that plays."""
    own = engine.chosen
    if choice.engine and choice.engine.lower() != own.engine:
        return load_engine(choice).client
    return connect(own.engine or "", choice.model or own.model, choice.effort, choice.base_url or own.base_url)


def fill(template: str, **values: Any) -> str:
    """Values stay text: a `$` in one is never filled in."""
    return re.sub(r"\n{3,}", "\n\n", Template(template).substitute(values)).strip()
