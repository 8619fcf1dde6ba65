"""Background tasks, which go on in the server whatever becomes of the page that asked for them."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ibgamer.errors import IbgamerError, InputError
from ibgamer.runtime import Options, Pool
from ibgamer.ui.wording import in_page_words

_KEPT_OF_A_KIND = 6
_LONG_POLL_S = 0.5
_SHUTDOWN_TIMEOUT_S = 3

Work = Callable[["Task"], None]
Worker = TypeVar("Worker")


class Task:
    """Work on a thread of its own. Pages poll its `view`. Only the latest is kept, so a slow reader costs nothing."""

    def __init__(self, kind: str, game: str | None, work: Work, view: dict[str, Any]) -> None:
        self.id, self.kind, self.game, self.work = secrets.token_hex(6), kind, game, work
        self.view: dict[str, Any] = {"id": self.id, "kind": kind, "game": game, "status": "running", "revision": 0}
        self.view |= view
        self.stopping = threading.Event()
        self.read_at = time.monotonic()
        self.thread = threading.Thread(target=self._run, name=f"ibgamer-{kind}", daemon=True)
        self._changed = threading.Condition()
        self._pool: Pool | None = None

    @property
    def is_running(self) -> bool:
        return self.view["status"] in ("running", "stopping")

    def show(self, **changes: object) -> None:
        with self._changed:
            self.view = self.view | changes | {"revision": self.view["revision"] + 1}
            self._changed.notify_all()

    def read(self, after: int) -> dict[str, Any]:
        """The view, once it is newer than revision `after` or a moment has passed."""
        self.read_at = time.monotonic()
        with self._changed:
            self._changed.wait_for(lambda: self.view["revision"] > after, _LONG_POLL_S)
            return self.view

    @contextmanager
    def browsers(self, options: Options) -> Iterator[Pool]:
        """A pool of its own, since a pool reads each game's files only once."""
        with Pool(options) as self._pool:
            yield self._pool

    def check(self) -> None:
        """Call this often while working."""
        if self.stopping.is_set():
            raise IbgamerError("Stopped.")

    def stop(self, reason: str | None = None) -> None:
        """`reason` is for a user who did not ask for it."""
        with self._changed:
            if self.is_running:
                self.stopping.set()
                self.show(status="stopping", reason=reason)

    def close_browsers(self) -> None:
        if self._pool:
            self._pool.close()

    def _run(self) -> None:
        error = None
        try:
            self.work(self)
        except IbgamerError as failure:
            error = in_page_words(str(failure))
        except Exception as failure:
            error = f"ibgamer failed with {type(failure).__name__}. The terminal has the details."
            if not self.stopping.is_set():
                logging.exception("The %s task failed.", self.kind)
        self._pool = None
        if self.stopping.is_set():
            self.show(status="stopped")
        else:
            self.show(status="failed" if error else "done", error=error)


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._lock = threading.RLock()

    def all(self, *kinds: str) -> list[Task]:
        """Oldest first."""
        with self._lock:
            return [task for task in self._tasks.values() if not kinds or task.kind in kinds]

    def start(self, kind: str, game: str | None, work: Work, *, busy: str | None = None, **view: object) -> Task:
        """With `busy`, that is the refusal while another of its kind runs for the game."""
        with self._lock:
            if busy and any(task.is_running and task.game == game for task in self.all(kind)):
                raise InputError(busy)
            for old in [task for task in self.all(kind) if not task.is_running][:-_KEPT_OF_A_KIND]:
                del self._tasks[old.id]
            task = Task(kind, game, work, view)
            self._tasks[task.id] = task
            task.thread.start()
        return task

    def find(self, task_id: str) -> Task:
        if task := self._tasks.get(task_id):
            return task
        raise InputError("That run is gone. Start it again.")

    def worker(self, task_id: str, kind: type[Worker]) -> Worker:
        """The object that does a task's work, to steer it or to ask it something."""
        work = self.find(task_id).work
        if not isinstance(work, kind):
            raise InputError("That is another kind of run.")
        return work

    def close(self) -> None:
        deadline = time.monotonic() + _SHUTDOWN_TIMEOUT_S
        for task in self.all():
            task.stop()
        for task in self.all():
            task.thread.join(max(0, deadline - time.monotonic()))
            task.close_browsers()
