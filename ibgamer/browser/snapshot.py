"""The stored files of a remote game: one SQLite file in the user's home, changed only in whole transactions."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from ibgamer import settings
from ibgamer.browser.addresses import host_of
from ibgamer.browser.response import Response
from ibgamer.errors import IbgamerError, InputError
from ibgamer.formats import FORMAT, write_atomic
from ibgamer.library.registry import slug

_LOCK_TIMEOUT_S = 60
_TABLES = (
    "CREATE TABLE IF NOT EXISTS visit (format INTEGER, source TEXT, taken REAL)",
    "CREATE TABLE IF NOT EXISTS files (url TEXT PRIMARY KEY, status INTEGER, headers TEXT, body BLOB)",
)
_INSERT = "INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?)"


class _DamagedError(IbgamerError):
    pass


class Snapshot:
    """A remote game's stored files.

    `taken` is the time of the visit that this command plays from, once there is one. It tells visits apart, so
    that a command neither reads from nor adds to a snapshot that another has renewed meanwhile."""

    def __init__(self, source: str, confined: bool) -> None:
        # A confined game must not be served what another game fetched from a private network.
        key = hashlib.sha256(f"{source} {confined}".encode(errors="replace")).hexdigest()[:16]
        self.path = settings.home() / "snapshots" / f"{slug(host_of(source) or 'folder')}-{key}.sqlite"
        self.taken: float | None = None
        self._source = source

    def load(self, renewing: bool) -> dict[str, Response]:
        """Every stored file, or none if no visit was ever finished. A damaged snapshot can be renewed."""
        try:
            return self._load()
        except _DamagedError:
            if not renewing:
                raise
            self.path.unlink(missing_ok=True)
            self.taken = None
            return {}

    def _load(self) -> dict[str, Response]:
        if not self.path.exists():
            return {}
        with self._transaction("DEFERRED") as db:
            self.taken = self._visit(db)
            rows = db.execute("SELECT * FROM files") if self.taken else ()
            return {url: Response(status, json.loads(headers), body) for url, status, headers, body in rows}

    def store(self, files: Mapping[str, Response], replacing: float | None, renew: bool) -> None:
        """Store a whole visit. Unless asked to `renew`, a visit that another command finished first stands."""
        # The files are other people's work, and a team may commit its home.
        write_atomic(self.path.with_name(".gitignore"), "*\n")
        with self._transaction("IMMEDIATE") as db:
            if self._visit(db) != replacing and not renew:
                return
            taken = time.time()
            for statement in (*_TABLES, "DELETE FROM visit", "DELETE FROM files"):
                db.execute(statement)
            db.execute("INSERT INTO visit VALUES (?, ?, ?)", (FORMAT, self._source, taken))
            db.executemany(_INSERT, (_row(url, response) for url, response in files.items()))
        self.taken = taken

    def add(self, url: str, response: Response) -> Response:
        """Add a later file, and give back the stored one: another command may have been first."""
        with self._transaction("IMMEDIATE") as db:
            if self._visit(db) != self.taken:
                return response
            db.execute(_INSERT, _row(url, response))
            _, status, headers, body = db.execute("SELECT * FROM files WHERE url = ?", (url,)).fetchone()
            return Response(status, json.loads(headers), body)

    def _visit(self, db: sqlite3.Connection) -> float | None:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'visit'").fetchone():
            return None
        (stated,) = db.execute("SELECT format FROM visit").fetchone()
        if stated > FORMAT:
            raise InputError(
                f"{self.path} has format {stated}, but this ibgamer reads up to {FORMAT}. Upgrade ibgamer."
            )
        return float(db.execute("SELECT taken FROM visit").fetchone()[0])

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_LOCK_TIMEOUT_S, isolation_level=None)) as db, db:
                db.execute(f"BEGIN {kind}")
                yield db
        except sqlite3.OperationalError as error:
            raise IbgamerError(f"Cannot use the snapshot {self.path}: {error}. Check IBGAMER_HOME.") from None
        except sqlite3.DatabaseError:
            raise _DamagedError(f"The snapshot {self.path} is damaged. Renew it with --refresh.") from None


def _row(url: str, response: Response) -> tuple[str, int, str, bytes]:
    return url, response.status, json.dumps(response.headers), response.body


def describe_age(taken: float) -> str:
    seconds = time.time() - taken
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // length)) >= 1:
            return f"{count} {unit}{'s' if count > 1 else ''} old"
    return "less than a minute old"
