"""ibgamer laya"""

import time
from typing import TYPE_CHECKING

import click

from ibgamer.cli.options import browser_options, cluster_option, game_argument, seconds_option
from ibgamer.cli.output import Output, json_option, number
from ibgamer.cluster import open_pool
from ibgamer.library.game import Game
from ibgamer.library.registry import game_files
from ibgamer.runtime import Lag, Options, make_plan

# The trainer's modules are imported where they are used: scikit-learn would make --help take seconds.
if TYPE_CHECKING:
    from ibgamer.distilling.episodes import StudentScores


@click.group("laya")
def command() -> None:
    """Laya is a small local model that learns a version's rules. Play it with --engine laya."""


@command.command("distill")
@game_argument
@click.option("--version", type=int, help="The version to learn.  [default: the active one]")
@click.option("--minutes", type=float, help="Time limit: no round begins that would end later.  [default: 3]")
@click.option("--lag", metavar="MS", help="Input latency to train on besides 0 and 45, such as 120 or 80-150.")
@seconds_option
@cluster_option
@browser_options
@json_option
def distill_command(
    game: Game,
    version: int | None,
    minutes: float | None,
    lag: str | None,
    seconds: float | None,
    cluster: str | None,
    options: Options,
    out: Output,
) -> None:
    """Train models to imitate a version of GAME, and save the one that plays best."""
    plan = make_plan(game, "rules", version, seconds=seconds, lag=Lag.parse(lag or "0"))
    from ibgamer.distilling.distilling import GOOD_SHARE, MINUTES, distill

    def on_round(count: int, result: "StudentScores") -> None:
        out.note(f"Round {count}: {_against_rules(result)}")

    began = time.monotonic()
    with open_pool(options, cluster) as pool, out.bar("starting", (minutes or MINUTES) * 60) as bar:
        distilled = distill(pool, plan, minutes, lambda stage: bar.update(stage, time.monotonic() - began), on_round)
    share, size = distilled.share, len(distilled.engine.model.data)
    path = game.history.root / "models" / game.id / f"v{plan.version}.onnx"
    if distilled.is_new:
        out.say(f"Saved {path} ({size / 1000:,.1f} kB) after {distilled.wall_seconds:.0f} s.")
    else:
        out.say(f"No new model played better, so v{plan.version} keeps the one it has.")
    out.say(f"Laya scores {_against_rules(distilled.result)}")
    if share is not None:
        out.say(f"That is {share:.1%} of the way from random play ({number(distilled.random_mean)}) to the rules.")
    else:
        out.note("The rules do no better than random play on these seeds. Train them first.", "yellow")
    out.say("A decision takes {} µs (p99 {}).".format(*distilled.decision_us))
    if share is not None and share < GOOD_SHARE:
        out.note("It falls short on these seeds. Try more --minutes.", "yellow")
    chosen = "" if version is None else f" --version {version}"
    out.say(f"Check it on more seeds: ibgamer measure {game.reference}{chosen} --engine laya --against rules")
    model = str(path) if distilled.is_new else distilled.engine.model.name
    out.result({"game": game.id, "version": plan.version, "model": model, **distilled.to_json()})


@command.command("setup")
@json_option
def setup_command(out: Output) -> None:
    """Check that models can be trained and run here, and list the games that lack one."""
    from ibgamer.distilling.readiness import check_runtime, readiness

    runtime, games = check_runtime(), [readiness(game_id) for game_id in game_files()]
    out.say(f"ONNX Runtime {runtime} works: a test model was trained, exported and run.")
    ready, lacking = [each for each in games if not each.problem], [each for each in games if each.problem]
    out.say(f"Have a model: {', '.join(f'{each.game} v{each.version}' for each in ready) or 'none'}.")
    out.say("Lack a model:" if lacking else "No game lacks a model.")
    for each in lacking:
        lines = (each.problem or "").splitlines()
        out.say(f"  {each.game}: {' '.join(lines if each.version else lines[:1])}")
    names = {"ready": [each.game for each in ready], "missing": [each.game for each in lacking]}
    out.result({"runtime": runtime, **names, "games": [vars(each) for each in games]})


def _against_rules(result: "StudentScores") -> str:
    seeds = len(result.scores)
    return (
        f"{number(result.mean)} against {number(result.rules_mean)} for the rules, on {seeds} unseen seeds. "
        f"On {result.identical} it makes every move as they do."
    )
