"""Folders of derived data that can be deleted at any time."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ontolink.errors import writing_to

LAYOUT = "1"
"""Part of the path of a workspace's caches, so that none from before a change is opened."""
_DAY = 24 * 3600


def user_cache() -> Path:
    """Where downloads and dictionaries are kept for all of a user's workspaces."""
    return Path(os.environ.get("ONTOLINK_CACHE") or user_cache_path("ontolink"))


def digest(*parts: object) -> str:
    """A short key that is the same for the same parts, on any machine."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def cached(parent: Path, key: str, fill: Callable[[Path], object], keep: int = 1) -> Path:
    """The folder `parent/key`, made by `fill` if it is absent. It appears whole or not at all,
    and only the `keep` newest folders in `parent` stay. A `fill` whose input changed under it
    returns the key of what it made."""
    folder = parent / key
    if folder.exists():
        return folder
    parent.mkdir(parents=True, exist_ok=True)
    with writing_to(parent), tempfile.TemporaryDirectory(prefix=".", dir=parent) as scratch:
        draft = Path(scratch) / key
        draft.mkdir()
        if isinstance(made := fill(draft), str):
            folder = parent / made
        # Another process may have finished the same folder first, or be tidying too.
        with suppress(OSError):
            draft.rename(folder)
    with suppress(FileNotFoundError):
        others = sorted(set(parent.glob("[!.]*")) - {folder}, key=os.path.getmtime, reverse=True)
        abandoned = [old for old in parent.glob(".*") if time.time() - old.stat().st_mtime > _DAY]
        for old in others[keep - 1 :] + abandoned:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def save_arrays(folder: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def map_arrays(folder: Path) -> dict[str, NDArray[Any]]:
    """The saved arrays, memory-mapped. Copy-on-write gives them the type of ordinary arrays,
    so that a kernel is compiled once for both."""
    return {path.stem: np.asarray(np.load(path, mmap_mode="c")) for path in folder.glob("*.npy")}
