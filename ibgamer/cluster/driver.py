"""The Ray driver, which sends episodes and the game's files to the workers."""

import logging
import os
import re
import signal
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

import ray

from ibgamer.browser.addresses import is_loopback
from ibgamer.browser.site import Site
from ibgamer.cluster.game_files import DriverSite
from ibgamer.cluster.worker import TaskResult, build, run_task, site_key
from ibgamer.errors import BrowserError, IbgamerError, InputError
from ibgamer.library.game import Game
from ibgamer.runtime import Options, Pool
from ibgamer.runtime.pool import Item, Result

RETRIES = 3
_CONNECT_TIMEOUT_S = 5


class ClusterPool(Pool):
    """A Pool whose episodes run as Ray tasks. One that needs a file not yet sent runs here, and the file is added."""

    def __init__(self, options: Options, address: str) -> None:
        _connect(address, options.offline)
        super().__init__(options)
        self.options = replace(options, workers=_cores())
        self._task = ray.remote(run_task).options(num_cpus=1, max_retries=RETRIES)
        self._collecting: dict[str, DriverSite] = {}
        self._shared = 0
        self._files_ref: list[Any] = [ray.put({})]
        self._browsers_seen = {""}

    def spread(
        self,
        work: Callable[[Pool, Item], Result],
        items: Iterable[Item],
        on_done: Callable[[Result], None] | None = None,
    ) -> list[Result]:
        listed, results = list(items), dict[int, Result]()
        waiting = deque((index, RETRIES) for index in range(len(listed)))
        running: dict[Any, tuple[int, int, int]] = {}
        try:
            while waiting or running:
                while waiting and len(running) < 2 * self.options.workers:
                    index, retries = waiting.popleft()
                    running[self._send(work, listed[index])] = (index, retries, self._shared)
                (finished,), _ = ray.wait(list(running))
                (index, retries, shared), outcome = running.pop(finished), _outcome(finished)
                if outcome.missed_file and shared == self._shared:
                    outcome = TaskResult(self.map(partial(work, self), [listed[index]])[0])
                if outcome.missed_file or (isinstance(outcome.error, BrowserError) and retries):
                    waiting.append((index, retries - (not outcome.missed_file)))
                    self._share_new_files()
                    continue
                if outcome.error:
                    raise outcome.error
                self._note_browser(outcome.browser)
                results[index] = outcome.value
                if on_done:
                    on_done(outcome.value)
        finally:
            for reference in running:
                ray.cancel(reference)
        return [results[index] for index in range(len(listed))]

    def close(self) -> None:
        super().close()
        ray.shutdown()

    def _send(self, work: Callable[[Pool, Item], Result], item: Item) -> Any:
        self._share_new_files()
        try:
            return self._task.remote(work, item, self._files_ref, build())
        except TypeError:
            raise InputError("This engine cannot be sent to a cluster. Leave out --cluster.") from None

    def _share_new_files(self) -> None:
        if (size := sum(len(site.files) for site in self._collecting.values())) != self._shared:
            self._shared = size
            self._files_ref = [ray.put({key: site.files for key, site in self._collecting.items()})]

    def _open_site(self, game: Game) -> Site:
        site = self._collecting[site_key(game)] = DriverSite(game, self.options)
        site.open()
        return site

    def _note_browser(self, browser: str) -> None:
        if browser not in self._browsers_seen:
            self._browsers_seen.add(browser)
            if browser != self.browser_version:
                self.options.notify(f"A node has {browser}, not {self.browser_version}, so its episodes may differ.")


def _outcome(reference: Any) -> TaskResult:
    try:
        outcome: TaskResult = ray.get(reference)
    except ray.exceptions.RayError as error:
        last = str(error).strip().rpartition("\n")[2][:300]
        raise IbgamerError(
            f"The cluster could not play an episode: {last}\nEach node needs ibgamer {build()}."
        ) from None
    return outcome


def _cores() -> int:
    if cores := int(ray.cluster_resources().get("CPU", 0)):
        return cores
    ray.shutdown()
    raise IbgamerError("The cluster has no cores. Add a node: ray start --address ADDRESS")


def _connect(address: str, offline: bool) -> None:
    """Ray would try a wrong address for minutes."""
    if address.startswith("ray://") and not find_spec("grpc"):
        raise InputError("A ray:// address needs Ray's client. Install it: pip install 'ray[client]'")
    if parts := re.fullmatch(r"(?:ray://)?([\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})", address):
        if offline and not is_loopback(f"http://{parts[1]}/"):
            raise InputError(f"Offline mode cannot reach the cluster at {address}. Leave out --offline.")
        try:
            socket.create_connection((parts[1].strip("[]"), int(parts[2])), _CONNECT_TIMEOUT_S).close()
        except (OSError, OverflowError) as error:
            raise IbgamerError(f"No cluster answers at {address} ({error}). Start one: ray start --head") from None
    elif address != "auto":
        raise InputError(f"--cluster is HOST:PORT, ray://HOST:PORT or auto, not {address!r:.60}.")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    on_sigterm = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, RuntimeError, ImportError, ValueError) as error:
        # A failure at the server's end comes as a heading and its traceback, whose last line has the cause.
        cause = str(error).strip().splitlines()[-1 if "Traceback" in str(error) else 0]
        raise IbgamerError(f"Cannot join the cluster at {address}: {cause[:300]}") from None
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, on_sigterm)  # Ray puts in a handler of its own, which exits at once.
