"""The one way that a file or a folder is written: whole or not at all."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ontolink.errors import InputError, writing_to


def check_path(path: Path, suffixes: Sequence[str]) -> None:
    """Fail before the work, not after it."""
    if path.suffix.lower() not in suffixes:
        raise InputError(path, f"the name must end in one of {', '.join(suffixes)}")
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    if path.is_dir():
        raise InputError(path, "it is a folder")


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if all goes well."""
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    with writing_to(path), tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).replace(path)
