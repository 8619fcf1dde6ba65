"""A guarded state in words, and what changed between two."""

from typing import Any

from ibgamer.llm.replies import one_line

MAX_LINES = 80
MAX_CHANGES = 12
MAX_LINE = 400


def describe_state(state: Any) -> str:
    """A line for each field, or for each item of a list: `- pit: distance is 40, width is 64`."""
    lines = []
    for name, value in (state if isinstance(state, dict) else {"state": state}).items():
        if isinstance(value, list) and any(isinstance(item, dict | list | str) for item in value):
            lines += [f"{_name(name)} {place}: {_phrase(item)}" for place, item in enumerate(value, 1)]
        else:
            lines.append(f"{_name(name)}: {_phrase(value)}")
    more = [f"and {len(lines) - MAX_LINES} more lines"] if len(lines) > MAX_LINES else []
    return "\n".join(f"- {one_line(line, MAX_LINE)}" for line in [*lines[:MAX_LINES], *more]) or "- nothing"


def describe_change(before: Any, after: Any) -> str:
    changes = _changes("", before, after)
    more = [f"and {len(changes) - MAX_CHANGES} more"] if len(changes) > MAX_CHANGES else []
    said = "; ".join([*(one_line(change, MAX_LINE) for change in changes[:MAX_CHANGES]), *more])
    return f"{said}." if said else "The state is the same."


def _changes(path: str, before: Any, after: Any) -> list[str]:
    if isinstance(before, list) and isinstance(after, list):
        before, after = dict(enumerate(before, 1)), dict(enumerate(after, 1))
    if isinstance(before, dict) and isinstance(after, dict):
        paths = {name: f"{path} {_name(name)}".strip() for name in before | after}
        return [change for name in paths for change in _changes(paths[name], before.get(name), after.get(name))]
    if _phrase(before) == _phrase(after):
        return []
    if before is None or after is None:
        return [f"{path or 'state'} {'appeared' if before is None else 'is gone'}"]
    return [f"{path or 'state'} went from {_phrase(before)} to {_phrase(after)}"]


def _name(name: object) -> str:
    return str(name).replace("_", " ")


def _phrase(value: Any, nested: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == [] or value == {}:
        return "none"
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:.2g}"
    if isinstance(value, dict):
        parts = [f"{_name(name)} is {_phrase(item, True)}" for name, item in value.items()]
    elif isinstance(value, list):
        parts = [_phrase(item, True) for item in value]
    else:
        return str(value)
    return f"({', '.join(parts)})" if nested else ", ".join(parts)
