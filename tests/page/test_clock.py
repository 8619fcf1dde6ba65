"""The clock and its timers alone, under Node.js."""

import random

from support.node import PAGE, call_in_node, needs_node

pytestmark = needs_node


def logged(script, frames):
    """What `script` logs in so many frames. It has a `win` with our timers, and `log` adds the game time."""
    run = f"""async ({{ clock, readClock, runFrame, schedule, unschedule }}) => {{
        const {{ installTimers }} = await import("{(PAGE / "time/timers.js").as_uri()}");
        const win = {{ AbortSignal: {{}} }}, lines = [];
        const log = (what) => lines.push([what, Math.round(clock.now * 10) / 10]);
        installTimers(win);
        {script};
        for (let frame = 0; frame < {frames}; frame++) await runFrame();
        return [...lines, ...reported];
    }}"""
    return call_in_node("time/clock.js", run, [None])[0]


def test_tasks_run_by_due_time_and_then_in_the_order_scheduled():
    dues = random.Random(1).choices(range(0, 100, 5), k=200)
    script = f"{dues}.map((due, at) => schedule(due, () => log(at))).filter((_, at) => at % 7 == 0).map(unschedule)"
    kept = [[at, due] for at, due in enumerate(dues) if at % 7]
    assert logged(script, 6) == sorted(kept, key=lambda task: task[1])


def test_an_interval_of_a_sixtieth_of_a_second_fires_every_16_ms():
    assert logged("win.setInterval(() => log('tick'), 1000 / 60)", 3) == [["tick", 16], ["tick", 32], ["tick", 48]]


def test_nested_zero_delays_clamp_to_4_ms():
    times = [ms for _, ms in logged("const next = () => win.setTimeout(() => (log(0), next())); next()", 1)]
    assert times == [0] * 6 + [4, 8, 12, 16]


def test_a_frame_runs_timers_and_their_promise_jobs_and_then_animation_callbacks():
    script = """
        win.requestAnimationFrame(() => (log("draw"), win.requestAnimationFrame(() => log("next draw"))));
        win.setTimeout(() => Promise.resolve().then(() => {}).then(() => log("job")), 5);
        win.setTimeout(() => log("timer"), 5)"""
    assert logged(script, 2) == [["job", 5], ["timer", 5], ["draw", 16.7], ["next draw", 33.3]]


def test_a_callback_that_throws_is_reported_and_stops_nothing():
    script = "win.setTimeout(() => { throw Error('broken'); }, 1); win.setTimeout(() => log('after'), 2)"
    assert logged(script, 1) == [["after", 2], "broken"]


def test_a_busy_wait_on_the_clock_ends():
    assert logged("win.setTimeout(() => { while (readClock() < 10); log('done'); })", 1) == [["done", 10]]
