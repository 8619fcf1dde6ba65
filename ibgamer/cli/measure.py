"""The `ibgamer measure` command."""

import statistics
from collections import Counter

import click

from ibgamer.cli.options import browser_options, cluster_option, plan_options, seed_options
from ibgamer.cli.output import Output, json_option, number
from ibgamer.cli.play import report, who_played
from ibgamer.cluster import open_pool
from ibgamer.runtime import Options, Plan, measure
from ibgamer.runtime.blind_play import blind_play_cost
from ibgamer.runtime.measuring import MEASURED_EPISODES, Interval, interval95, rival_of


@click.command("measure")
@plan_options
@seed_options(default_episodes=MEASURED_EPISODES)
@click.option("--against", metavar="VERSION|ENGINE", help="Compare with this, paired on the same seeds.")
@cluster_option
@browser_options
@json_option
def command(
    plan: Plan, seeds: list[int], against: str | None, cluster: str | None, options: Options, out: Output
) -> None:
    """Evaluate GAME's policy: its mean score and 95% confidence interval, beside random and blind play."""
    rival = rival_of(plan, against) if against else None
    runs = {(each.engine_name, each.version) for each in (plan, plan.with_policy(None), rival or plan)}
    episodes = len(seeds) * (len(runs) + 1) + blind_play_cost(plan)
    with open_pool(options, cluster) as pool, out.bar(f"Measuring {plan.game.id}", episodes) as bar:
        measured = measure(pool, plan, seeds, rival, bar.advance)
    ended = Counter(episode.ended for episode in measured.played.episodes if not episode.left_for)
    out.say(f"{who_played(plan)}: mean {number(measured.mean)}{_interval(measured.ci95)} on {len(seeds)} seeds.")
    out.say(f"Alive at {plan.seconds:g} s: {ended['time']}. Won: {ended['won']}. Game over: {ended['over']}.")
    if left := [episode.left_for for episode in measured.played.episodes if episode.left_for]:
        out.say(f"The page left in {len(left)} episodes, the first time for {left[0]:.200}.")
    out.say(f"Random play: mean {number(measured.random_mean)}.")
    out.say(f"Blind play, which ignores the screen ({measured.blind_player}): mean {number(measured.blind_mean)}.")
    if rival and measured.rival:
        gains = measured.differences
        out.say(
            f"Against {who_played(rival)} (mean {number(measured.rival.mean)}): {statistics.fmean(gains):+.4g}"
            f"{_interval(interval95(gains))}, better on {sum(gain > 0 for gain in gains)} seeds "
            f"and worse on {sum(gain < 0 for gain in gains)}."
        )
    report(out, measured.played)
    out.result(measured.to_json() | {"decides_in_extractor": plan.decides_in_extractor})


def _interval(interval: Interval | None) -> str:
    return f" (95%: {number(interval[0])} to {number(interval[1])})" if interval else ""
