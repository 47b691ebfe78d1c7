"""What the commands share."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from collections.abc import Sequence

    import polars as pl

    from ontolink.workspace import Workspace


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    csv = "csv"
    json = "json"


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How rows are printed.")
]
WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        metavar="DIR",
        help="The workspace. Default: $ONTOLINK_WORKSPACE, else .ontolink here.",
    ),
]


def workspace_path(given: Path | None) -> Path:
    return given or Path(os.environ.get("ONTOLINK_WORKSPACE") or ".ontolink")


def open_workspace(given: Path | None) -> "Workspace":
    from ontolink.workspace import Workspace

    return Workspace(given)


def show(rows: "pl.DataFrame", format: Format, shown: "Sequence[str] | None" = None) -> None:
    from ontolink.output.tables import write_rows

    write_rows(rows, format, shown=shown)
