from dataclasses import replace
from pathlib import Path

import click

from bench.judge.running import corpus_cases, print_judged, shipped_cases
from bench.learning import Trial, print_corpus, print_shipped
from bench.overheads import print_overheads
from bench.planted_bugs import print_planted
from bench.replays import print_replays
from bench.scores import print_scores
from bench.speed import print_speeds
from bench.starts import print_starts
from ibgamer.browser.chromium import EPISODES_PER_TAB
from ibgamer.cli.options import browser_options
from ibgamer.errors import IbgamerError
from ibgamer.runtime import Options


@click.command()
@click.argument("games", nargs=-1)
@click.option("--scores", is_flag=True, help="Give scores in place of speeds: rules, lag, Laya and random play.")
@click.option("--replays", is_flag=True, help="Compare episodes in a new browser and in a worn one.")
@click.option("--last", type=click.IntRange(2), default=EPISODES_PER_TAB, help="How worn: its episodes in all.")
@click.option("--overheads", is_flag=True, help="Give the speed of Laya and of tracing, beside the rules'.")
@click.option(
    "--starts",
    "against",
    metavar="CHECKOUT",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Time the start of an episode, beside this checkout of another commit.",
)
@click.option(
    "--corpus",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Judge `add`, or with --learn the learner, on the labelled games at DIR/games/NAME/index.html.",
)
@click.option("--shipped", is_flag=True, help="Judge `add` on the shipped games, from their bare addresses.")
@click.option(
    "--results",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep each judged or learnt game's result there, and skip those that it has.",
)
@click.option("--references", is_flag=True, help="Judge the labels' own definitions in place of those of `add`.")
@click.option("--learn", is_flag=True, help="Learn the shipped games from nothing, or those of --corpus.")
@click.option("--minutes", type=click.FloatRange(0.01), default=10.0, show_default=True, help="Its time for each game.")
@click.option(
    "--ppo", is_flag=True, help="With --learn, give PPO five games' learnt features. Needs stable-baselines3."
)
@click.option("--planted", is_flag=True, help="Count the planted bugs that `fuzz` finds, beside random play.")
@click.option("--budget", type=click.FloatRange(1), default=60.0, help="Its seconds a run, without --episodes.")
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True, help="Its runs of each search.")
@click.option(
    "--episodes",
    type=click.IntRange(2),
    help="[default: 16 for speeds, 100 for scores, 10 for replays, 4 for overheads]",
)
@click.option("--baseline-seconds", type=click.FloatRange(0.1), default=8.0, show_default=True, help="Its sample.")
@click.option("--no-host", is_flag=True, help="Skip the host loop, which takes most of the time.")
@browser_options
def main(
    games: tuple[str, ...],
    scores: bool,
    replays: bool,
    last: int,
    overheads: bool,
    against: Path | None,
    corpus: Path | None,
    shipped: bool,
    results: Path | None,
    references: bool,
    learn: bool,
    minutes: float,
    ppo: bool,
    planted: bool,
    budget: float,
    runs: int,
    episodes: int | None,
    baseline_seconds: float,
    no_host: bool,
    options: Options,
) -> None:
    """Measure GAMES, or every game in the library and then the world. --replays also takes bare .html pages."""
    if learn and references:
        raise click.UsageError("--references is for judging `add`. Leave it out, or leave out --learn.")
    if learn and episodes:
        raise click.UsageError("--learn measures on the seeds of `ibgamer library show`. Leave out --episodes.")
    if ppo and (corpus or not learn):
        raise click.UsageError("--ppo goes with --learn, on the shipped games.")
    if (corpus and shipped) or ((results or references) and not (corpus or shipped or learn)):
        raise click.UsageError("Give either --corpus or --shipped. --results and --references go with one of them.")
    if learn and corpus:
        print_corpus(corpus, games, Trial(minutes, replace(options, offline=True), results))
    elif learn:
        print_shipped(games, Trial(minutes, options, results, ppo))
    elif corpus:
        print_judged(corpus_cases(corpus, games), results, references, replace(options, offline=True))
    elif shipped:
        print_judged(shipped_cases(games), results, references, options)
    elif planted:
        print_planted(budget, episodes, runs, options)
    elif scores:
        print_scores(games, episodes or 100, options)
    elif replays:
        print_replays(games, episodes or 10, last, options)
    elif overheads:
        print_overheads(games, episodes or 4, options)
    elif against:
        print_starts(games, episodes or 16, against, options)
    else:
        print_speeds(games, episodes or 16, baseline_seconds, no_host, options)


try:
    main(prog_name="scripts/bench")
except IbgamerError as error:
    raise SystemExit(str(error)) from None
