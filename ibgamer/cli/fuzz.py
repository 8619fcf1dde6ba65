"""The `ibgamer fuzz` command."""

import math
import shlex
from itertools import groupby
from pathlib import Path

import click

from ibgamer.cli.fault_options import ignore_option, junit_option, patience_option
from ibgamer.cli.options import browser_options, game_argument, lag_option, seconds_option, seed_options, url_option
from ibgamer.cli.output import Output, first_few, json_option
from ibgamer.fuzzing.inputs import IDLE, Inputs
from ibgamer.fuzzing.junit import JunitCase, junit_report
from ibgamer.fuzzing.search import SHRINK_SECONDS, Finding, Fuzzed, fuzz
from ibgamer.library.game import Game
from ibgamer.runtime import Lag, Options, Pool, make_plan
from ibgamer.runtime.seeds import MAX_EPISODES


@click.command("fuzz", context_settings={"show_default": True})
@game_argument
@seed_options(default_episodes=30)
@click.option(
    "--minutes",
    type=click.FloatRange(0, 24 * 60, min_open=True),
    help="Search for this long, or until --episodes or --seeds are used up.",
)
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
@patience_option
@click.option(
    "--shrink",
    metavar="SECONDS",
    type=click.IntRange(0),
    default=SHRINK_SECONDS,
    help="Time limit for shrinking (minimising) each finding's inputs.",
)
@ignore_option
@junit_option
@browser_options
@json_option
def command(
    game: Game,
    seeds: list[int],
    minutes: float | None,
    seconds: float | None,
    lag: Lag,
    url: str | None,
    folder: Path,
    timeout: int,
    shrink: int,
    ignored: tuple[str, ...],
    junit: Path | None,
    options: Options,
    out: Output,
) -> int:
    """Fuzz test GAME with random inputs, steered by coverage, and shrink each error or freeze to a short replay.

    The exit status is 1 if anything is found.
    """
    plan, given = make_plan(game.at(url), "random", seconds=seconds, lag=lag), click.get_current_context().params
    if is_open_ended := bool(minutes and given["episodes"] is None and given["seeds"] is None):
        seeds = [(seeds[0] + step) % 2**32 for step in range(MAX_EPISODES)]
    with junit_report(junit, "ibgamer fuzz") as report:
        with (
            Pool(options) as pool,
            out.bar(f"Fuzzing {game.id}", None if is_open_ended else len(set(seeds)) + 1) as bar,
        ):

            def on_progress(label: str) -> None:
                bar.update(label)
                bar.advance()

            fuzzed = fuzz(
                pool,
                plan,
                seeds,
                folder,
                minutes=minutes or math.inf,
                ignored=ignored,
                freeze_timeout_s=timeout,
                shrink_seconds=shrink,
                on_progress=on_progress,
            )
        for finding in fuzzed.findings:
            more = _describe(finding, ["--url", url] if url else [])
            out.say(f"{finding.fault}\n{more}")
            report.append(JunitCase(game.id, finding.replay.stem, [finding.fault], more))
        for fault in fuzzed.unshrunk:
            out.say(f"Also seen, and not shrunk. {fault}")
            report.append(JunitCase(game.id, fault.message, [fault]))
        faults = len(report)
        report += [] if faults else [JunitCase(game.id, "fuzz")]
        _summarise(out, fuzzed, faults)
        out.result(fuzzed.to_json())
    return 1 if faults else 0


def _describe(finding: Finding, flags: list[str]) -> str:
    lines = ["It needs no input."]
    if finding.inputs:
        lines = [
            f"Seen on {_count(finding.seeds, 'seed')}. Seed {finding.seed} took {_count(finding.found_after, 'tick')}, "
            f"shrunk to {len(finding.inputs):,}: {_describe_inputs(finding.inputs)}."
        ]
    if not finding.repeats:
        lines.append(
            "It did not happen again on the same inputs. `ibgamer check` tells whether the game repeats itself."
        )
    lines.append(shlex.join(["ibgamer", "retest", str(finding.replay), *flags]))
    return "\n".join(f"  {line}" for line in lines)


def _describe_inputs(inputs: Inputs) -> str:
    runs = []
    for each, repeats in groupby(inputs):
        name, ticks = "idle" if each == IDLE else "+".join(each.parts), len(list(repeats))
        runs.append(name + (" at ({:g}, {:g})".format(*each.at) if each.at else "") + (f" x{ticks}" * (ticks > 1)))
    return first_few(runs, 6)


def _summarise(out: Output, fuzzed: Fuzzed, faults: int) -> None:
    if coverage := fuzzed.coverage:
        missed = (
            f" Never called: {first_few([str(it) for it in coverage.not_called], 3)}." if coverage.not_called else ""
        )
        out.say(f"Coverage: {math.floor(coverage.share * 100)}% of the game's JavaScript ran.{missed}")
    found = _count(faults, "fault") if faults else "no page error and no freeze"
    out.say(f"{fuzzed.game}: {found} in {_count(fuzzed.episodes, 'episode')}, {_count(fuzzed.decisions, 'tick')}.")


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
