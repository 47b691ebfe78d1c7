"""Remarks beside a result, such as why it is empty. They go to the `ontolink` logger, unless the
caller is collecting them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple


class Note(NamedTuple):
    level: int
    """As in `logging`."""
    text: str


_collected: ContextVar[list[Note] | None] = ContextVar("notes", default=None)


class _Notes(logging.LoggerAdapter[logging.Logger]):
    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if (notes := _collected.get()) is None:
            self.logger.log(level, msg, *args, **kwargs)
        else:
            notes.append(Note(level, str(msg) % args if args else str(msg)))


log = _Notes(logging.getLogger("ontolink"))


@contextmanager
def collecting() -> Iterator[list[Note]]:
    """The notes that this thread or task makes within the block."""
    notes: list[Note] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)
