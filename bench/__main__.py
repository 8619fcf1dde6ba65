import click

from bench.replays import print_replays
from bench.scores import print_scores
from bench.speed import print_speeds
from ibgamer.cli.options import browser_options
from ibgamer.runtime import Options


@click.command()
@click.argument("games", nargs=-1)
@click.option("--scores", is_flag=True, help="Give scores in place of speeds: rules, lag, Laya and random play.")
@click.option("--replays", is_flag=True, help="Compare episodes in a new browser and in a worn one.")
@click.option("--episodes", type=click.IntRange(2), help="[default: 16 for speeds, 100 for scores, 10 for replays]")
@click.option("--baseline-seconds", type=click.FloatRange(0.1), default=8.0, show_default=True, help="Its sample.")
@click.option("--no-host", is_flag=True, help="Skip the host loop, which takes most of the time.")
@browser_options
def main(
    games: tuple[str, ...],
    scores: bool,
    replays: bool,
    episodes: int | None,
    baseline_seconds: float,
    no_host: bool,
    options: Options,
) -> None:
    """Measure GAMES, or every game in the library and then the world."""
    if scores:
        print_scores(games, episodes or 100, options)
    elif replays:
        print_replays(games, episodes or 10, options)
    else:
        print_speeds(games, episodes or 16, baseline_seconds, no_host, options)


main(prog_name="scripts/bench")
