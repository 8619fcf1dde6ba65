"""The JavaScript coverage of a fuzz run. A set of characters is a bit mask."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ibgamer.browser.profiler import FunctionRun, Script
from ibgamer.browser.stacks import Sources, StackFrame

MAX_NOT_CALLED = 50
_NOT_CODE = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)(?:\*/|\Z))|\s", re.MULTILINE)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Coverage:
    """The share of the code that ran, in all and in each served file, and the largest functions that never did.

    Code is counted in characters, without white space and lines of comment.
    """

    share: float
    files: dict[str, float]
    not_called: tuple[StackFrame, ...]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"not_called": [vars(frame) for frame in self.not_called]}


@dataclass
class _Function:
    """`covered` and `edges`, where a block was seen to begin or end, count from the function's start."""

    name: str
    covered: int = 0
    edges: set[int] = field(default_factory=set)


class CoverageMap:
    """Adds up what has run. `scripts` has each script's functions, by their start and end."""

    def __init__(self) -> None:
        self.scripts: dict[Script, dict[tuple[int, int], _Function]] = {}

    def add(self, runs: Iterable[FunctionRun]) -> list[Hashable]:
        """Gives a name for each block that ran. V8 shows a block only if its count is not that of the one around it."""
        blocks: list[Hashable] = []
        for script, name, ranges in runs:
            first, last, _ = ranges[0]
            function = self.scripts.setdefault(script, {}).setdefault((first, last), _Function(name))
            ran = 0
            for start, end, is_run in ranges:
                ran = ran | _span(start - first, end - first) if is_run else ran & ~_span(start - first, end - first)
                function.edges.add(start - first)
            function.covered |= ran
            blocks += [(script, first + edge) for edge in sorted(function.edges) if ran >> edge & 1]
        return blocks

    def summary(self, sources: Sources) -> Coverage | None:
        """None if the game has no script of its own."""
        counts: dict[str, tuple[int, int]] = {}
        not_called: list[tuple[int, StackFrame]] = []
        for script, functions in self.scripts.items():
            text, covered = _ASTRAL.sub("__", script.source), 0  # V8 counts UTF-16 units.
            for (start, end), function in sorted(functions.items(), key=lambda item: (item[0][0], -item[0][1])):
                covered = covered & ~_span(start, end) | function.covered << start
                if not function.covered:
                    not_called.append((end - start, _frame_at(script, text, start, function.name)))
            code, file = _code_in(text), sources.name_of(script.url)
            ran, size = counts.get(file, (0, 0))
            counts[file] = ran + (code & covered).bit_count(), size + code.bit_count()
        if not (total := sum(size for _, size in counts.values())):
            return None
        largest = sorted(not_called, key=lambda each: -each[0])[:MAX_NOT_CALLED]
        return Coverage(
            share=round(sum(ran for ran, _ in counts.values()) / total, 4),
            files={file: round(ran / size, 4) for file, (ran, size) in sorted(counts.items()) if size},
            not_called=tuple(sources.original([frame])[0] for _, frame in largest),
        )


def _span(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def _code_in(text: str) -> int:
    blanked = _NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    return int(re.sub("[^ ]", "1", blanked).replace(" ", "0")[::-1] or "0", 2)


def _frame_at(script: Script, text: str, offset: int, name: str) -> StackFrame:
    lines = text.count("\n", 0, offset)
    column = offset - text.rfind("\n", 0, offset) + (0 if lines else script.column)
    return StackFrame(name, script.url, script.line + lines + 1, column)
