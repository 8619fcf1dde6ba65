"""The commands' output: results to stdout, progress to stderr. With --json, only the JSON goes to stdout."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from ibgamer.errors import printable as printable

_LOG_EVERY_S = 30
_ERRORS_SHOWN = 5


def number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def first_few(names: Sequence[str], count: int = 5) -> str:
    return ", ".join(names[:count]) + (f" and {len(names) - count} more" if len(names) > count else "")


class Output:
    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def note(self, text: str, style: str | None = None) -> None:
        """Progress or a hint."""
        self.console.print(printable(text), style=style)

    def page_errors(self, errors: Sequence[object]) -> None:
        for error in errors[:_ERRORS_SHOWN]:
            self.note(f"The page threw: {error}", "yellow")
        if more := len(errors[_ERRORS_SHOWN:]):
            self.note(f"... and {more} more, which --json lists.", "yellow")

    def say(self, text: str) -> None:
        """A result in words."""
        if self.as_json:
            self.note(text)
        else:
            click.echo(printable(text))

    def result(self, document: object) -> None:
        """The result as JSON, if that was asked for."""
        if self.as_json:
            click.echo(json.dumps(document, indent=2))
            if (context := click.get_current_context(silent=True)) and context.obj is not None:
                context.obj.append(document)  # `main` then prints no second one, if the command goes on to fail.

    @contextmanager
    def bar(self, label: str, total: float | None, hidden: bool = False) -> Iterator["ProgressBar"]:
        """A progress bar that is gone when the work is done. Without a terminal, a line now and then."""
        text = TextColumn("{task.description}", markup=False)
        columns = (BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), text)
        shown = sys.stderr.isatty() and not hidden
        with Progress(*columns, console=self.console, transient=True, disable=not shown) as progress:
            yield ProgressBar(progress, label, total, hidden)


class ProgressBar:
    def __init__(self, progress: Progress, label: str, total: float | None, hidden: bool) -> None:
        self._progress = progress
        self._task = progress.add_task(printable(label), total=total)
        self._logged = math.inf if hidden else time.monotonic()

    def advance(self, _: object = None) -> None:
        """Takes an argument so that it can be a callback for whatever was done."""
        self._progress.advance(self._task)
        self._log()

    def update(self, label: str | None = None, done: float | None = None) -> None:
        self._progress.update(self._task, description=label and printable(label), completed=done)
        self._log()

    def _log(self) -> None:
        if self._progress.disable and time.monotonic() - self._logged > _LOG_EVERY_S:
            self._logged, task = time.monotonic(), self._progress.tasks[0]
            self._progress.console.print(
                f"... {task.description}" + (f" ({task.percentage:.0f}%)" if task.total else "")
            )


def json_option(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command an `out`."""
    help_text = "Print one JSON document, and send all else to standard error."
    return click.option("--json", "out", is_flag=True, callback=lambda _, __, on: Output(on), help=help_text)(command)
