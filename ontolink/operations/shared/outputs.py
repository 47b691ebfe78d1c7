"""What an output must never replace."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from ontolink.errors import InputError
from ontolink.stores import identity
from ontolink.stores.connections import find_connections
from ontolink.stores.stores import Stores

_OWN = "workspace.json", "phrases.tsv", "*.sqlite*", "*.lock", "cache", "downloads", "servers"
"""A workspace's folder may hold other files, which are the user's."""


def check_outputs(stores: Stores, *paths: Path) -> None:
    """Refuse an indexed file, and a file of this workspace or of another, under any name."""
    for path in paths:
        if _is_own(Path(os.path.realpath(path))) or _among(path, _own_files(stores.path)):
            raise InputError(path, "it is a workspace's own file; give another name")
        if path.is_file() and identity.exists(stores.path):
            indexed = (Path(origin) for origin in stores.index.origin_names())
            if _among(path, filter(Path.is_absolute, indexed)):
                raise InputError(path, "its documents are indexed here; give another name")


def check_outputs_beside(workspace: Path, *paths: Path) -> None:
    """The same, for a command that needs no workspace."""
    stores = Stores(workspace.absolute(), find_connections(workspace), read_only=True)
    with closing(stores):
        check_outputs(stores, *paths)


def check_not_emptied(*paths: Path) -> None:
    """For a result with no links."""
    for path in paths:
        if path.is_file() and path.stat().st_size:
            raise InputError(path, "there are no links to write, so it is left as it was")


def _is_own(path: Path) -> bool:
    return any(
        any(map(part.match, _OWN)) and identity.exists(part.parent)
        for part in (path, *path.parents)
    )


def _own_files(workspace: Path) -> Iterator[Path]:
    for own in (path for pattern in _OWN for path in workspace.glob(pattern)):
        yield own
        yield from own.rglob("*")


def _among(path: Path, others: Iterable[Path]) -> bool:
    if path.is_file():
        for other in others:
            with suppress(OSError, ValueError):
                if path.samefile(other):
                    return True
    return False
