"""Memory stays flat, and processor time grows linearly, over many episodes and in a long one."""

import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from ibgamer.library.shelf import find_game
from ibgamer.runtime import Job, Options, Pool, make_plan

pytestmark = pytest.mark.slow


def usage(others):
    """Megabytes now, and processor seconds so far, of this process and the browser."""
    megabytes, seconds = psutil.Process().memory_info().rss / 1e6, time.process_time()
    for process in set(psutil.Process().children(recursive=True)) - others:
        with suppress(psutil.Error):
            megabytes += process.memory_full_info().uss / 1e6
            seconds += sum(process.cpu_times()[:4])
    return megabytes, seconds


def assert_steady(stretches):
    """The first stretch warms up."""
    others = set(psutil.Process().children(recursive=True))
    memory, seconds = zip(*(usage(others) for _ in stretches), strict=True)
    print("MB:", [round(each) for each in memory], "CPU s:", [round(each, 1) for each in seconds])
    half = len(memory) // 2
    assert max(memory[half:]) < 1.25 * max(memory[1:half])
    assert seconds[-1] - seconds[half] < 1.5 * (seconds[half] - seconds[1])


def test_over_a_thousand_episodes():
    plan = make_plan(find_game("dino"), seconds=2)
    with Pool(Options(offline=True)) as pool:
        assert_steady(pool.episodes(Job(plan, 100 * batch + seed) for seed in range(100)) for batch in range(10))


def test_in_an_episode_ten_times_the_usual_length():
    game = find_game("flappy-bird")
    plan = make_plan(game, seconds=10 * game.definition.seconds)
    # The game is never lost for long: a flap after the end starts it again.
    endless = game.definition.model_copy(update={"over": None})
    plan = replace(plan, game=replace(game, definition=endless))

    def tenths(pool):
        session = pool.session(Job(plan, 1))
        for tenth in range(1, 11):
            yield session.run(plan.decisions * tenth // 10)
        assert session.moment.index == plan.decisions

    with Pool(Options(offline=True)) as pool:
        assert_steady(tenths(pool))
