"""The Ray worker. Ray reuses its processes, so each keeps a warm browser between tasks."""

import hashlib
import socket
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

import ray

from ibgamer.browser.script import page_script
from ibgamer.browser.site import Site
from ibgamer.cluster.game_files import GameFiles, WorkerSite
from ibgamer.errors import GameError, IbgamerError
from ibgamer.library.game import Game
from ibgamer.runtime import Options, Pool


@dataclass(frozen=True)
class TaskResult:
    """A task's `value` or `error`, unless it missed a file. An error is returned, since Ray wraps a raised one."""

    value: Any = None
    error: IbgamerError | None = None
    missed_file: bool = False
    browser: str = ""


@cache
def build() -> str:
    return f"{version('ibgamer')} ({hashlib.sha256(page_script().encode()).hexdigest()[:8]})"


def site_key(game: Game) -> str:
    return f"{game.file} {game.definition.url}"


class _WorkerPool(Pool):
    def __init__(self, files: dict[str, GameFiles]) -> None:
        super().__init__(Options(offline=True))
        self.sites = {key: WorkerSite(each) for key, each in files.items()}
        self.unknown_game = False

    def _open_site(self, game: Game) -> Site:
        if site_key(game) not in self.sites:
            self.unknown_game = True
            raise GameError(f"{game.id} was not sent along.")
        return self.sites[site_key(game)]


_pools: dict[Any, _WorkerPool] = {}


def run_task(work: Callable[[Pool, Any], Any], item: Any, files: list[Any], drivers_build: str) -> TaskResult:
    """Do `work` on one item. `files` holds one object reference, wrapped so that Ray does not fetch it each time."""
    if build() != drivers_build:
        problem = f"{socket.gethostname()} has ibgamer {build()}, but this machine has {drivers_build}."
        return TaskResult(error=IbgamerError(f"{problem} Install the same on every node."))
    pool = _pool_for(files[0])
    pool.unknown_game = False
    for site in pool.sites.values():
        site.missed_file = False
    try:
        value, error, browser = work(pool, item), None, pool.browser_version
    except IbgamerError as failure:
        value, error, browser = None, failure, ""
    return TaskResult(value, error, pool.unknown_game or any(site.missed_file for site in pool.sites.values()), browser)


def _pool_for(reference: Any) -> _WorkerPool:
    if reference not in _pools:
        while _pools:
            _pools.popitem()[1].close()
        _pools[reference] = _WorkerPool(ray.get(reference))
    return _pools[reference]
