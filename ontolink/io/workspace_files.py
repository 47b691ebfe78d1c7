"""Which files are a workspace's own. Its folder may hold others, which are the user's."""

import re
from collections.abc import Iterator
from pathlib import Path

IDENTITY = "workspace.json"
_OWN = re.compile(
    rf"{re.escape(IDENTITY)}|phrases\.tsv|cache|downloads|servers|[\w-]+\.(sqlite|lock)(-\w+)?"
)


def is_own(path: Path) -> bool:
    """Whether this is one of a workspace's files or folders, by its name and its place."""
    return bool(_OWN.fullmatch(path.name)) and path.with_name(IDENTITY).exists()


def within_own(path: Path) -> bool:
    return any(map(is_own, (path, *path.parents)))


def own_files(workspace: Path) -> Iterator[Path]:
    for own in filter(is_own, workspace.glob("*")):
        yield own
        yield from own.rglob("*")
