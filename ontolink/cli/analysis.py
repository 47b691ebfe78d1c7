"""The commands that turn links into hypotheses."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontolink.cli.options import (
    ContextOption,
    Format,
    FormatOption,
    LimitOption,
    MinDocumentsOption,
    MinScoreOption,
    SourceOption,
    WorkspaceOption,
    YearsOption,
    check_plot,
    open_workspace,
    say,
    show,
)
from ontolink.errors import OntolinkError

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()
_ITEMS_IN_A_CELL = 3
LinksOption = Annotated[
    str | None,
    typer.Option("--context", metavar="TERM", help="Use the links of this context and below it."),
]


@app.command()
def trend(
    subject: Annotated[str | None, typer.Argument(help="An id, a name or a synonym.")] = None,
    object: Annotated[str | None, typer.Argument(help="The other term of the pair.")] = None,
    context: ContextOption = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the pair as .png, .svg or .pdf.")
    ] = None,
    emerging: Annotated[
        bool, typer.Option("--emerging", help="List the rising links. The default with no terms.")
    ] = False,
    all: Annotated[
        bool, typer.Option("--all", help="With --emerging: every link, rising or not.")
    ] = False,
    limit: Annotated[int, typer.Option(min=0, help="With --emerging: how many; 0 for all.")] = 20,
    min_score: MinScoreOption = 20.0,
    min_documents: MinDocumentsOption = 3,
    years: YearsOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show a pair's evidence by year, or the links that are emerging."""
    if subject is None and not plot:
        with open_workspace(workspace) as work:
            rows = work.emerging(context, all=all, years=years, sources=source or ())
        shown = ["subject_name", "object_name", "context_name", "both", "first_year", "growth", "q"]
        _show_best(rows, limit, format, shown)
        return
    if subject is None or object is None or emerging or all:
        raise OntolinkError(
            "give two terms, which --plot can draw, or no terms for --emerging and --all"
        )
    from ontolink.output.trend_plot import plot_trend

    check_plot(plot)
    with open_workspace(workspace) as work:
        rows = work.trend(
            subject,
            object,
            context,
            min_score=min_score,
            min_documents=min_documents,
            years=years,
            sources=source or (),
        )
    shown = ["year", "year_documents", "year_both", "both", "subject_only", "object_only"]
    show(rows, format, [*shown, "neither", "score", "significant"])
    if plot:
        plot_trend(rows, plot, min_score)


@app.command()
def bridge(
    term: Annotated[str | None, typer.Argument(help="Only pairs with this term.")] = None,
    context: LinksOption = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="ONTOLOGY", help="Only objects in this ontology, or below this term."),
    ] = None,
    limit: LimitOption = 20,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Rank the pairs that are not linked but share linked terms."""
    with open_workspace(workspace) as work:
        rows = work.bridge(term, context, to=to, limit=limit and limit + 1)
    shown = ["subject_name", "object_name", "context_name", "bridge_score", "both", "via_names"]
    _show_best(rows, limit, format, shown)


@app.command()
def enrich(
    genes: Annotated[Path, typer.Argument(help="A file of ids or symbols; - for standard input.")],
    gaf: Annotated[Path, typer.Option(metavar="FILE", help="The genes' annotations.")],
    to: Annotated[
        str, typer.Option(metavar="ONTOLOGY", help="The ontology to test, or a term and all below.")
    ],
    context: LinksOption = None,
    background: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The genes that were measured. Default: all in the GAF."),
    ] = None,
    max_genes: Annotated[
        int, typer.Option(min=0, help="Carry no term with more genes over a link; 0 for any.")
    ] = 500,
    all: Annotated[bool, typer.Option("--all", help="Every tested term, enriched or not.")] = False,
    limit: LimitOption = 20,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Test genes for enrichment in an ontology, carrying their annotations over links."""
    with open_workspace(workspace) as work:
        rows = work.enrich(
            genes,
            gaf=gaf,
            to=to,
            context=context,
            background=background,
            max_genes=max_genes,
            all=all,
        )
    shown = ["term", "term_name", "study_count", "background_count", "fold", "q"]
    _show_best(rows, limit, format, [*shown, "via_names" if "via" in rows.columns else "genes"])


def _show_best(rows: "pl.DataFrame", limit: int, format: Format, shown: list[str]) -> None:
    import polars as pl

    best = rows.head(limit or rows.height)
    if format == Format.table:
        lists = pl.col(pl.List(pl.String))
        rest = lists.list.len().cast(pl.Int64) - _ITEMS_IN_A_CELL
        more = (" and " + rest.cast(pl.String) + " more").name.keep()
        start = lists.list.head(_ITEMS_IN_A_CELL).list.join("; ")
        best = best.with_columns(pl.when(rest > 0).then(start + more).otherwise(start))
        shown = [name for name in shown if name != "context_name" or (best[name] != "").any()]
    show(best, format, shown)
    if best.height < rows.height:
        say(f"These are the best {limit}; --limit 0 gives all.")
