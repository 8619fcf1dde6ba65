"""The usual way to step a page: Playwright's clock, with `run_for` and one read for each decision.

It is given every advantage: the same browser and files, no perception, no policy and no input after the start.
"""

import statistics
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from playwright.sync_api import Browser, Error, Page, Route, sync_playwright

from ibgamer.browser.finding import find_browser
from ibgamer.browser.response import Response
from ibgamer.browser.site import Site
from ibgamer.library.game import Definition, StartStep
from ibgamer.runtime import Options, Plan
from ibgamer.runtime.plan import FRAME_MS

_PATIENCE_MS = 60_000
_STRIDE_MS = 100
# Files load on the real clock here, so a game's boot needs real time between strides.
_REAL_PAUSE_MS = 5


@dataclass(frozen=True)
class Baseline:
    load_seconds: float
    decision_seconds: float

    def rate(self, episodes: int, decisions: int) -> float:
        """Decisions a second over episodes like ours, page loads counted."""
        return decisions / (episodes * self.load_seconds + decisions * self.decision_seconds)


def measure_baseline(plan: Plan, options: Options, seconds: float) -> Baseline:
    """Steps the game for `seconds` of wall time. Only a live game is timed: at a game over, it is loaded again."""
    definition, tick_ms = plan.game.definition, round(plan.tick_frames * FRAME_MS)
    read = f"[({definition.score}\n), Boolean({definition.over or 'false'}\n)]"
    site, loads, steps = Site(plan.game, options), list[float](), list[float]()
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"] if options.offline else []
        browser = playwright.chromium.launch(executable_path=find_browser(), args=offline)
        while sum(steps) < seconds:
            began = time.perf_counter()
            page = _open(browser, site, definition)
            loads.append(time.perf_counter() - began)
            _start(page, definition.start)
            over = False
            while not over and sum(steps) < seconds:
                began = time.perf_counter()
                _run_for(page, tick_ms)
                over = page.evaluate(read)[1]
                steps.append(time.perf_counter() - began)
            page.context.close()
    return Baseline(statistics.median(loads), statistics.fmean(steps))


def _open(browser: Browser, site: Site, definition: Definition) -> Page:
    def answer(route: Route) -> None:
        if isinstance(response := site.respond(route.request.url), Response):
            route.fulfill(status=response.status, headers=response.headers, body=response.body)
        else:
            route.abort()

    width, height = definition.viewport
    page = browser.new_page(viewport={"width": width, "height": height})
    page.route("**/*", answer)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(site.url)
    return page


def _start(page: Page, steps: Sequence[StartStep]) -> None:
    size = page.viewport_size or {"width": 0, "height": 0}
    for step in steps:
        for key in step.press or ():
            page.keyboard.down(key)
            _run_for(page, 50)
            page.keyboard.up(key)
        if step.click:
            page.mouse.move(step.click[0] * size["width"], step.click[1] * size["height"])
            page.mouse.down()
            _run_for(page, 50)
            page.mouse.up()
        for _ in range(0, _PATIENCE_MS if step.until else round(step.wait or 0), _STRIDE_MS):
            if step.until and page.evaluate(f"() => {{ try {{ return Boolean({step.until}\n); }} catch {{}} }}"):
                break
            _run_for(page, _STRIDE_MS)
            page.wait_for_timeout(_REAL_PAUSE_MS)


def _run_for(page: Page, ms: int) -> None:
    """Playwright passes on what the page's own timers throw."""
    with suppress(Error):
        page.clock.run_for(ms)
