"""Changes to the home that happen together or not at all."""

import shutil
import tempfile
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import IbgamerError
from ibgamer.formats import write_atomic
from ibgamer.interrupts import ignore_interrupts
from ibgamer.library.history import History

_PREFIX = ".change-"
_LOCK = "change"


class Transaction:
    """File changes that can be undone. They are prepared in `draft`, a scratch library, and moved in by renames."""

    def __init__(self, scratch: Path) -> None:
        self.home = settings.home()
        self.draft = scratch / "new"
        self.removed = self.home / "removed" / f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
        self._scratch = scratch
        self._moves: list[tuple[Path, Path]] = []
        self._made: list[Path] = []

    def put(self, path: Path) -> None:
        """Move a file or folder from the draft to the same place in the home, dropping what is there."""
        if (self.home / path).exists():
            self._move(self.home / path, self._scratch / "old" / path)
        self._move(self.draft / path, self.home / path)

    def set_aside(self, path: Path) -> None:
        """Move a file or folder of the home, if it is there, to where the user can get it back."""
        if (self.home / path).exists():
            self._move(self.home / path, self.removed / path)

    def undo(self) -> None:
        for source, target in reversed(self._moves):
            if not source.exists():
                target.rename(source)
        for folder in reversed(self._made):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()

    def _move(self, source: Path, target: Path) -> None:
        self._made += [folder for folder in reversed(target.parents) if not folder.exists()]
        target.parent.mkdir(parents=True, exist_ok=True)
        # Noted first, so that Ctrl-C cannot fall between a move and its note.
        self._moves.append((source, target))
        source.rename(target)


@contextmanager
def transaction(game_ids: Iterable[str]) -> Iterator[Transaction]:
    """Holds these games' histories, and undoes every move if the block fails."""
    home = settings.home()
    try:
        with ExitStack() as stack:
            stack.enter_context(settings.lock(home, _LOCK))
            _clear_leftovers(home)
            for game_id in sorted(game_ids):
                stack.enter_context(History(game_id, home, None).lock())
            change = Transaction(Path(stack.enter_context(tempfile.TemporaryDirectory(dir=home, prefix=_PREFIX))))
            try:
                yield change
                ignore_interrupts()
            except BaseException:
                change.undo()
                raise
            if change.removed.exists():
                write_atomic(change.removed / ".gitignore", "*\n")
    except OSError as error:
        raise IbgamerError(f"Cannot change {home}: {error.strerror or error}. It is as it was.") from None


def clear_abandoned() -> None:
    """Delete what a killed transaction left in the home. While another runs, or if the home is read-only, it stays."""
    with suppress(OSError, IbgamerError):
        home = settings.home()
        if any(home.glob(f"{_PREFIX}*")):
            with settings.lock(home, _LOCK).acquire(blocking=False):
                _clear_leftovers(home)


def _clear_leftovers(home: Path) -> None:
    for scratch in home.glob(f"{_PREFIX}*"):
        # Killed between the two renames of a `put`, it holds the only copy of the old file.
        for path in sorted(old.relative_to(scratch / "old") for old in scratch.glob("old/**/*")):
            if (scratch / "new" / path).exists() and (scratch / "old" / path).exists() and not (home / path).exists():
                (scratch / "old" / path).rename(home / path)
        shutil.rmtree(scratch, ignore_errors=True)
