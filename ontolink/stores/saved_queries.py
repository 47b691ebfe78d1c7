"""The queries of the `cypher` folder. Each starts with comments: what it finds, then one line
for each parameter, as `$name: a term` or `$name = default`."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

_PACKAGE = Path(__file__).parents[1]
# A wheel has the folder inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"


class SavedQuery(NamedTuple):
    description: str
    terms: list[str]
    defaults: dict[str, Any]
    text: str


def saved_queries() -> dict[str, SavedQuery]:
    paths = sorted(path for path in FOLDER.glob("*.cypher") if path.stem != "schema")
    return {path.stem: _parse(path.read_text("utf-8")) for path in paths}


def list_saved_queries() -> pl.DataFrame:
    return pl.DataFrame(
        {"name": name, "parameters": ", ".join([*q.terms, *q.defaults]), "finds": q.description}
        for name, q in saved_queries().items()
    )


def schema() -> list[str]:
    lines = (FOLDER / "schema.cypher").read_text("utf-8").splitlines()
    return [line.rstrip(";") for line in lines if not line.startswith("//")]


def _parse(text: str) -> SavedQuery:
    defaults = re.findall(r"^// \$(\w+) = (.+)$", text, re.MULTILINE)
    return SavedQuery(
        description=text.partition("\n")[0].removeprefix("// "),
        terms=re.findall(r"^// \$(\w+): a term$", text, re.MULTILINE),
        defaults={name: json.loads(value) for name, value in defaults},
        text=text,
    )
