"""Prints whether each game's episodes are the same in a new browser as in one that has played many."""

from collections.abc import Sequence
from dataclasses import replace

import click

from ibgamer.browser.chromium import EPISODES_PER_TAB
from ibgamer.errors import IbgamerError
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Job, Options, Plan, Pool, make_plan

_FILLER_SECONDS = 0.5


def print_replays(games: Sequence[str], episodes: int, options: Options) -> None:
    options = replace(options, workers=1)
    click.echo(
        f"Seeds that play the same as a worker's first episode, and as its last up to number {EPISODES_PER_TAB}."
    )
    for name in games or game_files():
        try:
            same = count_same(make_plan(find_game(name)), episodes, options)
        except IbgamerError as error:
            click.echo(f"{name:<16}skipped: {str(error).splitlines()[0]}")
        else:
            click.echo(f"{name:<16}{same} of {episodes}")


def count_same(plan: Plan, episodes: int, options: Options, last: int = EPISODES_PER_TAB) -> int:
    jobs = [Job(plan, seed) for seed in range(1, episodes + 1)]
    fillers = [Job(replace(plan, seconds=_FILLER_SECONDS), seed) for seed in range(episodes + 1, last + 1)]
    early = [_digests([job], options)[0] for job in jobs]
    late = _digests(fillers + jobs, options)[len(fillers) :]
    return sum(one == other for one, other in zip(early, late, strict=True))


def _digests(jobs: Sequence[Job], options: Options) -> list[str]:
    with Pool(options) as pool:
        return [episode.digest for episode in pool.episodes(jobs)]
