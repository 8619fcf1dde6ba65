"""Prints each game's decisions a second beside Playwright's clock, with one worker and page loads counted."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

import click

from bench.baseline import measure_baseline
from bench.limit import game_share
from ibgamer.errors import IbgamerError
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Options, Plan, Played, Pool, make_plan, play
from ibgamer.world.benchmark import measure_speed

_PROFILED_EPISODES = 2
_ROW = "{:<16}{:>12}{:>12}{:>8}{:>12}{:>8}{:>10}{:>8}{:>10}"


def print_speeds(games: Sequence[str], episodes: int, baseline_seconds: float, no_host: bool, options: Options) -> None:
    options, ratios, limits = replace(options, workers=1), [], []
    click.echo(f"Decisions a second over {episodes} episodes, and the policy's time for one decision.")
    click.echo(
        _ROW.format("game", "Playwright", "page loop", "ratio", "host loop", "ratio", "p99 µs", "limit", "of limit")
    )
    for name in games or game_files():
        try:
            plan = make_plan(find_game(name))
            page = _played(plan, options, episodes)
            host = None if no_host else _played(replace(plan, loop="host"), options, episodes)
        except IbgamerError as error:
            click.echo(f"{name:<16}skipped: {str(error).splitlines()[0]}")
            continue
        baseline = measure_baseline(plan, options, baseline_seconds).rate(episodes, _decisions(page))
        ratios.append(_rate(page) / baseline)
        with Pool(options) as pool:
            share = game_share(pool, plan, range(1, min(episodes, _PROFILED_EPISODES) + 1))
        limits.append(ratios[-1] / share)
        cells = (*_cells(page, baseline), *_cells(host, baseline))
        click.echo(
            _ROW.format(plan.game.id, f"{baseline:,.0f}", *cells, page.timing.p99, f"{limits[-1]:.0f}", f"{share:.0%}")
        )
    if len(ratios) > 1:
        click.echo(f"Geometric mean of the page loop's ratios: {statistics.geometric_mean(ratios):.1f}")
        click.echo(f"With nothing but the games' own JavaScript: {statistics.geometric_mean(limits):.1f}")
    if not games:
        world = measure_speed()
        click.echo(f"World: {world.population} inhabitants, {world.turns_per_second:.0f} turns a second.")


def _played(plan: Plan, options: Options, episodes: int) -> Played:
    with Pool(options) as pool:
        return play(pool, plan, range(1, episodes + 1))


def _decisions(played: Played) -> int:
    return sum(episode.decisions for episode in played.episodes)


def _rate(played: Played) -> float:
    return _decisions(played) / played.wall_seconds


def _cells(played: Played | None, baseline: float) -> tuple[str, str]:
    return (f"{_rate(played):,.0f}", f"{_rate(played) / baseline:.1f}") if played else ("-", "-")
