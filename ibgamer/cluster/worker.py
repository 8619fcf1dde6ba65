"""What runs in Ray's worker processes. Ray reuses them, so each keeps a warm browser between tasks."""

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
from ibgamer.cluster.game_files import CarriedSite, GameFiles
from ibgamer.errors import GameError, IbgamerError
from ibgamer.library.game import Game
from ibgamer.runtime import Options, Pool


@dataclass(frozen=True)
class Outcome:
    """A `value` or an `error`, unless the work was `lacking` a file. Ray would wrap a raised error in a traceback."""

    value: Any = None
    error: IbgamerError | None = None
    lacking: bool = False
    browser: str = ""


@cache
def build() -> str:
    return f"{version('ibgamer')} ({hashlib.sha256(page_script().encode()).hexdigest()[:8]})"


def site_key(game: Game) -> str:
    return f"{game.file} {game.definition.url}"


class _WorkerPool(Pool):
    def __init__(self, luggage: dict[str, GameFiles]) -> None:
        super().__init__(Options(offline=True))
        self.carried = {key: CarriedSite(each) for key, each in luggage.items()}
        self.unknown_game = False

    def _open_site(self, game: Game) -> Site:
        if site_key(game) not in self.carried:
            self.unknown_game = True
            raise GameError(f"{game.id} was not sent along.")
        return self.carried[site_key(game)]


_pools: dict[Any, _WorkerPool] = {}


def perform(work: Callable[[Pool, Any], Any], item: Any, luggage: list[Any], drivers_build: str) -> Outcome:
    """`luggage` holds one object reference, wrapped so that Ray does not fetch it for every task."""
    if build() != drivers_build:
        problem = f"{socket.gethostname()} has ibgamer {build()}, but this machine has {drivers_build}."
        return Outcome(error=IbgamerError(f"{problem} Install the same on every node."))
    pool = _pool_for(luggage[0])
    pool.unknown_game = False
    for site in pool.carried.values():
        site.lacking = False
    try:
        value, error, browser = work(pool, item), None, pool.browser_version
    except IbgamerError as failure:
        value, error, browser = None, failure, ""
    return Outcome(value, error, pool.unknown_game or any(site.lacking for site in pool.carried.values()), browser)


def _pool_for(reference: Any) -> _WorkerPool:
    if reference not in _pools:
        while _pools:
            _pools.popitem()[1].close()
        _pools[reference] = _WorkerPool(ray.get(reference))
    return _pools[reference]
