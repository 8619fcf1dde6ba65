"""The `ibgamer retest` command."""

from pathlib import Path

import click

from ibgamer.cli.fault_options import ignore_option, junit_option, patience_option
from ibgamer.cli.options import browser_options, url_option
from ibgamer.cli.output import Output, json_option
from ibgamer.fuzzing.junit import JunitCase, junit_report
from ibgamer.fuzzing.retesting import replay_files, retest
from ibgamer.library.registry import find_game
from ibgamer.runtime import Options, Pool
from ibgamer.runtime.recording import read_recording


@click.command("retest", context_settings={"show_default": True})
@click.argument("paths", metavar="FILE|DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--game", "name", metavar="GAME", help="Play the inputs on this game.  [default: the recorded one]")
@url_option
@patience_option
@ignore_option
@junit_option
@browser_options
@json_option
def command(
    paths: tuple[Path, ...],
    name: str | None,
    url: str | None,
    timeout: int,
    ignored: tuple[str, ...],
    junit: Path | None,
    options: Options,
    out: Output,
) -> int:
    """Run replays, such as those that `fuzz` leaves, as regression tests.

    One fails if its inputs still lead to a fault. The exit status is then 1.
    """
    with junit_report(junit, "ibgamer retest") as report:
        recordings = {file: read_recording(file) for file in replay_files(paths)}
        games = {file: (find_game(name) if name else it.find_game()).at(url) for file, it in recordings.items()}
        with Pool(options) as pool, out.bar("Retesting", len(games)) as bar:
            results = pool.map(
                lambda file: retest(pool, file, recordings[file], games[file], timeout, ignored), games, bar.advance
            )
        for result in results:
            out.say(f"{'FAILED' if result.faults else 'passed'} {result.replay}")
            for fault in result.faults:
                out.say(f"  {fault}")
            if result.cut_short and not result.faults:
                out.say("  The episode ended before the last input, so it may not have got as far as the bug.")
            report.append(JunitCase(result.game, result.replay.stem, result.faults))
        failed = sum(bool(result.faults) for result in results)
        out.say(f"{failed} failed, {len(results) - failed} passed.")
        out.result({"passed": not failed, "replays": [result.to_json() for result in results]})
    return 1 if failed else 0
