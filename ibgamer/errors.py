"""The errors that a user sees. Each message is one or two lines that name the cause and the remedy."""

import difflib
from collections.abc import Iterable
from typing import Any


class IbgamerError(Exception):
    """Something failed that was not the caller's input. The command line exits with 1."""


class InputError(IbgamerError):
    """A file, flag or name is wrong. The command line exits with 2."""


class BrowserError(IbgamerError):
    """The browser is missing, would not start, or died."""


class GameError(IbgamerError):
    """The game's page would not load, froze or crashed."""


class FreezeError(GameError):
    """The game's page stopped answering. `stack` has the StackFrames that it was in, if they are known."""

    def __init__(self, message: str, stack: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.stack = stack


class PolicyError(IbgamerError):
    """An extractor threw, hung, or passed a limit while it played."""


class OutOfTimeError(IbgamerError):
    """Work that was given a deadline did not finish by it."""

    def __str__(self) -> str:
        return "The time ran out. Give more with --minutes."


def suggestion(name: str, known: Iterable[str]) -> str:
    """The sentence to put after "unknown NAME": the nearest known name, or else all of them."""
    by_folded = {option.casefold(): option for option in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        return f"Did you mean {by_folded[nearest[0]]!r}?"
    return f"Choose from: {', '.join(by_folded.values())}." if by_folded else "There are none."


def printable(text: str) -> str:
    """Pages, models and packs write some of what is shown, and must not be able to steer the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)
