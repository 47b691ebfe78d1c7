"""Requests to outside services: paced, retried, and with no secret in any message."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Self

import httpx
from xopen import xopen

from ontolink.compute.progress import progress
from ontolink.errors import InputError
from ontolink.io.atomic import drafted
from ontolink.io.files import MAX_EXPANSION, MAX_RECORD
from ontolink.io.retry import retried

ATTEMPTS = 5
FIRST_PAUSE = 0.5
"""Seconds before the second attempt. Each further pause is twice as long."""
LONGEST_PAUSE = 120
MAX_DOWNLOAD = 4 << 30


class Unavailable(InputError):
    """A service that does not answer properly now, but may later."""


class Refused(InputError):
    """A request that would fail again."""

    status = 0


def public(url: str) -> str:
    """The URL without its password and its query, where keys travel."""
    scheme, _, rest = url.partition("://")
    host, slash, path = rest.partition("?")[0].partition("#")[0].partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


class Service:
    """One host. Messages call it `name`, and requests are at least `interval` seconds apart."""

    def __init__(self, name: str, interval: float = 0, *, show_progress: bool = False) -> None:
        self.name, self._interval, self._show_progress = name, interval, show_progress
        self._next = 0.0
        self._client = httpx.Client(follow_redirects=True, timeout=httpx.Timeout(120, connect=15))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def save(
        self, url: str, target: Path, check: Callable[[Path], object] = str, **request: Any
    ) -> Mapping[str, str] | None:
        """Put the reply at `target`, whole or not at all, and return its headers, or None if it
        is unchanged. With `data` the request is a POST. An `InputError` from `check` marks a reply
        that is worth asking for again."""

        def attempt() -> Mapping[str, str] | None:
            time.sleep(max(0, self._next - time.monotonic()))
            with drafted(target) as draft:
                if (headers := self._receive(url, draft, request)) is not None:
                    try:
                        check(draft)
                    except InputError as error:
                        raise Unavailable(self.name, error.cause) from None
                return headers

        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            return retried(attempt, Unavailable, ATTEMPTS, FIRST_PAUSE)
        except Unavailable as error:
            cause = f"gave up after {ATTEMPTS} attempts: {error.cause}"
            raise Unavailable(self.name, cause) from None

    def _receive(self, url: str, draft: Path, request: dict[str, Any]) -> httpx.Headers | None:
        method = "POST" if "data" in request else "GET"
        try:
            with self._client.stream(method, url, **request) as reply:
                # Counted from the reply, as the service may have seen the request only just now.
                self._next = time.monotonic() + self._interval
                if reply.status_code == 304:
                    return None
                self._raise_for(reply)
                self._write(reply, draft)
                return reply.headers
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.LocalProtocolError, ValueError):
            # Their own messages quote the URL or a header.
            raise Refused(self.name, "its address or key is not valid") from None
        except httpx.HTTPError as error:
            cause = f"no answer ({str(error) or type(error).__name__})"
            raise Unavailable(self.name, cause) from None

    def _raise_for(self, reply: httpx.Response) -> None:
        if reply.is_success:
            return
        cause = f"the server answered {reply.status_code} {reply.reason_phrase}"
        if reply.status_code in (408, 429) or reply.is_server_error:
            if (pause := reply.headers.get("retry-after", "")).isdigit():
                self._next = time.monotonic() + min(int(pause), LONGEST_PAUSE)
            raise Unavailable(self.name, cause)
        error = Refused(self.name, cause)
        error.status = reply.status_code
        raise error

    def _write(self, reply: httpx.Response, draft: Path) -> None:
        total, size = int(reply.headers.get("content-length", 0)) or None, 0
        bar = progress(self.name, total) if self._show_progress else nullcontext(float)
        with xopen(draft, "wb", compresslevel=1, threads=0) as file, bar as advance:
            received = 0
            for chunk in reply.iter_bytes():
                size += file.write(chunk)
                advance(reply.num_bytes_downloaded - received)
                received = reply.num_bytes_downloaded
                if size > min(MAX_DOWNLOAD, MAX_RECORD + MAX_EXPANSION * received):
                    raise Refused(self.name, "the reply is too large, or unpacks to too much")


def setting(name: str, default: str) -> str:
    """A base URL, which a mirror or a proxy may replace."""
    return (os.environ.get(name) or default).rstrip("/")
