"""The commands that change and describe what a workspace holds."""

from typing import Annotated

import typer

from ontolink.cli.options import (
    Format,
    FormatOption,
    SchedulerOption,
    WorkspaceOption,
    open_workspace,
    pairs,
    say,
    show,
)

app = typer.Typer()


@app.command()
def load(
    sources: Annotated[list[str], typer.Argument(help="Files, URLs or OBO Foundry ids.")],
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Its name, if not its id prefix.")
    ] = None,
    relations: Annotated[
        str, typer.Option(metavar="LIST", help="The relations that make the hierarchy.")
    ] = "is_a,part_of",
    replace: Annotated[
        bool, typer.Option("--replace", help="Allow a slim, a subset or an older release.")
    ] = False,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Load ontologies, and annotate the stored documents with them."""
    chosen = relations.replace(",", " ").split()
    with open_workspace(workspace) as work:
        rows = work.load(sources, name=name, relations=chosen, replace=replace, scheduler=scheduler)
    show(rows, format)


@app.command()
def index(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files, folders or globs; - for standard input.")
    ] = None,
    pubmed: Annotated[str | None, typer.Option(metavar="QUERY", help="A PubMed search.")] = None,
    trials: Annotated[
        str | None, typer.Option(metavar="QUERY", help="A ClinicalTrials.gov search.")
    ] = None,
    background: Annotated[
        int, typer.Option(min=0, metavar="N", help="Add N random PubMed records, as an outside.")
    ] = 0,
    keywords: Annotated[
        bool, typer.Option("--keywords", help="Also annotate MeSH headings and keywords.")
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=NAME", help="The column that holds a field, as text=Summary."),
    ] = None,
    keep_retracted: Annotated[
        bool, typer.Option("--keep-retracted", help="Keep retracted papers and errata.")
    ] = False,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Annotate documents and store them."""
    with open_workspace(workspace) as work:
        rows = work.index(
            paths or [],
            pubmed=pubmed,
            trials=trials,
            background=background,
            keywords=keywords,
            columns=pairs(column, "--column"),
            keep_retracted=keep_retracted,
            scheduler=scheduler,
        )
    show(rows, format)


@app.command()
def remove(
    ontology: Annotated[str | None, typer.Argument(help="Its links go with it.")] = None,
    origin: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A file, folder or query that documents came from."),
    ] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Remove an ontology, or the documents from one origin."""
    if not ontology and not origin:
        raise typer.BadParameter("give an ontology or --origin")
    with open_workspace(workspace) as work:
        if ontology:
            work.remove_ontology(ontology)
            say(f"Removed {ontology}.")
        if origin:
            say(f"Removed {work.remove_documents(origin):,} documents.")


@app.command()
def status(
    ontologies: Annotated[bool, typer.Option("--ontologies", help="List the ontologies.")] = False,
    runs: Annotated[bool, typer.Option("--runs", help="List the alignments.")] = False,
    origins: Annotated[
        bool, typer.Option("--origins", help="List the files and queries that were indexed.")
    ] = False,
    sources: Annotated[
        bool, typer.Option("--sources", help="List the documents' sources.")
    ] = False,
    matches: Annotated[
        bool, typer.Option("--matches", help="List each ontology's commonest matched phrases.")
    ] = False,
    top: Annotated[int, typer.Option(min=0, help="With --matches, how many; 0 for all.")] = 25,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show what the workspace holds, and what is stale or unfinished."""
    with open_workspace(workspace) as work:
        lists = [
            (ontologies, work.ontologies),
            (runs, work.runs),
            (origins, work.origins),
            (sources, work.sources),
            (matches, lambda: work.matches(top)),
        ]
        chosen = [rows for wanted, rows in lists if wanted] or [work.status]
        if len(chosen) > 1:
            raise typer.BadParameter("ask for one list at a time")
        show(chosen[0](), format)


@app.command()
def attach(
    id: Annotated[str | None, typer.Argument(help="Default: the one that Neo4j holds.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Share the servers' data with the workspace that made it."""
    with open_workspace(workspace) as work:
        say(f"This is now workspace {work.attach(id)}.")
