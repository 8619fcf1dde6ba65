"""A picture of each game in play, taken on this machine and kept in the home."""

import hashlib
import io
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image

from ibgamer import settings
from ibgamer.errors import IbgamerError
from ibgamer.formats import write_atomic
from ibgamer.library.game import Game
from ibgamer.runtime import Job, Options, Pool, make_plan
from ibgamer.ui.tasks import Task, Tasks

_SIZE = (800, 800)
_FRAMES_WITH_A_POLICY, _FRAMES_WITHOUT = 300, 20


class Thumbnails:
    """The cache of thumbnails. `ready` has a key for each game that has one, which changes with its definition."""

    def __init__(self, tasks: Tasks, options: Options) -> None:
        self.ready: dict[str, str] = {}
        self._tasks, self._options = tasks, replace(options, refresh=False, notify=lambda _: None)
        self._tried: set[str] = set()
        self._lock, self._turn = threading.Lock(), threading.Lock()

    def want(self, games: Iterable[Game]) -> None:
        """Take the missing ones in the background. A game that fails is not tried again."""
        missing = []
        with self._lock:
            for game in games:
                if _file(key := _key(game)).exists():
                    self.ready[game.id] = key
                elif key not in self._tried:
                    self._tried.add(key)
                    missing.append(game)
        if missing:
            self._tasks.start("thumbnails", None, lambda task: self._take(task, missing))

    def file(self, game_id: str) -> Path | None:
        return _file(self.ready[game_id]) if game_id in self.ready else None

    def _take(self, task: Task, games: list[Game]) -> None:
        with self._turn, task.browsers(self._options) as pool:
            for game in sorted(games, key=lambda game: not game.is_local):
                task.check()
                with suppress(IbgamerError, OSError):
                    write_atomic(_file(_key(game)), _picture(pool, game))
                    write_atomic(_file(_key(game)).with_name(".gitignore"), "*\n")
                    self.ready[game.id] = _key(game)


def _picture(pool: Pool, game: Game) -> bytes:
    plan = make_plan(game, "rules" if game.history.active() else "random")
    session = pool.session(Job(plan, 1, paint=True))
    session.run((_FRAMES_WITH_A_POLICY if plan.policy else _FRAMES_WITHOUT) // plan.tick_frames)
    picture = Image.open(io.BytesIO(session.screenshot())).convert("RGB")
    picture.thumbnail(_SIZE)
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return jpeg.getvalue()


def _key(game: Game) -> str:
    return hashlib.sha256(ascii((game.id, game.definition, bool(game.history.numbers()))).encode()).hexdigest()[:16]


def _file(key: str) -> Path:
    return settings.home() / "thumbnails" / f"{key}.jpg"
