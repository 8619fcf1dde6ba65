"""ibgamer submit"""

from dataclasses import asdict
from pathlib import Path

import click

from ibgamer.cli import INTERRUPTED
from ibgamer.cli.options import browser_options, game_argument, lag_option, seconds_option
from ibgamer.cli.output import Output, json_option
from ibgamer.library.game import Game
from ibgamer.library.history import read_policy
from ibgamer.runtime import Lag, Options, Pool, make_plan
from ibgamer.training.budget import check_minutes
from ibgamer.training.gate import Candidate, Verdict
from ibgamer.training.options import Start, parent_of
from ibgamer.training.submitting import TUNING_SECONDS, Submission


class _StartType(click.ParamType):  # type: ignore[type-arg]  # It is not generic in click 8.2.
    name = "integer or none"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Start:
        try:
            return "none" if str(value).strip().lower() == "none" else int(str(value))
        except ValueError:
            self.fail(f"{value!r:.40} is neither a version's number nor none.", param, ctx)


from_option = click.option(
    "--from",
    "start",
    type=_StartType(),
    metavar="N|none",
    help="Parent version, or none to start from no policy.  [default: the active one]",
)

context_option = click.option("--context", type=int, metavar="TOKENS", help="Shorten the brief to fit a small model.")


@click.command("submit")
@game_argument
@click.option("--extractor", type=Path, metavar="FILE", help="The extractor's JavaScript.  [default: the parent's]")
@click.option("--rules", type=Path, metavar="FILE", help="The rules' YAML.  [default: the parent's]")
@from_option
@click.option("--no-tune", is_flag=True, help="Leave the params as they are.")
@click.option("--minutes", type=float, default=TUNING_SECONDS / 60, show_default=True, help="Time limit for tuning.")
@click.option("--author", default="submit", help="Who wrote it, for the version's record.")
@click.option("--why", default="", help="What changed and why, for the version's record.")
@seconds_option
@lag_option
@browser_options
@json_option
def command(
    game: Game,
    extractor: Path | None,
    rules: Path | None,
    start: Start,
    no_tune: bool,
    minutes: float,
    author: str,
    why: str,
    seconds: float | None,
    lag: Lag,
    options: Options,
    out: Output,
) -> int:
    """Tune your own policy for GAME, and save it if it beats its parent. The exit status is 1 unless it is kept."""
    check_minutes(minutes)
    parent = parent_of(game, start)
    policy = read_policy(extractor, rules, parent.policy if parent else None, game.history)
    policy.check(game.actions, str(rules or extractor))
    plan = make_plan(game, "random", seconds=seconds, lag=lag)
    with out.bar("starting", None) as bar:
        submission = Submission(pool := Pool(options), plan, Candidate(policy, author, why), bar.update)
        try:
            with pool:
                verdict, stopped = submission.run(parent, 0 if no_tune else minutes * 60), False
        except KeyboardInterrupt:
            verdict, stopped = submission.stopped(), True
    show_verdict(out, verdict)
    out.result({"kept": verdict.kept} | asdict(verdict) | {"interrupted": stopped, "folder": str(submission.folder)})
    if stopped:
        out.note(f"Its scores, and the candidate as far as it was tuned, are in {submission.folder}")
        return INTERRUPTED
    return 0 if verdict.kept else 1


def show_verdict(out: Output, verdict: Verdict, label: str = "") -> None:
    kept = f"Kept as v{verdict.version}{', now active' if verdict.active else ''}."
    out.say(f"{label}{kept if verdict.kept else 'Not kept.'} {verdict.reason}")
    if verdict.stripped:
        out.note(f"  The guard stripped: {', '.join(verdict.stripped)}", "yellow")
    for flag in verdict.flags:
        out.note(f"  Leak audit: {flag}", "yellow")
