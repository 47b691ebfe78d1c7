"""What `up` writes down about a server. It outlives `down`, as the server still holds the data."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ontolink.errors import InputError
from ontolink.io.atomic import drafted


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
    with drafted(record_path(workspace, server), secret=True) as draft:
        draft.write_text(json.dumps(asdict(record), indent=2))
