"""Prints how many of a game's planted bugs `fuzz` finds within a budget, beside plainer random play."""

import math
import re
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.fuzzing.coverage import CoverageMap
from ibgamer.fuzzing.exploring import Explorer
from ibgamer.library.registry import find_game
from ibgamer.runtime import Episode, Job, Options, Plan, Pool, make_plan

FOLDER = Path(__file__).with_name("planted")
_SEEDS_A_RUN = 100_000


class Found(NamedTuple):
    """What one run of a search came to."""

    bugs: set[str]
    episodes: int
    decisions: int
    coverage: float


def planted_bugs() -> list[str]:
    return re.findall(r'bug\("(.*?)"\)', (FOLDER / "game.js").read_text("utf-8"))


def random_play(pool: Pool, plan: Plan, seeds: list[int], seconds: float) -> Found:
    """`play --engine random`, at its full speed. Its coverage is read afterwards, by playing the same seeds again."""
    episodes, deadline, workers = list[Episode](), time.monotonic() + seconds, pool.options.workers
    while len(episodes) < len(seeds) and (not episodes or time.monotonic() < deadline):
        episodes += pool.episodes(Job(plan, seed) for seed in seeds[len(episodes) : len(episodes) + workers])
    coverage = CoverageMap()
    for episode in episodes:
        session = pool.session(Job(replace(plan, freeze_timeout_s=math.inf), episode.seed, coverage=True))
        session.run()
        coverage.add(session.take_coverage())
    errors = [error for episode in episodes for error in episode.errors]
    return Found(_named(errors), len(episodes), sum(it.decisions for it in episodes), _share(pool, plan, coverage))


def fuzzing(steered: bool) -> Callable[[Pool, Plan, list[int], float], Found]:
    def search(pool: Pool, plan: Plan, seeds: list[int], seconds: float) -> Found:
        explorer = Explorer(pool, replace(plan, freeze_timeout_s=FREEZE_TIMEOUT_S), steered)
        explorer.run(seeds, seconds)
        messages = [cases[0].fault.message for cases in explorer.cases.values()]
        return Found(_named(messages), explorer.episodes, explorer.decisions, _share(pool, plan, explorer.coverage))

    return search


SEARCHES = {"random play": random_play, "fuzz, unsteered": fuzzing(False), "fuzz": fuzzing(True)}


def print_planted(seconds: float, episodes: int | None, runs: int, options: Options) -> None:
    """Each run of each search has `episodes`, if given, and else `seconds` of real time. No finding is shrunk."""
    plan, bugs = make_plan(find_game(FOLDER), "random"), planted_bugs()
    budget = f"{episodes} episodes" if episodes else f"{seconds:g} s"
    click.echo(f"{len(bugs)} planted bugs. Means of {runs} runs of {budget}, with {options.workers} workers.")
    click.echo(f"{'search':<16}{'bugs':>6}{'range':>8}{'coverage':>10}{'episodes':>10}{'decisions':>11}")
    results: dict[str, list[Found]] = {}
    for name, search in SEARCHES.items():
        with Pool(options) as pool:
            pool.episodes(Job(plan, 0) for _ in range(options.workers))  # Starting the browsers is not counted.
            firsts = range(1, runs * _SEEDS_A_RUN, _SEEDS_A_RUN)
            seeds = (list(range(first, first + (episodes or _SEEDS_A_RUN))) for first in firsts)
            found = results[name] = [search(pool, plan, each, math.inf if episodes else seconds) for each in seeds]
        counts = [len(run.bugs) for run in found]
        played, decided, covered = (statistics.fmean(column) for column in list(zip(*found, strict=True))[1:])
        spread = f"{min(counts)}-{max(counts)}"
        click.echo(
            f"{name:<16}{statistics.fmean(counts):>6.1f}{spread:>8}{covered:>10.1%}{played:>10,.0f}{decided:>11,.0f}"
        )
    click.echo(f"\n{'runs that found':<44}" + "".join(f"{name:>17}" for name in results))
    for bug in bugs:
        click.echo(f"{bug:<44}" + "".join(f"{sum(bug in it.bugs for it in found):>17}" for found in results.values()))


def _named(messages: list[str]) -> set[str]:
    return {message.partition("planted: ")[2] for message in messages if "planted: " in message}


def _share(pool: Pool, plan: Plan, coverage: CoverageMap) -> float:
    summary = coverage.summary(pool.site(plan.game).sources)
    return summary.share if summary else 0
