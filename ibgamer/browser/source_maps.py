"""Source maps (ECMA-426): from a position in a built script to the one in its source. Positions count from 0."""

import json
import string
from bisect import bisect_right
from functools import cache
from typing import Any
from urllib.parse import urljoin

Position = tuple[int, int]

_DIGITS = {digit: value for value, digit in enumerate(f"{string.ascii_uppercase}{string.ascii_lowercase}0123456789+/")}
_MAX_BITS = 35


class SourceMap:
    """The map in `text`, whose sources are relative to `url`. Raises a ValueError if it is not one."""

    def __init__(self, text: bytes, url: str) -> None:
        self._entries: list[tuple[int, int, str | None, int, int]] = []
        try:
            document = json.loads(text)
            for section in document.get("sections") or [{"offset": {"line": 0, "column": 0}, "map": document}]:
                self._add(section["map"], url, int(section["offset"]["line"]), int(section["offset"]["column"]))
        except (LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
            raise ValueError(f"not a source map: {error!r}") from None
        self._entries.sort(key=_built_position)

    def original(self, line: int, column: int) -> tuple[str, int, int] | None:
        """The source's address, line and column. None for code that the build added."""
        if not (after := bisect_right(self._entries, (line, column), key=_built_position)):
            return None
        built_line, _, source, source_line, source_column = self._entries[after - 1]
        return (source, source_line, source_column) if source and built_line == line else None

    def _add(self, document: dict[str, Any], url: str, first_line: int, first_column: int) -> None:
        root = f"{document['sourceRoot'].rstrip('/')}/" if document.get("sourceRoot") else ""
        sources = [name and urljoin(url, root + name) for name in document["sources"]]
        numbers, source, line, column = cache(_numbers), 0, 0, 0
        for index, segments in enumerate(document["mappings"].split(";")):
            built_column = 0 if index else first_column
            for steps in map(numbers, filter(None, segments.split(","))):
                built_column += steps[0]
                if is_mapped := len(steps) > 1:
                    source, line, column = source + steps[1], line + steps[2], column + steps[3]
                name = sources[source] if is_mapped else None
                self._entries.append((first_line + index, built_column, name, line, column))


def _built_position(entry: tuple[int, int, str | None, int, int]) -> Position:
    return entry[:2]


def _numbers(segment: str) -> list[int]:
    """Base64 VLQ: five bits a digit, the lowest first. The sixth says that more follow, and bit 0 is the sign."""
    numbers, value, shift = [], 0, 0
    for digit in map(_DIGITS.__getitem__, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if shift > _MAX_BITS:
            raise ValueError("a number in its mappings is too long")
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return numbers
