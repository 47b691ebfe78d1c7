"""The errors that a user can act on. The command line prints them with no traceback."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

# How the system, NumPy, Polars and SQLite each report a write that did not fit.
_NO_ROOM = re.compile(
    r"No space left|quota exceeded|File too large|requested and \d+ written|thrift: transport"
    r"|database or disk is full"
)


class OntolinkError(Exception):
    """A request that cannot be carried out. The message says why, and what to do."""


class InputError(OntolinkError):
    """A file, URL or query that cannot be read."""

    def __init__(self, source: object, cause: str, place: str | None = None) -> None:
        super().__init__(str(source), cause, place)
        self.source, self.cause, self.place = str(source), cause, place

    def __str__(self) -> str:
        where = f"{self.source}, {self.place}" if self.place else self.source
        return f"{where}: {self.cause}"


class TermError(OntolinkError):
    """A name that fits no term, or several."""

    def __init__(self, problem: str, candidates: Sequence[str] = ()) -> None:
        super().__init__("\n  ".join([problem, *candidates]))
        self.candidates = list(candidates)


class StoreError(OntolinkError):
    """A store that is unreachable, busy, full, or not this workspace's."""


@contextmanager
def writing_to(place: object) -> Iterator[None]:
    """Put a full disk in plain words."""
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError) or not _NO_ROOM.search(str(error)):
            raise
        raise StoreError(
            f"the disk that holds {place} is full. Free some space and repeat the command"
        ) from error


def refused(managed: bool, variables: str) -> str:
    """What to say of a server that rejects a password."""
    cure = (
        "another may have taken its port, so run `ontolink up`" if managed else f"check {variables}"
    )
    return f"refused the credentials; {cure}"


def unreachable(managed: bool, variable: str) -> str:
    """What to say of a server that does not answer."""
    cure = "start it with `ontolink up`" if managed else f"check it and {variable}"
    return f"cannot be reached; {cure}, then repeat the command"
