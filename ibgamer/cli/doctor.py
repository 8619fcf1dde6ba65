"""The `ibgamer doctor` command."""

import textwrap

import click

from ibgamer.api.health import diagnose
from ibgamer.cli.output import Output, json_option


@click.command("doctor")
@json_option
def command(out: Output) -> int:
    """Troubleshoot the setup: check the browser, the coder and the library, and say how to fix each.

    Nothing is installed, and no model is called. The exit status is 1 if something needs fixing.
    """
    found = []
    for diagnosis in diagnose():
        found.append(diagnosis)
        label = f"{'ok' if diagnosis.ok else 'MEND':<6}{diagnosis.part:<9}"
        out.say(label + textwrap.indent(diagnosis.text, " " * len(label)).lstrip())
    healthy = all(each.ok for each in found)
    out.result({"ok": healthy, "checks": [vars(each) for each in found]})
    return 0 if healthy else 1
