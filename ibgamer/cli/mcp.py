"""ibgamer mcp"""

from contextlib import closing
from importlib.util import find_spec

import click

from ibgamer.cli.options import browser_options
from ibgamer.errors import InputError
from ibgamer.runtime import Options


@click.command("mcp")
@click.argument("game", required=False)
@browser_options
def command(game: str | None, options: Options) -> None:
    """Run an MCP server on stdio, with the tools observe, move, brief and submit.

    The client may choose any library game, and GAME, its default, which may also be a path, a URL or gym:ENV_ID.
    """
    if not find_spec("mcp"):
        raise InputError("ibgamer mcp needs the MCP SDK. Install it: pip install 'ibgamer[mcp]'")
    from ibgamer.mcp_server import McpTools, make_server

    with closing(McpTools(options, game)) as tools:
        make_server(tools).run()
