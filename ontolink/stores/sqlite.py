"""What the two embedded stores share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ontolink.errors import StoreError

_WAIT_SECONDS = 600


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        full = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        advice = ". Is the disk full? Free some space and repeat the command" if full else ""
        raise StoreError(f"{path}: {error}{advice}") from error


class Database:
    """One file. Each transaction has a connection of its own, so any thread can start one."""

    def __init__(self, path: Path, schema: str, format: int) -> None:
        self.path = path
        with self._connect() as connection:
            [(self.format,)] = connection.execute("PRAGMA user_version")
            if not self.format:
                connection.executescript(
                    "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL;"
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {format}; COMMIT"
                )

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Sees one state of the file, and neither waits for a writer nor holds one up."""
        with self._connect() as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing."""
        with self._connect() as connection:
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA cache_size = -200000; BEGIN IMMEDIATE"
            )
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with (
            explained(self.path),
            closing(sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)) as connection,
        ):
            yield connection
