"""The `ibgamer ui` command."""

import webbrowser
from contextlib import suppress

import click

from ibgamer.cli.options import browser_options
from ibgamer.cli.output import Output
from ibgamer.runtime import Options


@click.command("ui")
@click.option("--port", type=click.IntRange(0, 65535), default=1986, show_default=True, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs a token.")
@click.option("--open", "opening", is_flag=True, help="Open the page in your browser.")
@browser_options
def command(port: int, host: str, opening: bool, options: Options) -> None:
    """Start the web UI, to watch, replay and train."""
    from ibgamer.ui.server import UiServer  # It imports the trainer, which would make --help slow.

    out, server = Output(), UiServer(options, host, port)
    out.say(f"ibgamer is at {server.url}")
    if server.is_public:
        out.note("Whoever has that address can run code and spend your keys here. It is not encrypted.", "yellow")
    out.note("Ctrl-C stops it, and any training that it runs.", "dim")
    if opening:
        webbrowser.open(server.url)
    with suppress(KeyboardInterrupt):
        server.run()
