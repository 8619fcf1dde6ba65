"""Turns data into short text. All that a page or an earlier reply wrote goes through `fenced`."""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import Any

_MAX_DEPTH = 12
_MAX_STRING = 200


def template(name: str, /, **values: object) -> str:
    source = files(__package__).joinpath("prompts", f"{name}.md").read_text("utf-8")
    return Template(source).substitute(values).strip()


def clipped(text: str, limit: int) -> str:
    """About `limit` characters at most, ending with a whole line where one ends near there."""
    if len(text) <= limit:
        return text
    end = text.rfind("\n", limit * 3 // 4, limit)
    end = limit if end < 0 else end
    return f"{text[:end]}\n[cut: {len(text) - end:,} more characters]"


def fenced(text: str, limit: int, language: str = "text") -> str:
    """A block that its content cannot close, since the fence is longer than any run of backticks inside."""
    text = "".join(char if char.isprintable() or char in "\n\t" else " " for char in clipped(text, limit))
    text = re.sub("`{20,}", "`" * 20, text)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def number(value: float) -> str:
    return f"{round(value, 2 if abs(value) >= 1 else 4) + 0:.10g}"


def compact(value: Any, items: int = 40) -> str:
    """JSON on one line, with rounded numbers and at most `items` of each list."""
    return json.dumps(_trimmed(value, items, _MAX_DEPTH), separators=(",", ":"), ensure_ascii=False)


def _trimmed(value: Any, items: int, depth: int) -> Any:
    if isinstance(value, dict | list) and not depth:
        return "..."
    if isinstance(value, dict):
        return {key: _trimmed(item, items, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        more = [f"... {len(value) - items} more"] if len(value) > items else []
        return [_trimmed(item, items, depth - 1) for item in value[:items]] + more
    if isinstance(value, float):
        return json.loads(number(value))
    return value[:_MAX_STRING] + "..." if isinstance(value, str) and len(value) > _MAX_STRING else value


def fields(value: Any, items: int, path: str = "", depth: int = _MAX_DEPTH) -> Iterator[tuple[str, Any]]:
    """Every value inside `value`, containers included, by its path. Only the first `items` of a list are entered."""
    yield path, value
    if depth and isinstance(value, dict):
        for key, item in value.items():
            step = f".{key}" if key.isidentifier() else f"[{json.dumps(key)}]"
            yield from fields(item, items, f"{path}{step}".removeprefix("."), depth - 1)
    elif depth and isinstance(value, list):
        for index, item in enumerate(value[:items]):
            yield from fields(item, items, f"{path}[{index}]", depth - 1)
