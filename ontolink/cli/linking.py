"""The commands that make and read stored links."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontolink.cli.options import (
    BranchOption,
    Format,
    FormatOption,
    LimitOption,
    MinDocumentsOption,
    MinScoreOption,
    Objects,
    SchedulerOption,
    SourceOption,
    Subjects,
    WorkspaceOption,
    YearsOption,
    open_workspace,
    pairs,
    say,
    show,
)

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()


class Method(StrEnum):
    exhaustive = "exhaustive"
    paper = "paper"


@app.command()
def align(
    subjects: Subjects,
    objects: Objects,
    context: Annotated[
        str | None,
        typer.Option(metavar="CONTEXTS", help="An ontology, or a term and all below it."),
    ] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Apply only --min-score and --min-documents.")
    ] = False,
    method: Annotated[Method, typer.Option(help="How triples are searched.")] = Method.exhaustive,
    prune: Annotated[
        float, typer.Option(help="The paper's search skips what lies below a lower score.")
    ] = 0.0,
    min_score: MinScoreOption = 20.0,
    min_documents: MinDocumentsOption = 3,
    years: YearsOption = None,
    source: SourceOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace links that were made with other options.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .tsv, .csv, .json or .parquet; store nothing."),
    ] = None,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Find and store the links between two ontologies, within each context."""
    with open_workspace(workspace) as work:
        counts = work.align(
            subjects,
            objects,
            context,
            all=all,
            method=method.value,
            prune=prune,
            min_score=min_score,
            min_documents=min_documents,
            years=years,
            sources=source or (),
            replace=replace,
            output=output,
            scheduler=scheduler,
        )
    if format == Format.table:
        print(describe_run(counts, all))
    else:
        show(counts, format)


def describe_run(counts: "pl.DataFrame", all: bool = False) -> str:
    meanings = {
        "tested": "triples tested",
        "significant": "pass the score and document thresholds",
        "negative": "removed as negative: the terms avoid each other",
        "tautology": "removed as tautologies: the same words, or the context's",
        "echo": "removed as echoes of other links",
        "artefact": "removed as artefacts of mixed sources and lengths",
        "links": "links",
    }
    shown = [name for name, meaning in meanings.items() if not (all and "removed" in meaning)]
    width = len(f"{counts['tested'][0]:,}")
    return "\n".join(f"{counts[name][0]:>{width},} {meanings[name]}" for name in shown)


@app.command()
def links(
    term: Annotated[str | None, typer.Argument(help="Only this term's links.")] = None,
    context: BranchOption = None,
    below: Annotated[bool, typer.Option("--below", help="Also those of terms below TERM.")] = False,
    specific: Annotated[
        bool, typer.Option("--specific", help="Only links stronger in their context than outside.")
    ] = False,
    limit: LimitOption = 20,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show stored links, best first."""
    with open_workspace(workspace) as work:
        rows = work.links(term, context, below=below, specific=specific, limit=limit and limit + 1)
    show_links(rows.head(limit or rows.height), format)
    if 0 < limit < rows.height:
        say(f"These are the best {limit}; --limit 0 gives all.")


def show_links(rows: "pl.DataFrame", format: Format) -> None:
    shown = ["subject_name", "object_name", "context_name", "both", "score", "relevance"]
    shown += ["specificity", "direction", "stale"]
    usual = {"context_name": "", "specificity": None, "direction": "positive", "stale": False}
    telling = [name for name in shown if name in rows.columns]
    telling = [n for n in telling if n not in usual or rows[n].ne_missing(usual[n]).any()]
    show(rows, format, telling)


@app.command()
def cypher(
    query: Annotated[
        str | None, typer.Argument(help="Cypher, or a saved query's name. Without it, list those.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter: JSON, or else plain text."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change a Neo4j graph.")] = False,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Query the graph."""
    if query is None:
        from ontolink.stores.saved_queries import list_saved_queries

        show(list_saved_queries(), format)
        return
    parameters = {name: _value(text) for name, text in pairs(param, "--param").items()}
    with open_workspace(workspace) as work:
        show(work.cypher(query, parameters, write=write), format)


def _value(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return text
