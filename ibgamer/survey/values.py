"""Walks JSON values, and writes them as short text."""

import json
from collections.abc import Iterator
from typing import Any

_MAX_DEPTH = 12
_MAX_STRING = 200


def number(value: float) -> str:
    return f"{round(value, 2 if abs(value) >= 1 else 4) + 0:.10g}"


def shortened(text: str, length: int) -> str:
    """Its first so many characters, and "..." if there were more."""
    return text[:length] + "..." * (len(text) > length)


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
    return shortened(value, _MAX_STRING) if isinstance(value, str) else value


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
