"""What a model's reply asks for: a new draft, and some tools. A tool call and its form in plain text are the same."""

import inspect
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import pydantic

from ibgamer.errors import suggestion
from ibgamer.llm import Reply, Tool, ToolCall, code_blocks
from ibgamer.llm.replies import THINKING_ENDS, given_fields, json_objects, one_line, without_thinking
from ibgamer.training.draft import Draft
from ibgamer.training.workbench import TOOLS, Finding, RequestError, Workbench

SUBMIT = "submit"
MAX_REQUESTS = 4
_MAX_WHY_LENGTH = 400
_DRAFT_ARGUMENTS = {
    "extractor": {"type": "string", "description": "The whole extractor, if it changes."},
    "rules": {"type": "string", "description": "The whole rules file as YAML, if it changes."},
}


@dataclass(frozen=True)
class Request:
    """A tool and its arguments, which are None if they were not JSON."""

    tool: str
    arguments: dict[str, Any] | None

    def __str__(self) -> str:
        return one_line(json.dumps({"tool": self.tool, **(self.arguments or {})}))

    def run(self, workbench: Workbench) -> Finding:
        if self.tool not in TOOLS:
            raise RequestError(f"Unknown tool {self.tool!r:.60}. {suggestion(self.tool, [*TOOLS, SUBMIT])}")
        if self.arguments is None:
            raise RequestError("The arguments are not a JSON object.")
        try:
            arguments = _arguments_of(self.tool).model_validate(self.arguments)
        except pydantic.ValidationError as error:
            raise RequestError(" ".join(f"{each['loc'][0]}: {each['msg']}." for each in error.errors())) from None
        tool: Callable[..., Finding] = getattr(workbench, self.tool)
        return tool(**dict(arguments))


@dataclass(frozen=True)
class Answer:
    """A parsed reply: its `words` before any code, the parts of the draft that it changes, and its `requests`."""

    words: str
    draft: Draft
    requests: tuple[Request, ...]

    @property
    def submits(self) -> bool:
        """A reply that asks for nothing is final. So a coder that knows no tools works as well."""
        return not self.requests or any(request.tool == SUBMIT for request in self.requests)


def read_answer(reply: Reply) -> Answer:
    blocks = code_blocks(reply.text)
    draft, requests = Draft(blocks.javascript, blocks.yaml), []
    words = re.split(r'```|~~~|\{\s*"(?:tool|name)"', THINKING_ENDS.split(reply.text)[-1], maxsplit=1)[0]
    for tool, arguments in list(map(_called, reply.calls)) or _written(reply.text, draft):
        if arguments is not None:
            draft = draft.revised(Draft(*(_text(arguments.pop(part, None)) for part in _DRAFT_ARGUMENTS)))
            words = _text(arguments.pop("why", None)) or words
        requests.append(Request(tool, arguments))
    return Answer(one_line(words, _MAX_WHY_LENGTH), draft, tuple(requests))


def offered_tools() -> tuple[Tool, ...]:
    """The tools as a service takes them. Each takes a new draft too."""
    why = {"why": {"type": "string", "description": "One sentence that says what changed and why."}}
    schemas = {name: (_description(name), _arguments_of(name).model_json_schema()) for name in TOOLS}
    schemas[SUBMIT] = ("Hand the draft in, to be tuned and judged on unseen seeds.", {"properties": why})
    return tuple(
        Tool(
            name,
            description,
            {
                "type": "object",
                "properties": {key: _plain(each) for key, each in schema["properties"].items()} | _DRAFT_ARGUMENTS,
                "required": schema.get("required", []),
            },
        )
        for name, (description, schema) in schemas.items()
    )


def tool_lines(brief: bool) -> list[str]:
    """The tools in plain text: each one's arguments with their defaults, and unless `brief` what it does."""
    lines = []
    for name in TOOLS:
        fields = _arguments_of(name).model_fields.items()
        arguments = (key if it.is_required() else f"{key}={json.dumps(it.default)}" for key, it in fields)
        lines.append(f"{name}({', '.join(arguments)})" + ("" if brief else f": {_description(name)}"))
    return lines


def _description(tool: str) -> str:
    return " ".join((getattr(Workbench, tool).__doc__ or "").split())


@cache
def _arguments_of(tool: str) -> type[pydantic.BaseModel]:
    _, *parameters = inspect.signature(getattr(Workbench, tool)).parameters.values()
    fields: dict[str, Any] = {
        it.name: (it.annotation, ... if it.default is it.empty else it.default) for it in parameters
    }
    return pydantic.create_model(tool, __config__=pydantic.ConfigDict(extra="forbid"), **fields)


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """Without titles and the choice of null, which local servers' templates do not all take."""
    merged = schema | schema.get("anyOf", [{}])[0]
    return {key: value for key, value in merged.items() if key not in ("title", "anyOf") and value is not None}


def _called(call: ToolCall) -> tuple[str, dict[str, Any] | None]:
    try:
        arguments = json.loads(call.arguments or "{}", strict=False)
    except (ValueError, RecursionError):
        arguments = None
    return call.name, given_fields(arguments) if isinstance(arguments, dict) else None


def _written(text: str, draft: Draft) -> list[tuple[str, dict[str, Any] | None]]:
    """The requests in a text, in order. An object inside the draft's code is none."""
    for code in filter(None, (draft.extractor, draft.rules)):
        text = re.sub(r"\s+".join(map(re.escape, code.split())), "", text)
    found: list[tuple[str, dict[str, Any] | None]] = []
    for fields in map(given_fields, reversed(json_objects(without_thinking(text)))):
        # Models that were trained on tool calls write them as {"name": ..., "arguments": {...}}.
        tool = fields.pop("tool", None) or (fields.get("name") in (*TOOLS, SUBMIT) and fields.pop("name"))
        inner = fields.get("arguments", fields.get("parameters"))
        if isinstance(tool, str):
            found.append((tool, given_fields(inner) if isinstance(inner, dict) else fields))
    return found


def _text(value: object) -> str | None:
    """An argument as text that can be stored. Rules that came as an object are JSON, which is YAML too."""
    text = value if isinstance(value, str) else json.dumps(value) if value else ""
    return text.encode(errors="replace").decode() if text.strip() else None
