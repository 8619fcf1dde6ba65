"""Prints how fast each game plays with Laya and with a trace, as a share of its speed with the rules alone."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import replace

import click

from ibgamer.errors import IbgamerError
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Job, Options, Plan, Pool, Trace, make_plan
from ibgamer.runtime.results import Timing

_ROW = "{:<16}{:>8}{:>14}{:>8}{:>14}"


def print_overheads(games: Sequence[str], episodes: int, options: Options) -> None:
    click.echo(f"Decisions a second as a share of the rules': medians of {episodes} seeds, played by turns.")
    click.echo(_ROW.format("game", "Laya", "Laya p99 µs", "trace", "with raws"))
    for name in games or game_files():
        try:
            with Pool(replace(options, workers=1)) as pool:
                click.echo(_ROW.format(name, *overhead_cells(pool, make_plan(find_game(name)), episodes)))
        except IbgamerError as error:
            click.echo(f"{name:<16}skipped: {str(error).splitlines()[0]}")


def overhead_cells(pool: Pool, plan: Plan, episodes: int) -> list[str]:
    ways = [
        (plan, Trace()),
        (plan.with_engine("laya"), Trace()),
        (plan, Trace(every=1)),
        (plan, Trace(every=1, raws=True)),
    ]
    pool.session(Job(plan, 0))
    rows = [[_timed(pool, Job(each, seed, trace)) for each, trace in ways] for seed in range(1, episodes + 1)]
    laya, *traces = (f"{statistics.median(row[way][0] / row[0][0] for row in rows):.0%}" for way in (1, 2, 3))
    return [laya, str(Timing.total(row[1][1] for row in rows).p99), *traces]


def _timed(pool: Pool, job: Job) -> tuple[float, Timing]:
    began = time.perf_counter()
    episode = pool.episode(job)
    return episode.decisions / (time.perf_counter() - began), episode.timing
