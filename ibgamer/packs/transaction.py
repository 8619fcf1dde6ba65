"""Changes to the home that happen together or not at all."""

import tempfile
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ibgamer import settings
from ibgamer.errors import IbgamerError
from ibgamer.formats import write_atomic
from ibgamer.library.history import History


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
            for game_id in sorted(game_ids):
                stack.enter_context(History(game_id, home, None).lock())
            change = Transaction(Path(stack.enter_context(tempfile.TemporaryDirectory(dir=home, prefix=".change-"))))
            try:
                yield change
            except BaseException:
                change.undo()
                raise
            if change.removed.exists():
                write_atomic(change.removed / ".gitignore", "*\n")
    except OSError as error:
        raise IbgamerError(f"Cannot change {home}: {error.strerror or error}. It is as it was.") from None
