"""Prints whether each game's episodes are the same in a new browser as in one that has played many."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from ibgamer.browser.chromium import EPISODES_PER_TAB
from ibgamer.errors import IbgamerError
from ibgamer.library.game import Definition, Game
from ibgamer.library.history import History
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Job, Options, Plan, Pool, make_plan

_FILLER_SECONDS = 0.5
_BARE_SECONDS = 5


def print_replays(games: Sequence[str], episodes: int, last: int, options: Options) -> None:
    options = replace(options, workers=1)
    click.echo(f"Seeds that play the same as a worker's first episode, and as its last up to number {last}.")
    for name in games or game_files():
        try:
            same = count_same(_plan(name), episodes, options, last)
        except IbgamerError as error:
            click.echo(f"{name:<15} skipped: {str(error).splitlines()[0]}")
        else:
            click.echo(f"{name:<15} {same} of {episodes}")


def _plan(name: str) -> Plan:
    """A bare page is played at random, with the inputs that most games take."""
    if not name.endswith(".html"):
        return make_plan(find_game(name))
    keys = {key: {"hold": key} for key in ("Space", "Enter", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")}
    actions = {"wait": {}, "click": {"click": (0.5, 0.5), "aim": True}, **keys}
    entries = {"name": name, "url": Path(name).name, "perception": "canvas2d", "actions": actions, "score": "0"}
    file = Path(name).resolve().with_name("game.yaml")
    game = Game("page", name, file, Definition.model_validate(entries), History("page", file.parent, file.parent))
    return make_plan(game, "random", seconds=_BARE_SECONDS, tick=100)


def count_same(plan: Plan, episodes: int, options: Options, last: int = EPISODES_PER_TAB) -> int:
    jobs = [Job(plan, seed) for seed in range(1, episodes + 1)]
    fillers = [Job(replace(plan, seconds=_FILLER_SECONDS), seed) for seed in range(episodes + 1, last + 1)]
    early = [_digests([job], options)[0] for job in jobs]
    late = _digests(fillers + jobs, options)[len(fillers) :]
    return sum(one == other for one, other in zip(early, late, strict=True))


def _digests(jobs: Sequence[Job], options: Options) -> list[str]:
    with Pool(options) as pool:
        return [episode.digest for episode in pool.episodes(jobs)]
