"""How a command that failed says so: in words, and with --json as a document that has `error`."""

import json
import sys

import click

from ibgamer.cli import INTERRUPTED
from ibgamer.cli.output import printable
from ibgamer.errors import BrowserError, FreezeError, GameError, InputError, PolicyError

# The first that fits.
_KINDS: dict[type[Exception], tuple[str, int]] = {
    click.Abort: ("stopped", INTERRUPTED),
    click.UsageError: ("input", 2),
    InputError: ("input", 2),
    FreezeError: ("freeze", 1),
    GameError: ("game", 1),
    PolicyError: ("policy", 1),
    BrowserError: ("browser", 1),
    Exception: ("other", 1),
}


def report_failure(error: Exception, as_json: bool) -> int:
    """Print it, and give the exit status."""
    kind, status = next(found for base, found in _KINDS.items() if isinstance(error, base))
    message = "Stopped." if kind == "stopped" else str(error)
    if isinstance(error, click.UsageError):
        message = f"{error.format_message()}\nSee `{error.ctx.command_path if error.ctx else 'ibgamer'} --help`."
    print(("" if kind == "stopped" else "Error: ") + printable(message), file=sys.stderr)
    if as_json:
        stack = {"stack": [vars(frame) for frame in error.stack]} if isinstance(error, FreezeError) else {}
        click.echo(json.dumps({"error": message, "error_kind": kind, **stack}, indent=2))
    return status
