"""The API's functions that play: `ibgamer.play`, `check` and `measure`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Unpack

from ibgamer import runtime
from ibgamer.api.choices import GameName, PlayKeywords, checked, game_of, offline_if, plan_of, pool_of, seeds_of
from ibgamer.engines.function import Function
from ibgamer.runtime import Checked, Episode, Measured, Plan, Played, Pool
from ibgamer.runtime.measuring import MEASURED_EPISODES, rival_of
from ibgamer.runtime.recorder import play_and_record


def play(
    game: GameName,
    engine: str | Function = "rules",
    *,
    realtime: bool = False,
    record: str | os.PathLike[str] | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    **choices: Unpack[PlayKeywords],
) -> Played:
    """Play `game`: a library id, or the path of a game.yaml or its folder.

    `engine` is "rules", "random", another engine's name, or your function from an Observation to an action's name.
    `choices` are the options of `ibgamer play`: seed, seeds, episodes, version, seconds, tick, lag, loop, workers,
    url, offline, mirror, refresh and headed.
    """
    with _prepared(game, engine, choices, 1) as (pool, plan, seeds):
        path = Path(record).expanduser() if record else None
        return play_and_record(pool, plan, seeds, path, on_episode, realtime=realtime)


def check(game: GameName, engine: str | Function | None = None, **choices: Unpack[PlayKeywords]) -> Checked:
    """Play each seed twice in fresh pages, and compare every frame. A game with no policy is played at random.

    The arguments are those of `play`.
    """
    with _prepared(game, engine, choices, 1) as (pool, plan, seeds):
        return runtime.check(pool, plan, seeds)


def measure(
    game: GameName,
    engine: str | Function = "rules",
    *,
    against: int | str | Function | None = None,
    cluster: str | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    **choices: Unpack[PlayKeywords],
) -> Measured:
    """The mean score with its 95% interval, beside random and blind play on the same seeds: by default, 100.

    `against` is a version's number or an engine, to compare with seed for seed. `cluster` is the address of
    a Ray cluster to play on. The rest is as for `play`.
    """
    with _prepared(game, engine, choices, MEASURED_EPISODES, against, cluster) as (pool, plan, seeds):
        if callable(against):
            rival: Plan | None = plan_of(plan.game, against, checked(choices, PlayKeywords))
        else:
            rival = None if against is None else rival_of(plan, str(against))
        return runtime.measure(pool, plan, seeds, rival, on_episode)


@contextmanager
def _prepared(
    name: GameName,
    engine: str | Function | None,
    given: PlayKeywords,
    episodes: int,
    rival: object = None,
    cluster: str | None = None,
) -> Iterator[tuple[Pool, Plan, list[int]]]:
    choices, game = checked(given, PlayKeywords), game_of(name)
    with offline_if(choices), pool_of(choices, rival if callable(rival) else engine, cluster) as pool:
        yield pool, plan_of(game, engine, choices), seeds_of(choices, episodes)
