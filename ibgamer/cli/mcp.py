"""ibgamer mcp"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from importlib.util import find_spec

import click

from ibgamer.cli.options import browser_options
from ibgamer.errors import InputError
from ibgamer.runtime import Options

_POLL_SECONDS = 0.2  # On Windows, Ctrl-C does not end a wait.


@click.command("mcp")
@click.argument("game", required=False)
@browser_options
def command(game: str | None, options: Options) -> None:
    """Run an MCP server on stdio, with tools to play games and to write policies.

    The client may choose any library game, and GAME, its default, which may also be a path, a URL or gym:ENV_ID.
    """
    if not find_spec("mcp"):
        raise InputError("ibgamer mcp needs the MCP SDK. Install it: pip install 'ibgamer[mcp]'")
    from ibgamer.mcp_server import McpTools, make_server

    with closing(McpTools(options, game)) as tools:
        _run_abandonably(make_server(tools).run)


def _run_abandonably(serve: Callable[[], None]) -> None:
    """The SDK cannot stop while it waits for input, so it gets a thread that Ctrl-C and SIGTERM can leave behind."""
    served: Future[None] = Future()

    def run() -> None:
        try:
            serve()
            served.set_result(None)
        except BaseException as error:
            served.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([served], _POLL_SECONDS).done:
        pass
    served.result()
