"""Generators that run in other processes, for work that holds the GIL.

These are plain interpreters on a pipe. `multiprocessing` would run the caller's script again in
each, or fork its threads, and would leave them behind if the caller were killed.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import QueueHandler
from queue import SimpleQueue
from threading import Condition, Thread
from traceback import format_exc
from typing import IO, Any, TypeVar

from ontolink.errors import OntolinkError
from ontolink.notes import log

Job = TypeVar("Job")
Item = TypeVar("Item")

_AHEAD = 40 << 20
"""Bytes that a process may gather while as many are being sent."""
# Ctrl+C is the caller's to handle, and modules must come from where the caller found them.
_START = f"""import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__name__} import _serve
_serve()"""


@contextmanager
def streams(
    generate: Callable[[Job], Iterable[Item]], shares: Sequence[Sequence[Job]]
) -> Iterator[list[Iterator[Iterator[Item]]]]:
    """Start a process for each share of jobs, and give each one's `map(generate, share)`. A job's
    items must be taken before the next job's, and its notes and its error come among them. Of
    notes that share a `topic`, only the first comes."""
    topics: set[str] = set()
    with ExitStack() as stack:
        processes = [stack.enter_context(_started()) for _ in shares]
        for process, share in zip(processes, shares, strict=True):
            assert process.stdin
            pickle.dump((generate, share), process.stdin)
            process.stdin.flush()
        yield [_jobs(process, topics) for process in processes]


@contextmanager
def _started() -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-P", "-c", _START, *map(str, sys.path)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0) as process:
        try:
            yield process
        finally:
            process.kill()


def _jobs(process: "subprocess.Popen[bytes]", topics: set[str]) -> Iterator[Iterator[Any]]:
    while True:
        yield _items(process, topics)


def _items(process: "subprocess.Popen[bytes]", topics: set[str]) -> Iterator[Any]:
    assert process.stdout
    while True:
        try:
            message = pickle.load(process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise OntolinkError(
                f"a worker process ended with status {process.wait()}, perhaps for lack of "
                "memory. What was stored is whole; repeat the command"
            ) from None
        if isinstance(message, StopIteration):
            return
        if isinstance(message, Exception):
            raise message
        if not isinstance(message, logging.LogRecord):
            yield message
        elif (topic := getattr(message, "topic", "")) not in topics:
            topics |= {topic} - {""}
            log.log(message.levelno, "%s", message.getMessage())


class _Outbox(QueueHandler):
    """Items and notes that wait for the pipe, which itself holds too little."""

    def __init__(self) -> None:
        super().__init__(SimpleQueue())
        self._waiting, self._changed = bytearray(), Condition()

    def enqueue(self, record: object) -> None:
        message = pickle.dumps(record, pickle.HIGHEST_PROTOCOL)
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) < _AHEAD)
            self._waiting += message
            self._changed.notify()

    def send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError):
            while True:
                with self._changed:
                    messages = self._changed.wait_for(lambda: self._waiting)
                    self._waiting = bytearray()
                    self._changed.notify()
                pipe.write(messages)
                pipe.flush()


def _serve() -> None:
    gc.set_threshold(200_000)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        generate, jobs = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return
    outbox = _Outbox()
    log.logger.addHandler(outbox)
    log.logger.setLevel(logging.INFO)
    Thread(target=outbox.send, args=[pipe], daemon=True).start()
    Thread(target=_work, args=[generate, jobs, outbox.enqueue], daemon=True).start()
    sys.stdin.buffer.read()  # It ends when the caller does, however that happens.
    os._exit(0)


def _work(
    generate: Callable[[Job], Iterable[Item]], jobs: Iterable[Job], send: Callable[[object], None]
) -> None:
    try:
        for job in jobs:
            try:
                for item in generate(job):
                    send(item)
                send(StopIteration())
            except OntolinkError as error:
                send(error)
    except BaseException:  # The error itself may not survive pickling.
        send(RuntimeError(f"in a worker process:\n{format_exc()}"))
