"""Replies kept on disk. A repeated fetch replays them, and asks only for the rest."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from ontolink.errors import InputError
from ontolink.io.cache import digest
from ontolink.io.files import open_binary
from ontolink.io.web import Service, Unavailable

FRESH_FOR = 3 * 24 * 3600
"""Seconds. An older reply is asked for again, as the service has moved on."""

Reply = TypeVar("Reply")


class Spool:
    def __init__(self, service: Service, folder: Path) -> None:
        self.service, self.folder = service, folder

    def fetch(self, url: str, parse: Callable[[Path], Reply], **request: Any) -> Reply:
        """Only a reply that `parse` accepts is kept."""
        path = self.folder / f"{digest(url, request)}.gz"
        if path.exists() and time.time() - path.stat().st_mtime < FRESH_FOR:
            with suppress(InputError):  # A power cut can leave it damaged.
                return parse(path)
        parsed: list[Reply] = []
        self.service.save(url, path, lambda draft: parsed.append(parse(draft)), **request)
        return parsed[0]


@contextmanager
def spooled(name: str, interval: float, parent: Path) -> Iterator[Spool]:
    folder = parent / digest(name)
    with Service(name, interval) as service:
        try:
            yield Spool(service, folder)
        except Unavailable as error:
            raise InputError(name, f"{error.cause}. Repeat the command to resume") from None
        except InputError:
            # Replaying these replies would only lead to the same fault.
            shutil.rmtree(folder, ignore_errors=True)
            raise


def json_object(path: Path) -> dict[str, Any]:
    with open_binary(path) as stream, suppress(ValueError, RecursionError):
        # PubMed's error messages hold raw line breaks.
        if isinstance(value := json.loads(stream.read(), strict=False), dict):
            return value
    raise InputError(path, "the reply is not the JSON that was asked for")
