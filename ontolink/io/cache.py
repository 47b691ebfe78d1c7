"""Folders of derived data, which can be deleted or damaged at any time and are then made again."""

import atexit
import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ontolink.io.atomic import drafted

LAYOUT = "2"
"""Part of the path of a workspace's caches, so that none from before a change is opened."""
_CHECKSUMS = ".checksums"
_DAY = 24 * 3600


class Changed(Exception):
    """What a cache was being filled from is no longer what its key stands for."""


def user_cache() -> Path:
    """Where downloads and dictionaries are kept for all of a user's workspaces."""
    return Path(os.environ.get("ONTOLINK_CACHE") or user_cache_path("ontolink"))


def digest(*parts: object) -> str:
    """A short key that is the same for the same parts, on any machine."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def can_write(path: Path) -> bool:
    """Whether it can be written or, if it is absent, made."""
    nearest = next(each for each in (path, *path.absolute().parents) if os.access(each, os.F_OK))
    return os.access(nearest, os.W_OK)


def writable(folder: Path) -> Path:
    """The folder or, if that is read-only, the one that stands in for it."""
    if not can_write(folder):
        home = user_cache() if can_write(user_cache()) else _temporary()
        folder = home / "read-only" / digest(str(folder.absolute()))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(parent: Path, key: str, fill: Callable[[Path], object], keep: int = 1) -> Path:
    """The folder `parent/key`, made by `fill` unless it is intact. Only the `keep` newest folders
    in `parent` stay."""
    if intact(folder := parent / key) or intact(folder := writable(parent) / key):
        return folder
    try:
        with drafted(folder) as draft:
            draft.mkdir()
            fill(draft)
            files = (file for file in draft.rglob("*") if file.is_file())
            checksums = {file.relative_to(draft).as_posix(): _checksum(file) for file in files}
            (draft / _CHECKSUMS).write_text(json.dumps(checksums))
            if not intact(folder):
                shutil.rmtree(folder, ignore_errors=True)
    except OSError:
        if not intact(folder):  # Otherwise another process finished first.
            raise
    with suppress(FileNotFoundError):  # Another may be tidying too.
        others = set(folder.parent.glob("[!.]*")) - {folder}
        drafts = [old for old in folder.parent.glob(".*") if time.time() - _modified(old) > _DAY]
        for old in sorted(others, key=_modified, reverse=True)[keep - 1 :] + drafts:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def intact(folder: Path) -> bool:
    """Whether each file is as `cached` left it. Kernels trust their arrays, and check no bounds."""
    try:
        checksums = json.loads((folder / _CHECKSUMS).read_bytes())
        return all(_checksum(folder / name) == checksums[name] for name in checksums)
    except (OSError, ValueError):
        return False


def stamp(folder: Path) -> list[tuple[int, ...]]:
    """While this stays the same, what was mapped from the folder can still be trusted."""
    try:
        return [_stamp(entry.stat()) for entry in os.scandir(folder)]
    except OSError:
        return []


def save_arrays(folder: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def map_arrays(folder: Path) -> dict[str, NDArray[Any]]:
    """The saved arrays, memory-mapped. Copy-on-write gives them the type of ordinary arrays,
    so that a kernel is compiled once for both."""
    return {path.stem: np.asarray(np.load(path, mmap_mode="c")) for path in folder.glob("*.npy")}


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_ctime_ns


def _checksum(path: Path) -> str:
    return _read_checksum(path, _stamp(path.stat()))


@lru_cache(maxsize=1024)
def _read_checksum(path: Path, stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()


def _modified(path: Path) -> float:
    return path.stat().st_mtime


@cache
def _temporary() -> Path:
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(), ignore_errors=True)
    return Path(folder)
