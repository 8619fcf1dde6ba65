"""Encodes a state as a row of numbers. What each number measures is part of a model's format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Path = tuple[str | int, ...]

_TYPES = {bool: 1, int: 2, float: 2, str: 3, list: 4, dict: 5}


class Feature(NamedTuple):
    """One measure of the value at `path`. Each is 0 where that value is null or missing.

    `number` is the value, or the length of a list, object or string. `type` tells null, booleans, numbers, strings,
    lists and objects apart. `text` is 1 where the value is that string, or a list that holds it.
    """

    path: Path
    measure: Literal["number", "type", "text"]
    text: str = ""


@dataclass(slots=True)
class _Columns:
    """The columns of one path. Those that no feature asks for are written to a spare last column."""

    number: int = -1
    type: int = -1
    texts: dict[str, int] = field(default_factory=dict)
    fields: dict[str, "_Columns"] = field(default_factory=dict)
    items: dict[int, "_Columns"] = field(default_factory=dict)


class Encoder:
    def __init__(self, features: Sequence[Feature]) -> None:
        self._width = len(features)
        self._root = _Columns()
        for column, (path, measure, text) in enumerate(features):
            place = self._root
            for step in path:
                inner: dict[Any, _Columns] = place.fields if isinstance(step, str) else place.items
                place = inner.setdefault(step, _Columns())
            if measure == "text":
                place.texts[text] = column
            else:
                setattr(place, measure, column)

    def encode(self, state: Any) -> list[float]:
        row = [0.0] * (self._width + 1)
        if state is not None:
            _fill(row, self._root, state)
        row.pop()
        return row


def _fill(row: list[float], place: _Columns, value: Any) -> None:
    kind = type(value)
    row[place.type] = _TYPES[kind]
    if kind is dict:
        row[place.number] = len(value)
        for key, inner in place.fields.items():
            if (item := value.get(key)) is not None:
                _fill(row, inner, item)
    elif kind is list:
        size = row[place.number] = len(value)
        for index, inner in place.items.items():
            if -size <= index < size and value[index] is not None:
                _fill(row, inner, value[index])
        for text, column in place.texts.items():
            row[column] = text in value
    elif kind is str:
        row[place.number] = len(value)
        row[place.texts.get(value, -1)] = 1
    else:
        row[place.number] = value
