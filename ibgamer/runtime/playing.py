"""Plays a plan on some seeds: as fast as it goes, or at the game's own speed."""

import math
import time
from collections.abc import Callable, Sequence

from ibgamer.errors import InputError
from ibgamer.library.game import Game
from ibgamer.runtime.job import Job, Trace
from ibgamer.runtime.plan import Plan
from ibgamer.runtime.pool import Pool
from ibgamer.runtime.realtime import in_real_time
from ibgamer.runtime.results import Episode, Played, Step
from ibgamer.runtime.seeds import check_seeds
from ibgamer.runtime.session import Session

OnEpisode = Callable[[Episode], None]
OnStep = Callable[[Step], None]

_NO_TRACE = Trace()


def require_score(game: Game) -> None:
    if game.definition.score is None:
        raise InputError(f"{game.file}: score: is missing. Add a page expression that gives the score.")


def play(
    pool: Pool,
    plan: Plan,
    seeds: Sequence[int],
    on_episode: OnEpisode | None = None,
    *,
    trace: Trace = _NO_TRACE,
    on_step: OnStep | None = None,
    realtime: bool = False,
) -> Played:
    """Play one episode for each seed, in parallel and as fast as they go.

    With `on_step`, they are played one after another at the game's own speed, with the same results.
    With `realtime` too, the game does not wait for a slow engine.
    """
    require_score(plan.game)
    check_seeds(seeds)
    pool.ensure_browser()
    began, jobs = time.monotonic(), [Job(plan, seed, trace) for seed in seeds]
    if on_step:
        episodes = []
        for job in jobs:
            episodes.append((in_real_time if realtime else at_game_speed)(pool.session(job), on_step))
            pool.site(plan.game).finish()
            if on_episode:
                on_episode(episodes[-1])
    else:
        episodes = pool.episodes(jobs, on_episode)
    return Played(plan.game.id, plan.version, tuple(episodes), time.monotonic() - began, plan.stagger)


def at_game_speed(session: Session, on_step: OnStep, until: float = math.inf) -> Episode:
    due = time.monotonic()
    while not (timestep := session.timestep).ended and timestep.index < until:
        decision = session.decide()
        on_step(Step(timestep, decision))
        # Time that a slow engine lost is not made up, or the game would rush.
        due = max(due + (session.step(decision).game_ms - timestep.game_ms) / 1000, time.monotonic())
        time.sleep(max(0, due - time.monotonic()))
    return session.result()
