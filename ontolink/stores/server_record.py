"""What `up` writes down about a server. It outlives `down`, as the server still holds the data."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ontolink.errors import InputError


@dataclass(frozen=True)
class Record:
    id: str
    password: str = field(repr=False)
    ports: dict[str, int]
    ca_file: str | None = None


def record_path(workspace: Path, server: str) -> Path:
    return workspace / "servers" / f"{server}.json"


def read_record(workspace: Path, server: str) -> Record | None:
    path = record_path(workspace, server)
    if not path.exists():
        return None
    try:
        return Record(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        cause = "the file with this server's password is damaged; restore it from a backup"
        raise InputError(path, cause) from error


def write_record(workspace: Path, server: str, record: Record) -> None:
    path = record_path(workspace, server)
    # A temporary file is private from its first byte, and replaces the old one in one step.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        json.dump(asdict(record), draft, indent=2)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
