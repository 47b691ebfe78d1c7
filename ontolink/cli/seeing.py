"""The commands that show stored links, or hand them to other tools."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ontolink.cli.options import BranchOption, WorkspaceOption, open_workspace, say

app = typer.Typer()


class Colouring(StrEnum):
    ontology = "ontology"
    cluster = "cluster"


class ExportFormat(StrEnum):
    tsv = "tsv"
    csv = "csv"
    parquet = "parquet"
    graphml = "graphml"
    kgx = "kgx"
    rdf = "rdf"


LinkedTerm = Annotated[str | None, typer.Argument(help="Only this term's links.")]
BelowOption = Annotated[bool, typer.Option("--below", help="Also those of terms below TERM.")]
SpecificOption = Annotated[
    bool, typer.Option("--specific", help="Only links stronger in their context than outside.")
]


@app.command()
def view(
    output: Annotated[
        Path, typer.Option(metavar="FILE", help="A page (.html) or a figure (.svg, .pdf, .png).")
    ],
    term: LinkedTerm = None,
    context: BranchOption = None,
    below: BelowOption = False,
    specific: SpecificOption = False,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0, help="How many links; 0 for all, up to 5,000. Default: 500, or 30 in a figure."
        ),
    ] = None,
    colour: Annotated[
        Colouring,
        typer.Option("--colour", "--color", case_sensitive=False, help="What colours a term."),
    ] = Colouring.ontology,
    workspace: WorkspaceOption = None,
) -> None:
    """Draw the best links, as a page to explore or a figure."""
    with open_workspace(workspace) as work:
        count = work.view(
            term,
            context,
            output=output,
            below=below,
            specific=specific,
            limit=limit,
            colour=colour.value,
        )
    _say_written(count, output)


@app.command()
def export(
    output: Annotated[Path, typer.Option(metavar="PATH", help="A file, or a folder for KGX.")],
    term: LinkedTerm = None,
    format: Annotated[
        ExportFormat | None,
        typer.Option(case_sensitive=False, help="Default: what the file's name says."),
    ] = None,
    context: BranchOption = None,
    below: BelowOption = False,
    specific: SpecificOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Write stored links, with their provenance, for other tools."""
    with open_workspace(workspace) as work:
        count = work.export(
            term, context, output=output, format=format, below=below, specific=specific
        )
    _say_written(count, output)


@app.command()
def browse(
    term: LinkedTerm = None,
    context: BranchOption = None,
    print_only: Annotated[
        bool, typer.Option("--print", help="Print the address, and open nothing.")
    ] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Open Neo4j Browser on the best links."""
    import webbrowser

    from ontolink.stores.server_record import record_path

    with open_workspace(workspace) as work:
        url = work.browser_url(term, context)
    if print_only:
        print(url)
        return
    record = record_path(work.path, "neo4j")
    password = f" The password that `up` made is in {record}." * record.exists()
    say(f"Sign in, then run the query that waits in the editor.{password}")
    if not webbrowser.open(url):
        say("No web browser could be started here. Open this address in one:")
        print(url)


def _say_written(count: int, path: Path) -> None:
    say(f"Wrote {count:,} link{'s' * (count != 1)} to {path}.")
