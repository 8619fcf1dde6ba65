"""Prints how long each game takes to start an episode, `start` steps included, beside another checkout."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from ibgamer.library.registry import game_files
from ibgamer.runtime import Options

_ROW = "{:<16}{:>10}{:>10}{:>8}{:>14}"
_WARM_UP = 2
_HERE = Path(__file__).resolve().parents[1]


def print_starts(games: Sequence[str], episodes: int, against: Path, options: Options) -> None:
    click.echo(f"Milliseconds to the first decision: medians of {episodes} seeds, with the two checkouts by turns.")
    click.echo(_ROW.format("game", "against", "here", "ratio", "same digest"))
    ratios = []
    for name in games or game_files():
        pairs = list(_timed_pairs(name, episodes + _WARM_UP, against, options))[_WARM_UP:]
        if not pairs:
            click.echo(f"{name:<16}skipped: it cannot be played")
            continue
        theirs, ours = (1000 * statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
        same = sum(one[1] == other[1] for one, other in pairs)
        ratios.append(theirs / ours)
        click.echo(_ROW.format(name, f"{theirs:.0f}", f"{ours:.0f}", f"{ratios[-1]:.2f}", f"{same} of {len(pairs)}"))
    if len(ratios) > 1:
        click.echo(f"Geometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


def _timed_pairs(name: str, episodes: int, against: Path, options: Options) -> Iterator[list[tuple[float, str]]]:
    mirrors = " ".join(f"{mirror.prefix}={mirror.folder}" for mirror in options.mirrors)
    settings = os.environ | {"IBGAMER_MIRROR": mirrors, "IBGAMER_OFFLINE": str(int(options.offline))}
    command, pipe = [sys.executable, "-P", str(_HERE / "bench/timer.py"), name], subprocess.PIPE
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=settings | {"PYTHONPATH": str(root)})
            )
            for root in (against.resolve(), _HERE)
        ]
        for seed in range(1, episodes + 1):
            answers = []
            for timer in timers:
                assert timer.stdin and timer.stdout
                print(json.dumps({"seed": seed, "decisions": 0}), file=timer.stdin, flush=True)
                if not (line := timer.stdout.readline()):
                    return
                answers.append(json.loads(line))
            yield answers
