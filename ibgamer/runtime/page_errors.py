"""A page's uncaught errors, with their places in the game's sources."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ibgamer.browser.stacks import Sources, StackFrame, describe_stack, parse_stack


@dataclass(frozen=True)
class PageError:
    """An error that was thrown `count` times at one place. The `stack` is that of the first time, innermost first."""

    message: str
    stack: tuple[StackFrame, ...] = ()
    count: int = 1

    @classmethod
    def from_page(cls, noted: Mapping[str, Any], sources: Sources) -> "PageError":
        """A syntax error has no stack of its own, and neither has an error from a worker. Each has a place."""
        stack = parse_stack(noted["stack"])
        place = parse_stack(f" at {noted['place']}")
        if place and all(frame.file != place[0].file for frame in stack):
            stack = place + stack
        return cls(noted["message"], sources.original(stack), noted["count"])

    @property
    def key(self) -> tuple[str, str]:
        """Errors are one if they have one place, and messages that differ only in their numbers."""
        return without_numbers(self.message), str(replace(self.stack[0], function="")) if self.stack else ""

    def __str__(self) -> str:
        return self.message + (f" ({self.count:,} times)" if self.count > 1 else "") + describe_stack(self.stack)

    def to_json(self) -> dict[str, Any]:
        return {"message": self.message, "count": self.count, **stack_to_json(self.stack)}


def without_numbers(message: str) -> str:
    return re.sub(r"-?[0-9][0-9.]*", "0", message)


def stack_to_json(stack: tuple[StackFrame, ...]) -> dict[str, Any]:
    place = {key: getattr(stack[0], key) if stack else None for key in ("file", "line", "column")}
    return place | {"stack": [vars(frame) for frame in stack]}


def merge_errors(errors: Iterable[PageError]) -> tuple[PageError, ...]:
    """The errors of several episodes, in the order first seen, with their counts summed."""
    merged: dict[tuple[str, str], PageError] = {}
    for error in errors:
        first = merged.get(error.key)
        merged[error.key] = replace(first, count=first.count + error.count) if first else error
    return tuple(merged.values())


def messages_of(errors: Iterable[PageError]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(error.message for error in errors))
