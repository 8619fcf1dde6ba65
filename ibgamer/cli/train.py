"""ibgamer train"""

import time
from functools import partial
from typing import Any

import click

from ibgamer.briefing import gather
from ibgamer.cli import INTERRUPTED
from ibgamer.cli.laya import train_laya
from ibgamer.cli.options import browser_options, cluster_option, game_argument, seconds_option
from ibgamer.cli.output import Output, json_option, number
from ibgamer.cli.submit import from_option, show_verdict
from ibgamer.cluster import open_pool
from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.llm import SPECS, Client
from ibgamer.runtime import Lag, Options, Plan, Pool, make_plan
from ibgamer.training.gate import PRACTICE
from ibgamer.training.runs import Round, Run, Training, open_run
from ibgamer.training.training import Progress, Trained, carry_on, choose_coder, client_for, settle

_LIMITS = {"minutes", "iterations", "max_tokens"}


@click.command("train")
@game_argument
@click.option("--coder", help=f"Who writes candidates: search, {', '.join(SPECS)}.  [default: search]")
@click.option("--model", help="The coder's model.")
@click.option("--effort", metavar="LEVEL", help="How hard it thinks: low, medium, high and so on.")
@click.option("--base-url", metavar="URL", help="Another server for the coder.")
@from_option
@click.option("--minutes", type=float, help="Stop by then.  [default: 3 for search]")
@click.option("--iterations", type=int, help="Stop after this many candidates.  [default: 5 for an LLM]")
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="Spend no more.  [default: 500000]")
@click.option("--note", help="Tell the coder something, such as a style of play.")
@click.option("--lag", metavar="MS", help="Train for inputs that land this late: 45, or 45-60 for a range.")
@seconds_option
@click.option(
    "--engine",
    type=click.Choice(["rules", "laya"], case_sensitive=False),
    default="rules",
    help="With laya, mend whichever loses: the rules or their student.",
)
@click.option("--resume", is_flag=True, help="Go on with the game's last run. Its limits may be raised.")
@click.option("--check-only", is_flag=True, help="Say what loses, and change nothing.")
@cluster_option
@browser_options
@json_option
def command(
    game: Game,
    engine: str,
    resume: bool,
    check_only: bool,
    cluster: str | None,
    options: Options,
    out: Output,
    **flags: Any,
) -> int:
    """Improve GAME's policy. A candidate is kept only if it beats its parent on fresh seeds."""
    plan = make_plan(game, "random", seconds=flags["seconds"], lag=Lag.parse(flags["lag"] or "0"))
    if engine == "laya" and (resume or check_only):
        raise InputError("--resume and --check-only are for the rules. Leave out --engine laya.")
    with open_pool(options, cluster) as pool:
        if check_only:
            return _check_only(out, pool, plan.with_engine("rules", flags["start"]))
        if engine == "laya":
            half = {"minutes": flags["minutes"] and flags["minutes"] / 2}  # The rest is for the student.
            train_rules = partial(_train_rules, out, pool, game, False, flags | half)
            return train_laya(
                out, pool, game, train_rules, flags["minutes"], plan.lag, flags["start"], flags["seconds"]
            )
        trained = _train_rules(out, pool, game, resume, flags)
    out.result(trained.to_json())
    return INTERRUPTED if trained.interrupted else 0


def _check_only(out: Output, pool: Pool, plan: Plan) -> int:
    with out.bar("starting", None) as bar:
        evidence = gather(pool, plan, PRACTICE, bar.update)
    out.say(evidence.summary())
    mean, active = evidence.played.mean, plan.game.history.active()
    out.result({"kept": [], "before": mean, "after": mean, "active": active, "summary": evidence.summary()})
    return 0


def _train_rules(out: Output, pool: Pool, game: Game, resume: bool, flags: dict[str, Any]) -> Trained:
    given = {name: value for name, value in flags.items() if value is not None}
    training = client = None
    if not resume:
        chosen = given | choose_coder(flags["coder"], flags["model"], flags["effort"])
        training = settle(game, Training().model_copy(update=chosen))
        client = client_for(training)
    with open_run(game, training) as run:
        if resume:
            _raise_limits(game, run, given)
            client = client_for(run.training)
        _announce(out, game, run, client)
        trained = _with_progress(out, pool, game, run, client)
    _conclude(out, game, trained, client)
    return trained


def _raise_limits(game: Game, run: Run, given: dict[str, Any]) -> None:
    for name, value in given.items():
        if name not in _LIMITS and value != getattr(run.training, name):
            flag = "--from" if name == "start" else f"--{name.replace('_', '-')}"
            raise InputError(f"The last run had another {flag}. Leave it out, or leave out --resume.")
    settle(game, run.training.model_copy(update=given))
    run.change(**given)


def _announce(out: Output, game: Game, run: Run, client: Client | None) -> None:
    training = run.training
    start = f"v{training.start}" if training.start else "no policy"
    limits = [f"{training.minutes:g} minutes"] if training.minutes else []
    if client:
        limits += [f"{training.iterations} candidates with one repair each", f"{training.max_tokens:,} tokens"]
    out.note(
        f"Training {game.id} from {start} with {client.name if client else 'search'}: at most {', '.join(limits)}."
    )
    if run.rounds or run.tokens:
        out.note(f"Resuming after {len(run.rounds)} candidates and {run.tokens:,} tokens.")
    if not client:
        unused = " It cannot read --note." if training.note else ""
        out.note(
            f"search only tunes numbers.{unused} For new rules, add --coder anthropic, openai, claude or codex.", "dim"
        )


def _with_progress(out: Output, pool: Pool, game: Game, run: Run, client: Client | None) -> Trained:
    began, minutes = time.monotonic(), run.training.minutes

    def tokens(count: int) -> str:
        return f", {count:,} tokens" if client else ""

    with out.bar("starting", minutes * 60 if minutes else run.training.iterations) as bar:

        def on_progress(progress: Progress) -> None:
            done = time.monotonic() - began if minutes else sum(not each.repair for each in run.rounds)
            bar.update(f"{progress.stage}{tokens(progress.tokens)}", done)

        def on_round(played: Round) -> None:
            label = f"Candidate {played.number}{' (a repair)' if played.repair else ''}{tokens(run.tokens)}: "
            show_verdict(out, played.verdict, label)
            if client and played.why:
                out.note(f"  {played.why}", "dim")

        return carry_on(pool, game, run, client, on_progress, on_round)


def _conclude(out: Output, game: Game, trained: Trained, client: Client | None) -> None:
    for remark in trained.remarks:
        out.note(remark, "yellow")
    kept = ", ".join(f"v{version}" for version in trained.kept) or "nothing"
    out.say(f"{trained.ended} Kept {kept}." + (f" v{trained.active} is active." if trained.active else ""))
    if trained.kept and trained.before is not None and trained.after is not None:
        out.say(
            f"Mean on {trained.seeds} unseen seeds: {number(trained.before)} before, {number(trained.after)} after."
        )
    if trained.interrupted:
        out.say(f"Go on with: ibgamer train {game.reference} --resume")
    elif not trained.kept:
        more = "a --note, a stronger --model or more --iterations" if client else "more --minutes, or --coder anthropic"
        out.say(f"Next, try {more}. `ibgamer train {game.reference} --check-only` says what loses.")
    out.say(f"Report: {trained.report}")
