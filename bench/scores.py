"""Prints each game's row of the table of scores, as Markdown.

The figures are those of `ibgamer measure`. Laya's come sooner here, since an episode in which it makes every move as
the rules do is not played twice.
"""

import statistics
from collections.abc import Sequence
from dataclasses import replace

import click

from ibgamer.distilling.episodes import ValidationSet
from ibgamer.errors import IbgamerError
from ibgamer.library.registry import find_game, game_files
from ibgamer.runtime import Lag, Options, Plan, Pool, make_plan, play
from ibgamer.runtime.measuring import interval95, seeds_are_alike
from ibgamer.training.evaluator import Evaluator

_LAG = Lag(45, 45)
_HEADS = ("game", "rules", "95% interval", "alive", "won", "random", "at lag 45", "Laya", "Laya at lag 45")


def print_scores(games: Sequence[str], episodes: int, options: Options) -> None:
    _print_row(_HEADS)
    _print_row(["---"] * len(_HEADS))
    for name in games or game_files():
        try:
            with Pool(options) as pool:
                _print_row(score_cells(pool, make_plan(find_game(name)), range(1, episodes + 1)))
        except IbgamerError as error:
            click.echo(f"{name} skipped: {str(error).splitlines()[0]}", err=True)


def score_cells(pool: Pool, plan: Plan, seeds: Sequence[int]) -> list[str]:
    laya = plan.with_engine("laya").engine
    plan = replace(plan, stagger=seeds_are_alike(play(pool, plan, seeds[:2]).episodes))
    prompt, late = (ValidationSet(Evaluator(pool, plan), seeds, [lag]) for lag in (Lag(), _LAG))
    mean, random_mean = statistics.fmean(prompt.scores), prompt.random_mean()
    late_mean = statistics.fmean(late.scores)
    endings = [episode.ended for episode in prompt.episodes]
    students = [each.evaluate(laya) for each in (prompt, late)]
    return [
        plan.game.id + " †" * plan.decides_in_extractor,
        _figure(mean),
        " to ".join(map(_figure, interval95(prompt.scores) or ())),
        str(len(endings) - endings.count("over")) if plan.game.definition.over else "",
        str(endings.count("won")) if plan.game.definition.won else "",
        _figure(random_mean),
        _with_share(late_mean, late_mean / mean if mean else None),
        *(_with_share(student.mean, student.share(random_mean)) for student in students),
    ]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 200 else f"{value:.1f}"


def _with_share(mean: float, share: float | None) -> str:
    return _figure(mean) if share is None else f"{_figure(mean)} ({share:.1%})"


def _print_row(cells: Sequence[str]) -> None:
    click.echo(f"| {' | '.join(cells)} |")
