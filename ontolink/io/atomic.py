"""The one way that a file or a folder is written: whole or not at all."""

import os
import shutil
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
def drafted(path: Path, *, secret: bool = False) -> Iterator[Path]:
    """A new path for a file or a folder, which takes the place of `path` if all goes well and
    something was written. A symbolic link is followed, and a file's mode is kept.

    Others can never see a draft. A `secret` stays the owner's alone, and outlasts a power cut."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(path, "it is a device or a pipe, and cannot be replaced")
    with writing_to(path), tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        yield (draft := Path(scratch, path.name))
        if not draft.exists():
            return
        if secret:
            draft.chmod(0o600)
            with draft.open("ab") as file:
                os.fsync(file)
        elif target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
