"""ibgamer train"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ibgamer.adding import KnownGame, find_known, find_or_add
from ibgamer.briefing import gather
from ibgamer.cli import INTERRUPTED
from ibgamer.cli.options import browser_options, cluster_option, game_or_page_argument, seconds_option
from ibgamer.cli.output import Output, ProgressBar, json_option, number
from ibgamer.cli.submit import context_option, from_option, show_verdict
from ibgamer.cluster import open_pool
from ibgamer.errors import InputError
from ibgamer.library.audits import MARK
from ibgamer.library.game import Game
from ibgamer.llm import SPECS
from ibgamer.runtime import Lag, Options, Plan, Pool
from ibgamer.training.coders import WITHOUT_LLM, uses_llm
from ibgamer.training.coders.coder import Coder
from ibgamer.training.evaluator import PRACTICE
from ibgamer.training.options import TrainingOptions
from ibgamer.training.runs import TrainingRun
from ibgamer.training.sweeping import Plateau
from ibgamer.training.training import Trained, TrainingProgress, train


@click.command("train")
@game_or_page_argument
@click.option(
    "--coder",
    help=f"Who writes candidates: {', '.join([*WITHOUT_LLM, *SPECS])}.  [default: search, or learn with no policy]",
)
@click.option("--model", help="The coder's language model.")
@click.option("--effort", metavar="LEVEL", help="Its reasoning effort: low, medium, high and so on.")
@click.option("--base-url", metavar="URL", help="The coder's API server, such as a local one.")
@from_option
@click.option("--minutes", type=float, help="Time limit, in wall time.  [default: 10 for learn, 3 for search]")
@click.option("--episodes", type=click.IntRange(1), metavar="N", help="A budget of episodes, in place of --minutes.")
@click.option("--seed", type=int, help="Random seed. With --episodes, search is reproducible.  [default: random]")
@click.option("--iterations", type=int, help="Stop after this many candidates.  [default: 5 for an LLM]")
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="Token limit.  [default: 500000]")
@context_option
@click.option("--note", help="Tell the coder something, such as a style of play.")
@click.option("--lag", metavar="MS", help="Input latency to train for: 45, or 45-60 for a range.")
@seconds_option
@click.option(
    "--engine",
    type=click.Choice(["rules", "laya"], case_sensitive=False),
    default="rules",
    help="With laya, improve whichever loses: the rules or their distilled model.",
)
@click.option("--resume", is_flag=True, help="Continue the game's last run. Its limits may be changed.")
@click.option("--check-only", is_flag=True, help="Say what loses, and change nothing.")
@cluster_option
@browser_options
@json_option
def command(
    target: str,
    engine: str,
    resume: bool,
    check_only: bool,
    cluster: str | None,
    options: Options,
    out: Output,
    **flags: Any,
) -> int:
    """Learn a first policy for a game, or improve the one that it has.

    An address, or a folder with no game.yaml, is added to the library first, unless it is there already.
    A candidate is kept only if it beats its parent, or else blind play, on fresh seeds.
    """
    training = TrainingOptions.of(**flags)
    training.check()
    if engine == "laya" and (resume or check_only):
        raise InputError("--resume and --check-only are for the rules. Leave out --engine laya.")
    if check_only and training.start == "none":
        raise InputError("--check-only says what a version loses. Leave out --from none.")
    known = _known_game(out, target, options, may_add=not (resume or check_only))
    plan = training.plan(known.game)
    # `add` has just downloaded it, and its guesses are for that snapshot.
    with open_pool(replace(options, refresh=options.refresh and not known.is_new), cluster) as pool:
        if check_only:
            return _check_only(out, pool, plan.with_engine("rules", training.parent))
        with out.bar("starting", None if engine == "laya" else 1) as bar:
            if engine == "laya":
                return _train_laya(out, bar, pool, known, training)
            trained = _train_rules(out, bar, pool, known, training, resume)
    out.result(trained.to_json())
    return INTERRUPTED if trained.interrupted else 0


def _known_game(out: Output, target: str, options: Options, may_add: bool) -> KnownGame:
    if known := find_known(target):
        if known.page:
            out.note(f"This page is the game {known.game.id}, as defined in {known.game.file}")
    elif may_add:
        out.note("Adding the page first. That does not count against --minutes.")
        with out.bar("Starting the browser", None) as bar:
            known = find_or_add(target, options, bar.update)
        out.note(f"Added it as {known.game.id}, in {known.game.file}")
    else:
        raise InputError(f"{target:.200} has not been added or trained yet. Leave out --resume and --check-only.")
    known.require_score()
    if unsettled := known.unsettled():
        out.note(f"{unsettled}\nGoing on with its guesses.", "yellow")
    return known


def _check_only(out: Output, pool: Pool, plan: Plan) -> int:
    with out.bar("starting", None) as bar:
        evidence = gather(pool, plan, PRACTICE, bar.update, whole=True)
    out.say(evidence.summary())
    mean, active = evidence.played.mean, plan.game.history.active()
    means = {"before": mean, "after": mean}
    out.result({"game": plan.game.id, "kept": [], **means, "active": active, "summary": evidence.summary()})
    return 0


def _train_rules(
    out: Output, bar: ProgressBar, pool: Pool, known: KnownGame, options: TrainingOptions, resume: bool
) -> Trained:
    def on_progress(progress: TrainingProgress) -> None:
        bar.update(progress.stage + _tokens(progress.tokens), progress.done)

    trained = train(
        pool,
        known.game,
        options,
        resume=resume,
        on_start=partial(_show_start, out),
        on_progress=on_progress,
        on_round=partial(_show_round, out),
        on_discovery=partial(_show_facts, out),
    )
    _show_end(out, known, trained)
    return trained


def _train_laya(out: Output, bar: ProgressBar, pool: Pool, known: KnownGame, options: TrainingOptions) -> int:
    from ibgamer.distilling.improving import improve  # scikit-learn is slow to import.

    game, train_rules = known.game, partial(_train_rules, out, bar, pool, known, resume=False)
    improved = improve(pool, game, options, train_rules, bar.update, out.note)
    trained, interrupted = improved.rules, improved.rules and improved.rules.interrupted
    out.say(improved.ended + (f" v{improved.active} is active." if improved.active else ""))
    if improved.kept and improved.before is not None and improved.after is not None:
        means = f"{number(improved.before)} before, {number(improved.after)} after"
        out.say(f"Laya's mean on {improved.seeds} unseen seeds: {means}.")
    elif trained and trained.kept:
        out.say(f"The new rules are saved. Next: ibgamer laya distill {game.reference} --version {trained.kept[-1]}")
    elif not interrupted:
        out.say(f"Next, try more --minutes{', or an LLM as --coder' if trained else ''}.")
    out.result({"game": game.id} | improved.to_json())
    return INTERRUPTED if interrupted else 0


def _tokens(count: int) -> str:
    return f", {count:,} tokens" if count else ""


def _show_start(out: Output, run: TrainingRun, coder: Coder) -> None:
    options, start = run.options, f"v{run.first.number}" if run.first else "no policy"
    limits = [f"{options.minutes:g} minutes"] if options.minutes else []
    limits += [f"{options.episodes:,} episodes (random seed {options.seed})"] if options.episodes else []
    if uses_llm(options):
        limits += [f"{options.iterations} candidates with one repair each", f"{options.max_tokens:,} tokens"]
    out.note(f"Training {run.game.id} from {start} with {coder.name}: at most {', '.join(limits)}.")
    if run.rounds or run.tokens.spent.total:
        out.note(f"Resuming after {len(run.rounds)} candidates and {run.tokens.spent.total:,} tokens.")
    if options.learns and options.note:
        out.note("learn cannot read --note, which is for an LLM.", "dim")
    if coder.name == "search":
        unused = " It cannot read --note." if options.note else ""
        hint = "For new rules, add --coder anthropic, openai, claude or codex."
        out.note(f"search only tunes numbers.{unused} {hint}", "dim")


def _show_facts(out: Output, _: TrainingRun, facts: Sequence[str]) -> None:
    for fact in facts:
        out.note(f"  {fact}")


def _show_round(out: Output, run: TrainingRun) -> None:
    played = run.rounds[-1]
    label = f"Candidate {played.number}{' (a repair)' if played.repair else ''}{_tokens(run.tokens.spent.total)}: "
    show_verdict(out, played.verdict, label)
    if uses_llm(run.options) and played.why:
        out.note(f"  {played.why}", "dim")


def _show_end(out: Output, known: KnownGame, trained: Trained) -> None:
    game = known.game
    for remark in trained.remarks:
        out.note(remark, "yellow")
    kept = ", ".join(f"v{version}" for version in trained.kept) or "nothing"
    out.say(f"{trained.ended} Kept {kept}." + (f" v{trained.active} is active." if trained.active else ""))
    if trained.kept and trained.before is not None and trained.after is not None:
        first, last = "before", "after"
        if trained.blind_player:
            first, last = f"for blind play ({trained.blind_player})", f"for v{trained.kept[-1]}"
        before, after = number(trained.before), number(trained.after)
        out.say(f"Mean on {trained.seeds} unseen seeds: {before} {first}, {after} {last}.")
    if trained.active and game.history.decides_in_extractor(game.history.version(trained.active)):
        out.say(f"v{trained.active} {MARK}. `ibgamer library show {game.reference}` says how.")
    if trained.interrupted:
        out.say(f"Go on with: ibgamer train {game.reference} --resume")
    elif trained.plateau:
        _show_what_to_try(out, game, trained.plateau, trained.options)
    elif trained.options.learns:
        _show_after_learning(out, known, trained)
    elif not trained.rounds and uses_llm(trained.options):
        limit = (
            "--max-tokens"
            if "--max-tokens" in trained.ended
            else "--episodes"
            if trained.options.episodes
            else "--minutes"
        )
        out.say(f"No candidate was written. Go on with more: ibgamer train {game.reference} --resume {limit} N")
    elif not trained.kept:
        with_llm = "a --note, a stronger --model or more --iterations"
        without = f"more {'--episodes' if trained.options.episodes else '--minutes'}, or --coder anthropic"
        more = with_llm if uses_llm(trained.options) else without
        out.say(f"Next, try {more}. `ibgamer train {game.reference} --check-only` says what loses.")
    out.say(f"Report: {trained.report}")


def _show_after_learning(out: Output, known: KnownGame, trained: Trained) -> None:
    game, options = known.game.reference, trained.options
    train, llm = f"ibgamer train {game}", "(or openai, claude, codex)"
    more = f"--episodes {3 * options.episodes}" if options.episodes else f"--minutes {3 * (options.minutes or 1):g}"
    if trained.kept:
        version = trained.kept[-1]
        steps = {f"ibgamer play {game} --version {version} --watch": "see it play"}
        steps[f"{train} --resume {more}"] = "go on learning"
        steps[f"{train} --from {version} --coder anthropic"] = f"have an LLM improve it {llm}"
    else:
        steps = {f"ibgamer inspect {game}": "check the start, actions, score and end; `add` takes corrections"}
        steps[f"{train} --resume {more}"] = "learn for longer"
        steps[f"{train} --coder anthropic"] = f"have an LLM write the policy {llm}"
    _show_steps(out, "Next:" if trained.kept else "What to try:", steps)
    if unsettled := known.unsettled():
        out.say(unsettled)


def _show_what_to_try(out: Output, game: Game, plateau: Plateau, options: TrainingOptions) -> None:
    train = f"ibgamer train {game.reference}"
    steps = {f"{train} --check-only": "see what loses"} if plateau.lost else {}
    steps[f"{train} --coder anthropic"] = "have an LLM write new rules (or openai, claude, codex)"
    steps[f"ibgamer brief {game.reference}"] = "write them yourself"
    if not plateau.lost and not Lag.parse(options.lag):
        steps[f"{train} --lag 100"] = "make it hold up under input latency"
    steps[f"{train} --minutes 10"] = "search all the same, with the params moving together"
    _show_steps(out, f"It lost {plateau.lost or 'none'} of those {plateau.seeds} episodes. What to try:", steps)


def _show_steps(out: Output, heading: str, steps: dict[str, str]) -> None:
    out.say(heading)
    for words, purpose in steps.items():
        out.say(f"  {words:{max(map(len, steps))}}   {purpose}")
