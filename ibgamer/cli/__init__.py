"""The command line. Each command is the `command` of the module of its name, imported only when it is run."""

import importlib
import sys
from typing import TYPE_CHECKING

import click

from ibgamer.errors import IbgamerError, InputError, suggestion
from ibgamer.interrupts import Interrupts

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

INTERRUPTED, TERMINATED = 130, 143

# Listed here, so that --help and completion import no command.
COMMANDS = {
    "play": "Play a game with its policy or at random, and record a replay, GIF or video.",
    "measure": "Evaluate a policy: mean score, confidence interval and a random baseline.",
    "check": "Check determinism: play a random seed twice, and compare every frame.",
    "train": "Learn or improve the policy for a game or a URL, and keep only what plays better.",
    "brief": "Write out the prompt and files that an LLM coder would be shown.",
    "submit": "Tune and test a policy of your own, and keep it if it plays better.",
    "add": "Add a game from a URL or a folder, and write its game.yaml.",
    "inspect": "Debug one tick: the screenshot, what is perceived, and the rule that fired.",
    "replay": "Reproduce a recording, or turn it into a GIF or video.",
    "library": "List, compare, share and download games and their versions.",
    "laya": "Distil a version into a small local model (ONNX).",
    "agent": "Let an LLM agent play, one move at a time.",
    "world": "Run a multi-agent simulation on one shared canvas.",
    "ui": "Start the web UI, to watch, replay and train.",
    "fuzz": "Fuzz test a game for errors and freezes, and shrink each to a short replay.",
    "retest": "Run replays as regression tests, which fail while a bug is still there.",
    "mcp": "Run an MCP server with tools to play games and to write policies.",
    "doctor": "Troubleshoot the browser, the coder and the library.",
    "config": "Show or save the default coder, model and reasoning effort.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise InputError(f"Unknown command {cmd_name!r}. {suggestion(cmd_name, COMMANDS)}")
        command: click.Command = importlib.import_module(f"ibgamer.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in COMMANDS.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="ibgamer", message="ibgamer %(version)s")
def cli() -> None:
    """Learns to play browser games as black boxes.

    Start with: ibgamer play dino --watch
    """
    from ibgamer.packs.transaction import clear_abandoned

    clear_abandoned()


def main(args: list[str] | None = None) -> int:
    """Exit status: 0 done, 1 failed, differs or rejected, 2 bad usage or input, 130 Ctrl-C, 143 SIGTERM."""
    with Interrupts() as interrupts:
        status = _run(args)
    return TERMINATED if interrupts.terminated and status == INTERRUPTED else status


def _run(args: list[str] | None) -> int:
    printed: list[object] = []
    try:
        return cli.main(args, prog_name="ibgamer", standalone_mode=False, obj=printed) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return 2
    except (click.UsageError, click.Abort, IbgamerError) as error:
        from ibgamer.cli.failures import report_failure

        # Not from the parsed option: the command line itself may be what is wrong.
        return report_failure(error, as_json="--json" in (sys.argv[1:] if args is None else args) and not printed)
