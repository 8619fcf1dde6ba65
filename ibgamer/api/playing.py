"""`ibgamer.play`, `check` and `measure`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Unpack

from ibgamer import runtime
from ibgamer.api.choices import (
    GameName,
    Playing,
    checked,
    game_of,
    offline_if,
    plan_of,
    pool_of,
    seeds_of,
    usual_engine,
)
from ibgamer.engines.function import Function
from ibgamer.runtime import Checked, Episode, Job, Plan, Played, Pool, Trace
from ibgamer.runtime.measuring import rival_of
from ibgamer.runtime.recorder import recording_paths, write_recording
from ibgamer.runtime.recording import make_recording

MEASURED_EPISODES = 100


class Measured(runtime.Measured):
    """`mean` with its interval `ci95`, beside `random_mean`. The episodes are in `played`, `random` and `rival`."""

    @property
    def mean(self) -> float:
        return self.played.mean

    @property
    def random_mean(self) -> float:
        return self.random.mean


def play(
    game: GameName,
    engine: str | Function = "rules",
    *,
    realtime: bool = False,
    record: str | os.PathLike[str] | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    **choices: Unpack[Playing],
) -> Played:
    """Play `game`: a library id, or the path of a game.yaml or its folder.

    `engine` is "rules", "random", another engine's name, or your function from an Observation to an action's name.
    `choices` are the options of `ibgamer play`: seed, seeds, episodes, version, seconds, tick, lag, loop, workers,
    offline, mirror, refresh and headed.
    """
    with _ready(game, engine, choices, 1) as (pool, plan, seeds):
        paths = recording_paths(Path(record).expanduser(), seeds) if record else {}
        trace = Trace(every=1 if paths else 0)
        if realtime or pool.options.headed:
            played = runtime.watch(pool, plan, seeds, lambda _: None, on_episode, trace=trace, realtime=realtime)
        else:
            played = runtime.play(pool, plan, seeds, on_episode, trace=trace)
        for episode in played.episodes if paths else ():
            recording = make_recording(Job(plan, episode.seed), [step.decision for step in episode.steps], episode)
            write_recording(pool, recording, paths[episode.seed], plan.game)
        return played


def check(game: GameName, engine: str | Function | None = None, **choices: Unpack[Playing]) -> Checked:
    """Play each seed twice in fresh pages, and compare every frame. A game with no policy is played at random.

    The arguments are those of `play`.
    """
    with _ready(game, engine, choices, 1) as (pool, plan, seeds):
        return runtime.check(pool, plan, seeds)


def measure(
    game: GameName,
    engine: str | Function = "rules",
    *,
    against: int | str | Function | None = None,
    cluster: str | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    **choices: Unpack[Playing],
) -> Measured:
    """The mean score with its 95% interval, beside random play on the same seeds: by default, 100 of them.

    `against` is a version's number or an engine, to compare with seed for seed. `cluster` is the address of
    a Ray cluster to play on. The rest is as for `play`.
    """
    with _ready(game, engine, choices, MEASURED_EPISODES, against, cluster) as (pool, plan, seeds):
        if callable(against):
            rival: Plan | None = plan_of(plan.game, against, checked(choices, Playing))
        else:
            rival = None if against is None else rival_of(plan, str(against))
        return Measured(**vars(runtime.measure(pool, plan, seeds, rival, on_episode)))


@contextmanager
def _ready(
    name: GameName,
    engine: str | Function | None,
    given: Playing,
    episodes: int,
    rival: object = None,
    cluster: str | None = None,
) -> Iterator[tuple[Pool, Plan, list[int]]]:
    choices, game = checked(given, Playing), game_of(name)
    with offline_if(choices), pool_of(choices, rival if callable(rival) else engine, cluster) as pool:
        plan = plan_of(game, usual_engine(game, choices.get("version")) if engine is None else engine, choices)
        yield pool, plan, seeds_of(choices, episodes)
