"""The `ibgamer config` command."""

import click

from ibgamer import settings
from ibgamer.cli.output import Output, json_option
from ibgamer.errors import InputError, suggestion
from ibgamer.llm import SPECS

_CODERS = ("learn", "search", *SPECS)
_EFFORTS = ("", "none", "minimal", "low", "medium", "high", "xhigh", "max")


@click.command("config")
@click.option("--coder", help=f"{', '.join(_CODERS)}. Saving one forgets the last one's model and effort.")
@click.option("--model", help="The coder's model.")
@click.option(
    "--effort", type=click.Choice(_EFFORTS, case_sensitive=False), metavar="LEVEL", help="The model's reasoning effort."
)
@json_option
def command(out: Output, **given: str | None) -> None:
    """Show or save the coder, model and effort for `train`. An empty value unsets one. API keys are not saved."""
    changes = {name: value.strip() or None for name, value in given.items() if value is not None}
    if coder := changes.get("coder"):
        kind, _, program = coder.partition(":")
        if (f"{kind.lower()}:PROGRAM" if program.strip() else coder.lower()) not in _CODERS:
            raise InputError(f"Unknown coder {coder!r}. {suggestion(coder, _CODERS)}")
    if "coder" in changes and changes["coder"] != settings.saved().coder:
        changes = {"model": None, "effort": None} | changes
    saved = settings.save(**changes) if changes else settings.saved()
    in_force = {name: settings.get(f"IBGAMER_{name.upper()}") for name in given}
    for name, value in in_force.items():
        source = (
            "" if value == getattr(saved, name) else f" (from IBGAMER_{name.upper()}, which comes before what is saved)"
        )
        out.say(f"{name}: {value or ('search, or learn with no policy' if name == 'coder' else 'the default')}{source}")
    out.say(f"home: {settings.home()}")
    out.result(in_force | {"home": str(settings.home())})
