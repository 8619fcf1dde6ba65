"""Memory stays flat, and processor time grows linearly, over many episodes and in a long one."""

import time
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

import psutil
import pytest
from support.games import write_game

from ibgamer.library.registry import find_game
from ibgamer.runtime import Job, Options, Pool, make_plan

SAVING_PAGE = """<canvas></canvas><script>
  const pen = document.querySelector("canvas").getContext("2d");
  setInterval(() => {
    for (let x = 0; x < 1000; x++) pen.save(), pen.translate(x, 1), pen.fillRect(0, 0, 1, 1), pen.restore();
  }, 16);
</script>"""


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
    assert fmean(memory[half:]) < 1.05 * fmean(memory[1:half])
    assert seconds[-1] - seconds[half] < 1.5 * (seconds[half] - seconds[1])


def test_drawing_that_is_skipped_leaves_nothing_behind():
    plan = make_plan(
        write_game("saving", SAVING_PAGE, perception={"read": "0"}, score="0", over=None), "random", seconds=20
    )
    others, memory = set(psutil.Process().children(recursive=True)), []
    with Pool(Options(offline=True)) as pool:
        session = pool.session(Job(plan, 1))
        for until in (plan.decisions // 3, plan.decisions):
            session.run(until)
            session._tab.command("HeapProfiler.collectGarbage")
            memory.append(usage(others)[0])
    assert memory[1] - memory[0] < 15


@pytest.mark.slow
def test_over_a_thousand_episodes():
    plan = make_plan(find_game("dino"), seconds=2)
    with Pool(Options(offline=True)) as pool:
        assert_steady(pool.episodes(Job(plan, 100 * batch + seed) for seed in range(100)) for batch in range(10))


@pytest.mark.slow
def test_in_an_episode_ten_times_the_usual_length():
    game = find_game("flappy-bird")
    plan = make_plan(game, seconds=10 * game.definition.seconds)
    # The game is never lost for long: a flap after the end starts it again.
    endless = game.definition.model_copy(update={"over": None})
    plan = replace(plan, game=replace(game, definition=endless))

    def tenths(pool):
        session = pool.session(Job(plan, 1))
        for tenth in range(1, 11):
            session.run(plan.decisions * tenth // 10)
            # The first full collection comes only after some 60 MB of garbage, which would look like a leak.
            yield session._tab.command("HeapProfiler.collectGarbage")
        assert session.timestep.index == plan.decisions

    with Pool(Options(offline=True)) as pool:
        assert_steady(tenths(pool))
