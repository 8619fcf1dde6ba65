"""Temporary folders that a later run deletes, if their process was killed before it could."""

import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from ibgamer.errors import IbgamerError

_LOCK = ".ibgamer-lock"
# Written once the lock is held, so that a folder that is just being made is not taken for an abandoned one.
_CLAIMED = ".ibgamer-claimed"


class ScratchFolder:
    """A temporary folder at `path`: the system's, or a hidden one in `parent`. Making one clears abandoned ones there.

    It is known to be in use by a lock, which ends with its process. A process id would mislead between containers.
    """

    def __init__(self, parent: Path | None = None) -> None:
        prefix = ".ibgamer-" if parent else "ibgamer-"
        try:
            self._folder = tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True)
            self.path = Path(self._folder.name)
            self._lock = FileLock(self.path / _LOCK, thread_local=False)
            self._lock.acquire()
            (self.path / _CLAIMED).touch()
        except OSError as error:
            if parent:
                raise
            raise IbgamerError(f"Cannot make a temporary folder: {error.strerror}. Set TMPDIR to another.") from None
        for other in self.path.parent.glob(f"{prefix}*"):
            if other != self.path:
                _clear_if_abandoned(other)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.release()
        self._folder.cleanup()


def _clear_if_abandoned(folder: Path) -> None:
    with contextlib.suppress(OSError):  # A lock that is held raises one too.
        if _is_our_own(folder) and (folder / _CLAIMED).exists():
            with FileLock(folder / _LOCK, blocking=False):
                pass
            shutil.rmtree(folder, ignore_errors=True)


def _is_our_own(folder: Path) -> bool:
    if sys.platform == "win32":
        return not folder.is_symlink()
    return not folder.is_symlink() and folder.stat().st_uid == os.geteuid()
