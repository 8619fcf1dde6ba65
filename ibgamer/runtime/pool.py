"""Warm browsers in parallel workers."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Self, TypeVar

from ibgamer.browser.chromium import Browser
from ibgamer.browser.finding import find_browser
from ibgamer.browser.options import Options
from ibgamer.browser.site import Site
from ibgamer.browser.stacks import describe_stack
from ibgamer.browser.watchdog import FREEZE_TIMEOUT_S
from ibgamer.errors import BrowserError, FreezeError, GameError, InputError, OutOfTimeError
from ibgamer.library.game import Game
from ibgamer.runtime.job import Job
from ibgamer.runtime.results import Episode
from ibgamer.runtime.session import GameCache, Session

Item = TypeVar("Item")
Result = TypeVar("Result")


class Pool:
    """The browsers of one command. Each thread that asks for a session gets its own, and keeps it until `close`."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options.from_settings()
        self._threads = ThreadPoolExecutor(self.options.workers, "ibgamer-worker")
        self._browsers: dict[int, Browser] = {}
        self._caches: dict[tuple[Path, str], GameCache] = {}
        self._lock = threading.Lock()
        self._closed = False
        self._deadline = math.inf
        self._program = cache(lambda: find_browser(self.options.headed, self.options.offline))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.close()
        if failure is None:
            self._store_snapshots()
            for site in self._sites():
                for remark in site.remarks():
                    self.options.notify(remark)

    def session(
        self, job: Job, *, raws: bool = False, slot: int = 0, fresh: bool = False, preload: str = ""
    ) -> Session:
        """Begin an episode in this thread's browser. It ends the one that was in that `slot`.

        It has a new tab if `fresh`, or if there is a script to `preload` in each document before ours.
        """
        if time.monotonic() > self._deadline:
            raise OutOfTimeError
        cache = self._cache(job.plan.game)
        job = replace(job, paint=True) if self.options.headed else job
        touch = job.plan.game.definition.touch
        try:
            tab = self._browser().tab(slot, fresh or bool(preload), lambda old: old.suits(cache.site, touch))
            tab.watchdog.deadline = self._deadline
            if preload:
                tab.command("Page.addScriptToEvaluateOnNewDocument", source=preload)
            session = Session(tab, cache, job, raws)
        except (GameError, InputError) as error:
            raise cache.site.explain(error) from None
        cache.site.started()
        return session

    @contextmanager
    def until(self, deadline: float) -> Iterator[None]:
        """Sessions that begin meanwhile end with an OutOfTimeError when `time.monotonic()` passes the deadline."""
        outer, self._deadline = self._deadline, min(self._deadline, deadline)
        try:
            yield
        finally:
            self._deadline = outer

    def episodes(self, jobs: Iterable[Job], on_done: Callable[[Episode], None] | None = None) -> list[Episode]:
        """Play each job to its end."""
        return self.spread(Pool.episode, jobs, on_done)

    def episode(self, job: Job) -> Episode:
        """Play one job to its end, on this thread."""
        session = self.session(job)
        try:
            session.run()
        except FreezeError as frozen:
            raise self._with_stack(frozen, job) from None
        self.site(job.plan.game).finish()
        return session.result()

    def spread(
        self,
        work: Callable[["Pool", Item], Result],
        items: Iterable[Item],
        on_done: Callable[[Result], None] | None = None,
    ) -> list[Result]:
        """Like `map`, for work that may run on another machine: it uses only the pool that it is given."""
        return self.map(partial(work, self), items, on_done)

    def map(
        self, work: Callable[[Item], Result], items: Iterable[Item], on_done: Callable[[Result], None] | None = None
    ) -> list[Result]:
        """`work` on each item, in the workers, with the results in order. The first failure stops the rest.

        `on_done` runs on the caller's thread, and may raise to stop.
        """
        stopping = threading.Event()

        def unless_stopping(item: Item) -> list[Result]:
            try:
                return [] if stopping.is_set() else [work(item)]
            except BaseException:
                stopping.set()
                raise

        futures = [self._threads.submit(unless_stopping, item) for item in items]
        try:
            for future in as_completed(futures):
                for result in future.result():
                    if on_done:
                        on_done(result)
        finally:
            stopping.set()
        self._store_snapshots()
        return [result for future in futures for result in future.result()]

    def ensure_browser(self) -> Path:
        """The browser's program, installed now if there is none. Call it before timing, since that can take minutes."""
        with self._lock:
            return self._program()

    def site(self, game: Game) -> Site:
        """The game's files, as this pool has read them."""
        return self._cache(game).site

    @property
    def browser_version(self) -> str:
        return next(iter(self._browsers.values())).version if self._browsers else self._browser().version

    def close(self) -> None:
        """End every browser. Any thread may call this, and episodes in progress then fail."""
        with self._lock:
            self._closed = True
            browsers = list(self._browsers.values())
        for browser in browsers:
            browser.close()
        self._threads.shutdown(cancel_futures=True)
        for site in self._sites():
            site.close()

    def _with_stack(self, frozen: FreezeError, job: Job) -> FreezeError:
        """Play a frozen episode again with the debugger on, to say where it froze."""
        if job.plan.in_page and not job.plan.debugging:
            try:
                self.session(replace(job, plan=replace(job.plan, freeze_timeout_s=FREEZE_TIMEOUT_S))).run()
            except FreezeError as again:
                return FreezeError(f"{frozen}{describe_stack(again.stack)}", again.stack)
        return frozen

    def _sites(self) -> list[Site]:
        with self._lock:
            return [cache.site for cache in self._caches.values()]

    def _store_snapshots(self) -> None:
        """Only work that came to its end shows that a visit was whole."""
        for site in self._sites():
            site.finish()

    def _open_site(self, game: Game) -> Site:
        site = Site(game, self.options)
        site.open()
        return site

    def _cache(self, game: Game) -> GameCache:
        key = (game.file, game.definition.url)
        with self._lock:
            if key not in self._caches:
                self._caches[key] = GameCache(self._open_site(game))
            return self._caches[key]

    def _browser(self) -> Browser:
        thread = threading.get_ident()
        browser = self._browsers.get(thread)
        if browser and browser.closed:
            browser.close()
        if not self._closed and (not browser or browser.closed):
            # Every file comes through the request gate, so the browser needs no network of its own.
            browser = Browser(self.ensure_browser(), replace(self.options, offline=True, refresh=False))
            with self._lock:
                self._browsers[thread] = browser
        if self._closed or not browser:
            if browser:
                browser.close()
            raise BrowserError("The run was stopped.")
        return browser
