"""Letting root run Elasticsearch, which refuses to be root, as the user "nobody".

That user cannot enter a workspace under a private folder such as /root, and the user's folders are
not ours to open up. So the server's folder moves out while it runs, and back when it stops.
"""

import os
import secrets
import shutil
import subprocess
from pathlib import Path
from typing import Any

from ontolink.errors import OntolinkError
from ontolink.io.atomic import drafted
from ontolink.notes import log

OUTSIDE = Path("/var/lib/ontolink")


def account() -> dict[str, Any]:
    """The `subprocess` options that give up root."""
    if os.geteuid():
        return {}
    import pwd  # absent on Windows, where `up` must get as far as saying so

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def can_reach(path: Path) -> bool:
    return subprocess.run(["/bin/sh", "-c", 'test -x "$0"', path], **account()).returncode == 0


def hand_over(*folders: Path) -> None:
    if owner := account():
        for folder in folders:
            for path in folder, *folder.rglob("*"):
                os.chown(path, owner["user"], owner["group"], follow_symlinks=False)


def reachable_home(home: Path) -> Path:
    """Where the server's folder is while it runs: at `home` if the server can reach that."""
    bring_back(home)
    _make_public(home)
    if can_reach(home):
        return home
    _make_public(OUTSIDE)
    away = OUTSIDE / f"{home.parent.stat().st_ino}-{secrets.token_hex(8)}"
    _pointer(home).symlink_to(away)
    _move(home, away)
    log.info("Until `ontolink down`, Elasticsearch keeps its data in %s.", away)
    return away


def bring_back(home: Path) -> None:
    pointer = _pointer(home)
    if not pointer.is_symlink():
        return
    away = pointer.readlink()
    if not home.exists():
        if away.parent != OUTSIDE or not away.exists():
            raise OntolinkError(
                f"Elasticsearch's data was in {away}, which is gone. Restore that folder, or"
                f" delete {pointer} and index the documents again."
            )
        if away.name.startswith(f"{home.parent.stat().st_ino}-"):
            _move(away, home)
        else:
            # This workspace is a copy, and the folder is still the original's.
            _copy(away, home)
    pointer.unlink()


def _pointer(home: Path) -> Path:
    return home.with_suffix(".running")


def _make_public(folder: Path) -> None:
    """Others may pass through a folder of ours, whatever the umask, but not list it."""
    folder.mkdir(exist_ok=True)
    folder.chmod(0o711)


def _move(source: Path, target: Path) -> None:
    """Wherever this is interrupted, each of the two folders is whole or absent."""
    try:
        source.rename(target)
    except OSError:
        _copy(source, target)
        old = source.with_suffix(".old")
        shutil.rmtree(old, ignore_errors=True)
        shutil.rmtree(source.rename(old))


def _copy(source: Path, target: Path) -> None:
    with drafted(target) as draft:
        shutil.copytree(source, draft, symlinks=True)
