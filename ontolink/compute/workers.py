"""Spreading work over this machine's cores, or over a Dask cluster, through the same calls."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ontolink.errors import OntolinkError

Item = TypeVar("Item")
Result = TypeVar("Result")
Shared = TypeVar("Shared")


class Workers(NamedTuple):
    submit: Callable[..., Any]
    share: Callable[[Any], Any]
    """Sends a large argument to every worker, once, and returns its handle."""
    threads: int

    def mapper(
        self, function: Callable[[Shared, Item], Result], shared: Shared
    ) -> Callable[[Iterable[Item]], Iterator[Result]]:
        """A parallel `map` of `function(shared, item)`, lazy and in order."""
        handle = self.share(_Parcel(shared))
        return lambda items: in_order(
            (self.submit(_apply, function, handle, _Parcel(item)) for item in items),
            4 * self.threads,
        )


class _Parcel:
    """Keeps Dask from taking a tuple or list apart."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _apply(function: Callable[[Any, Any], Result], shared: _Parcel, item: _Parcel) -> Result:
    return function(shared.content, item.content)


def _at_once(function: Callable[..., Result], *arguments: Any) -> "Future[Result]":
    future: Future[Result] = Future()
    future.set_result(function(*arguments))
    return future


HERE = Workers(_at_once, lambda shared: shared, 1)
"""The caller's own thread, for work too small to share."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler is None:
        with ThreadPoolExecutor(cores()) as pool:
            yield Workers(pool.submit, lambda shared: shared, cores())
        return
    try:
        from distributed import Client
    except ImportError:
        raise OntolinkError("--scheduler needs ontolink's `dask` extra") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OntolinkError(f"the Dask scheduler at {scheduler} cannot be reached") from error
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise OntolinkError(f"the Dask scheduler at {scheduler} has no workers")
        yield Workers(
            lambda *call: client.submit(*call, pure=False),
            lambda shared: client.scatter(shared, broadcast=True, hash=False),
            threads,
        )


def in_order(futures: Iterable["Future[Result]"], ahead: int) -> Iterator[Result]:
    """Results as they are wanted, with at most `ahead` more under way, which bounds memory."""
    pending: deque[Future[Result]] = deque()
    try:
        for future in futures:
            pending.append(future)
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def batches(
    items: Iterable[Item], limit: float, weight: Callable[[Item], float] = lambda _: 1
) -> Iterator[list[Item]]:
    """Lists that each end once their weight reaches `limit`."""
    batch: list[Item] = []
    total = 0.0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
