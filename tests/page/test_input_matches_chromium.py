"""Chromium is the judge: a page gets the same inputs by our default path, and for real with none of our script."""

import itertools
import random
import time
from pathlib import Path

import pytest
from support.games import write_game

from ibgamer.library.keys import find_key
from ibgamer.policy import Decision
from ibgamer.runtime import Job, make_plan

PAGE = Path(__file__).with_name("input.html").read_text()
WIDTH, HEIGHT = 400, 400
KEYS = ["Space", "Enter", "a", "Backspace", "ArrowLeft"]
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def some_actions(seed, count, touch):
    draw = random.Random(seed)
    spots = [(100 * column + at, 100 * row + at) for row in range(3) for column in range(4) for at in (25, 75)]
    if touch:  # Chromium moves a touch to the nearest thing that can be tapped, and drags sliders by a path of its own.
        spots = [(x, y) for x, y in spots if x % 100 == 25 and y < 200 and (x, y) != (225, 25)]
    actions, last = [], None
    for _ in range(count):
        kind = draw.choice(
            ["click", "drag"] if touch else ["click", "click", "press", "press", "move", "right_click", "wheel", "drag"]
        )
        first, second = draw.sample([spot for spot in spots if spot != last], 2)
        if kind == "drag":  # Sixths of the way are whole pixels.
            second = tuple(start + (end - start) // 6 * 6 for start, end in zip(first, second, strict=True))
        last = {"drag": second, "press": last}.get(kind, first)
        actions.append((kind, draw.choice(KEYS) if kind == "press" else (first, second)))
    return actions


def ours(pool, actions, touch):
    def spelled(kind, value):
        points = kind != "press" and [[x / WIDTH, y / HEIGHT] for x, y in value]
        if kind == "wheel":
            return {"move": points[0], "wheel": 120}
        return {kind: value if kind == "press" else points if kind == "drag" else points[0]}

    named = {f"a{at}": spelled(*action) for at, action in enumerate(actions)}
    game = write_game("input", PAGE, actions=named, viewport=[WIDTH, HEIGHT], touch=touch, tick=600, seconds=100)
    session = pool.session(Job(make_plan(game, "random"), 1))
    return [(session.step(Decision(at)), session.evaluate("take()"))[1] for at in range(len(actions))]


def chromiums(pool, actions, touch):
    tab = pool._browser().tab("judge", fresh=True)
    tab.command("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False)
    tab.command("Emulation.setTouchEmulationEnabled", enabled=touch)
    tab.command("Page.setDocumentContent", frameId=tab.target, html=PAGE)

    clock = itertools.count(time.time(), 0.2)  # Slowly, or a drag would end in a fling.

    def mouse(kind, at, button="none", **more):
        tab.command("Input.dispatchMouseEvent", type=f"mouse{kind}", x=at[0], y=at[1], button=button, **more)

    def finger(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        tab.command("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points, timestamp=next(clock))

    def perform(kind, value):
        if kind == "press":
            key = find_key(value)
            fields = {"key": key.key, "code": key.code, "windowsVirtualKeyCode": key.key_code}
            tab.command("Input.dispatchKeyEvent", type="keyDown" if key.text else "rawKeyDown", text=key.text, **fields)
            return tab.command("Input.dispatchKeyEvent", type="keyUp", **fields)
        first, second = value
        way = [[a + (b - a) * part // 6 for a, b in zip(first, second, strict=True)] for part in range(1, 7)]
        way, button = way if kind == "drag" else [], "right" if kind == "right_click" else "left"
        if touch:
            finger("Start", first)
            for point in way:
                finger("Move", point)
            return finger("End")
        mouse("Moved", first)
        if kind == "wheel":
            mouse("Wheel", first, deltaX=0, deltaY=120)
        elif kind != "move":
            mouse("Pressed", first, button, clickCount=1)
            for point in way:
                mouse("Moved", point, button)
            mouse("Released", way[-1] if way else first, button, clickCount=1)
        return None

    tab.evaluate(TWO_FRAMES)
    return [(perform(*action), tab.evaluate(f"{TWO_FRAMES}.then(take)"))[1] for action in actions]


@pytest.mark.parametrize(
    ("seed", "count", "touch"),
    [
        *((seed, 25, False) for seed in (1, 2)),
        (1, 8, True),
        *(pytest.param(seed, 30, seed % 4 == 0, marks=pytest.mark.slow) for seed in range(3, 41)),
    ],
)
def test_a_page_gets_the_events_and_effects_that_real_input_gives(pool, seed, count, touch):
    compare(pool, some_actions(seed, count, touch), touch)


def test_a_drag_from_a_field_enters_and_leaves_what_a_shadow_root_holds_once(pool):
    compare(pool, [("drag", ((225, 25), (21, 223)))], touch=False)


def compare(pool, actions, touch):
    both = zip(actions, ours(pool, actions, touch), chromiums(pool, actions, touch), strict=True)
    for at, (action, got, real) in enumerate(both):
        assert got == real, f"after {actions[max(0, at - 2) : at]}, {action}"
