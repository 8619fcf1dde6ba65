import contextlib
import json
import threading
import time

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright
from support.hub import hub  # noqa: F401

from ibgamer.browser.finding import find_browser
from ibgamer.runtime import Options
from ibgamer.ui.server import UiServer
from ibgamer.ui.thumbnails import Thumbnails

TIMEOUT_S = 300


class Ui:
    """A server on a free loopback port, called as its page calls it."""

    def __init__(self, server, http):
        self.server, self.url, self.http = server, server.url, http

    def get(self, path, **query):
        return self.http.get(f"/api/{path}", params=query).raise_for_status().json()

    def post(self, path, **body):
        return self.try_post(path, **body).raise_for_status().json()

    def try_post(self, path, **body):
        return self.http.post(f"/api/{path}", content=json.dumps(body), headers={"content-type": "application/json"})

    def until(self, task, condition):
        """The first view of the task that meets the condition."""
        deadline, after = time.monotonic() + TIMEOUT_S, -1
        while not condition(view := self.get("task", task=task["id"], after=after)):
            assert view["status"] in ("running", "stopping") and time.monotonic() < deadline, view.get("error")
            after = view["revision"]
        return view

    def ended(self, task):
        return self.until(task, lambda view: view["status"] not in ("running", "stopping"))

    def steer(self, watch, **order):
        """The frames that the order leads to."""
        number = self.post("watch/steer", task=watch["id"], **order)
        return self.until(watch, lambda view: view.get("orders", 0) >= number)["frames"]


@pytest.fixture
def serve(home):
    with contextlib.ExitStack() as stack:

        def start():
            server = UiServer(Options(workers=1, offline=True), "127.0.0.1", 0)
            (thread := threading.Thread(target=server.run)).start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            http = httpx2.Client(base_url=server.url.partition("/?")[0], timeout=TIMEOUT_S, trust_env=False)
            return Ui(server, stack.enter_context(http))

        yield start


@pytest.fixture
def ui(serve, home, monkeypatch):
    """It lists only the home's games and takes no thumbnails, since both take time."""
    own_games = lambda: {file.parent.name: file for file in sorted(home.glob("games/*/game.yaml"))}  # noqa: E731
    monkeypatch.setattr("ibgamer.packs.catalog.game_files", own_games)
    monkeypatch.setattr(Thumbnails, "want", lambda *_: None)
    return serve()


# Not for the whole session: while Playwright runs, its event loop keeps other tests from starting one.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=TIMEOUT_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


@pytest.fixture
def visit(browser, ui):
    """Opens a page of the UI. A script error, or a request to any other server, fails the test."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.set_default_timeout(TIMEOUT_S * 1000)
    page.on("pageerror", lambda error: faults.append(error) if error.name != "Error" else None)
    page.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
    page.on("request", lambda sent: None if sent.url.startswith((ui.url, "data:")) else faults.append(sent.url))

    def open_page(path):
        page.goto(f"{ui.url}/#/{path}")
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    page.close()
    assert faults == []
