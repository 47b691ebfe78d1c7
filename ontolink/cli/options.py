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
Term = Annotated[str, typer.Argument(help="An id, a name or a synonym.")]
Subjects = Annotated[str, typer.Argument(help="An ontology, or a term and all below it.")]
Objects = Annotated[str, typer.Argument(help='The same, or "all" for every other ontology.')]
ContextOption = Annotated[
    str | None, typer.Option("--context", metavar="TERM", help="Only this context's documents.")
]
BranchOption = Annotated[
    str | None,
    typer.Option("--context", metavar="TERM", help="Only this context and all below it."),
]
YearsOption = Annotated[
    str | None,
    typer.Option("--years", metavar="RANGE", help="Only these years: 2010-2020, 2015- or 1999."),
]
SourceOption = Annotated[
    list[str] | None,
    typer.Option("--source", metavar="NAME", help="Only this source's documents. Can be repeated."),
]
MinScoreOption = Annotated[float, typer.Option("--min-score", help="A link scores over this.")]
MinDocumentsOption = Annotated[
    int, typer.Option("--min-documents", min=1, help="A link has at least this many documents.")
]
LimitOption = Annotated[int, typer.Option("--limit", min=0, help="How many rows; 0 for all.")]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster."),
]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    if wrong := [each for each in given or () if "=" not in each]:
        raise typer.BadParameter(f'"{wrong[0]}" is not NAME=VALUE', param_hint=option)
    return dict(each.split("=", 1) for each in given or ())


def workspace_path(given: Path | None) -> Path:
    return given or Path(os.environ.get("ONTOLINK_WORKSPACE") or ".ontolink")


def open_workspace(given: Path | None) -> "Workspace":
    from ontolink.workspace import Workspace

    return Workspace(given)


def show(rows: "pl.DataFrame", format: Format, shown: "Sequence[str] | None" = None) -> None:
    from ontolink.output.tables import write_rows

    write_rows(rows, format, shown=shown)


def say(text: str) -> None:
    """A remark for the user. Standard output is kept for rows."""
    typer.echo(text, err=True)


def check_plot(path: Path | None) -> None:
    from ontolink.io.atomic import check_path
    from ontolink.io.figures import SUFFIXES

    if path:
        check_path(path, SUFFIXES)
