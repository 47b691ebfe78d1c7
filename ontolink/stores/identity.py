"""Whose data this is, and in which format."""

import json
import re
import secrets
from pathlib import Path

from ontolink.errors import InputError, StoreError
from ontolink.io.atomic import drafted
from ontolink.stores.locks import lock

FORMAT = 2
_FILE = "workspace.json"


def check_format(found: int, where: object) -> int:
    if found > FORMAT:
        raise StoreError(
            f"{where} is in format {found}, and this ontolink reads up to {FORMAT}; upgrade it"
        )
    return found


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{12}", text))


def exists(workspace: Path) -> bool:
    return (workspace / _FILE).exists()


def read(workspace: Path) -> tuple[str, int]:
    """Its id and its format."""
    path = workspace / _FILE
    try:
        record = json.loads(path.read_bytes())
        format = check_format(record["format"], path)
        return str(record["id"]), format
    except FileNotFoundError:
        raise StoreError(
            f"there is no workspace at {workspace}. Start one with `ontolink load` or "
            "`ontolink demo`, or name another with --workspace"
        ) from None
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(path, "it is damaged; it should hold a format and an id") from error


def create(workspace: Path) -> None:
    """Give the workspace an id, unless it has one."""
    workspace.mkdir(parents=True, exist_ok=True)
    with lock(workspace, "identity"):
        if not exists(workspace):
            write_id(workspace, secrets.token_hex(6))


def write_id(workspace: Path, id: str) -> None:
    with drafted(workspace / _FILE) as draft:
        draft.write_text(json.dumps({"format": FORMAT, "id": id}) + "\n")
