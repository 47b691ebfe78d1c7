"""Commands that would conflict take turns. The system frees the lock of a killed process."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ontolink.errors import writing_to
from ontolink.notes import log


@contextmanager
def lock(workspace: Path, name: str, *, shared: bool = False) -> Iterator[None]:
    """Hold the named lock. Take `links` before `documents`, so that no two wait for each other."""
    from filelock import ReadWriteLock, Timeout

    path = workspace / f"{name}.lock"
    with writing_to(path), closing(ReadWriteLock(path, is_singleton=False)) as held:
        acquire = held.acquire_read if shared else held.acquire_write
        try:
            acquire(timeout=1)
        except Timeout:
            log.warning("Waiting for another ontolink command that is changing the %s", name)
            acquire()
        yield
