"""The `ibgamer fuzz` command."""

import shlex
from pathlib import Path

import click

from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.cli.options import browser_options, game_argument, lag_option, seconds_option, seed_options, url_option
from ibgamer.cli.output import Output, json_option
from ibgamer.fuzzing.search import SHRINK_SECONDS, Finding, fuzz
from ibgamer.library.game import Game
from ibgamer.runtime import Lag, Options, Pool, make_plan

_LABELS = {"error": "Page error", "freeze": "Freeze", "stall": "Stall"}


@click.command("fuzz", context_settings={"show_default": True})
@game_argument
@seed_options(default_episodes=30)
@seconds_option
@lag_option
@url_option
@click.option(
    "--out",
    "folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default="ibgamer-failures",
    help="Where the replays and screenshots go.",
)
@click.option(
    "--patience",
    "timeout",
    metavar="SECONDS",
    type=click.IntRange(1, 20),
    default=FREEZE_TIMEOUT_S,
    help="Freeze timeout: a page that computes for this long without a break has hung.",
)
@click.option(
    "--shrink",
    metavar="SECONDS",
    type=click.IntRange(0),
    default=SHRINK_SECONDS,
    help="Time limit for shrinking (minimising) each finding's inputs.",
)
@browser_options
@json_option
def command(
    game: Game,
    seeds: list[int],
    seconds: float | None,
    lag: Lag,
    url: str | None,
    folder: Path,
    timeout: int,
    shrink: int,
    options: Options,
    out: Output,
) -> int:
    """Fuzz test GAME with random inputs, and shrink each JavaScript error, crash and freeze to a short replay.

    The exit status is 1 if anything is found.
    """
    plan = make_plan(game.at(url), "random", seconds=seconds, lag=lag)
    with Pool(options) as pool, out.bar(f"Fuzzing {game.id}", len(set(seeds)) + 1) as bar:

        def on_progress(label: str) -> None:
            bar.update(label)
            bar.advance()

        fuzzed = fuzz(
            pool, plan, seeds, folder, freeze_timeout_s=timeout, shrink_seconds=shrink, on_progress=on_progress
        )
    for finding in fuzzed.findings:
        _show(out, finding)
    for message in fuzzed.unshrunk:
        out.say(f"Also seen, and not shrunk: {message}")
    count = len(fuzzed.findings) + len(fuzzed.unshrunk)
    found = _count(count, "fault") if count else "no page error and no freeze"
    out.say(f"{game.id}: {found} in {_count(fuzzed.episodes, 'episode')}.")
    out.result(fuzzed.to_json())
    return 1 if count else 0


def _show(out: Output, finding: Finding) -> None:
    out.say(f"{_LABELS[finding.kind]}: {finding.message}")
    out.say(
        f"  Seen on {_count(finding.seeds, 'seed')}. Seed {finding.seed} took {_count(finding.found_after, 'tick')}, "
        f"shrunk to {finding.decisions:,} with input on {finding.inputs:,}."
    )
    if not finding.repeats:
        out.say("  It did not happen again on the same inputs. `ibgamer check` tells whether the game repeats itself.")
    out.say(f"  ibgamer replay {shlex.quote(str(finding.replay))}")


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
