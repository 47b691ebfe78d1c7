"""What the two embedded stores share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ontolink.errors import StoreError
from ontolink.io.atomic import drafted
from ontolink.io.cache import can_write
from ontolink.stores.identity import FORMAT, check_format
from ontolink.stores.locks import lock

GRAPH, INDEX = "graph.sqlite", "documents.sqlite"
_WAIT_SECONDS = 600


class Database:
    """One file. Each transaction has a connection of its own, so any thread can start one."""

    def __init__(self, path: Path, schema: str, writable: bool) -> None:
        self.path = path.absolute()
        if writable and not path.exists():
            self._create(schema)
        [(format,)] = self.read("PRAGMA user_version")
        if not format:
            raise StoreError(
                f"{path} is empty. Restore it from a backup, or delete it to start anew"
            )
        self.format = check_format(format, path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Sees one state of the file, and neither waits for a writer nor holds one up."""
        # Readers and writers meet through a log beside the file. Where there is none and we can
        # make none, SQLite must be told that no one is writing.
        alone = not (can_write(self.path.parent) or Path(f"{self.path}-wal").exists())
        before = alone and self.path.exists() and self.path.stat().st_mtime_ns
        with _connected(self.path, "immutable=1&mode=ro" if alone else "mode=rw") as connection:
            connection.executescript("PRAGMA query_only = ON; BEGIN")
            yield connection
        if alone and before != self.path.stat().st_mtime_ns:
            raise StoreError(f"{self.path} was changed while it was read; repeat the command")

    def read(self, query: str, parameters: Any = ()) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing."""
        with _connected(self.path, "mode=rw") as connection:
            connection.executescript("PRAGMA cache_size = -200000; BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    def _create(self, schema: str) -> None:
        with lock(self.path.parent, "identity"):
            if not self.path.exists():
                with drafted(self.path) as draft, _connected(draft, "mode=rwc") as connection:
                    connection.executescript(
                        f"PRAGMA page_size = 8192; BEGIN; {schema}; COMMIT;"
                        f"PRAGMA user_version = {FORMAT}; PRAGMA journal_mode = WAL"
                    )


@contextmanager
def _connected(path: Path, how: str) -> Iterator[sqlite3.Connection]:
    uri = f"{path.as_uri()}?{how}"
    try:
        with closing(sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, uri=True)) as opened:
            yield opened
    except sqlite3.DatabaseError as error:
        full = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        advice = ". Is the disk full? Free some space and repeat the command" if full else ""
        raise StoreError(f"{path}: {error}{advice}") from error
