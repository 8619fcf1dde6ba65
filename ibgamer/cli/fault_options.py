"""The options that `fuzz` and `retest` share."""

from pathlib import Path

import click

from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.fuzzing.faults import LABELS


def _not_blank(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    if not all(text.strip() for text in texts):
        raise click.BadParameter("it is empty, which would ignore every fault.")
    return texts


patience_option = click.option(
    "--patience",
    "timeout",
    metavar="SECONDS",
    type=click.IntRange(1, 20),
    default=FREEZE_TIMEOUT_S,
    help="Freeze timeout: a page that computes for this long without a break has hung.",
)
ignore_option = click.option(
    "--ignore",
    "ignored",
    metavar="TEXT",
    multiple=True,
    callback=_not_blank,
    help=f"Leave out faults with this in their message, or of this kind: {', '.join(LABELS)}.",
)
junit_option = click.option(
    "--junit", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Write a JUnit XML report."
)
