"""The commands that answer from the documents, with no stored alignment."""

from pathlib import Path
from typing import Annotated

import typer

from ontolink.cli.linking import show_links
from ontolink.cli.options import (
    ContextOption,
    Format,
    FormatOption,
    LimitOption,
    MinDocumentsOption,
    MinScoreOption,
    Objects,
    SourceOption,
    Subjects,
    Term,
    WorkspaceOption,
    YearsOption,
    check_plot,
    open_workspace,
    say,
    show,
)

app = typer.Typer()


@app.command()
def related(
    to: Annotated[
        str,
        typer.Option(metavar="ONTOLOGY", help='An ontology, a term and all below it, or "all".'),
    ],
    term: Annotated[str | None, typer.Argument(help="An id, a name or a synonym.")] = None,
    context: ContextOption = None,
    top: Annotated[int, typer.Option(min=0, help="How many for each term; 0 for all.")] = 10,
    from_file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table with the columns subject and context."),
    ] = None,
    years: YearsOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Rank the best objects for one term, significant or not."""
    with open_workspace(workspace) as work:
        rows = work.related(
            term,
            to=to,
            context=context,
            top=top,
            from_file=from_file,
            years=years,
            sources=source or (),
        )
    show_links(rows, format)


@app.command()
def explain(
    subject: Term,
    object: Term,
    context: ContextOption = None,
    min_score: MinScoreOption = 20.0,
    min_documents: MinDocumentsOption = 3,
    years: YearsOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show a pair's counts and evidence, and why it is a link or is not."""
    from ontolink.output.explanation import as_one_row, print_explanation

    with open_workspace(workspace) as work:
        explanation = work.explain(
            subject,
            object,
            context,
            min_score=min_score,
            min_documents=min_documents,
            years=years,
            sources=source or (),
        )
    if format == Format.table:
        print_explanation(*explanation)
    else:
        show(as_one_row(*explanation), format)


@app.command()
def compare(
    subjects: Subjects,
    objects: Objects,
    first: Annotated[str, typer.Argument(metavar="CONTEXT", help="One context.")],
    second: Annotated[str, typer.Argument(metavar="CONTEXT", help="The other.")],
    all: Annotated[
        bool, typer.Option("--all", help="Every pair with enough documents, link or not.")
    ] = False,
    limit: LimitOption = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the first rows as .svg, .pdf or .png.")
    ] = None,
    min_score: MinScoreOption = 20.0,
    min_documents: MinDocumentsOption = 3,
    years: YearsOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Test which links differ between two contexts."""
    from ontolink.output.comparison_figure import plot_comparison

    check_plot(plot)
    with open_workspace(workspace) as work:
        rows = work.compare(
            subjects,
            objects,
            first,
            second,
            all=all,
            min_score=min_score,
            min_documents=min_documents,
            years=years,
            sources=source or (),
        )
    shown = ["subject_name", "object_name", "both_1", "both_2", "odds_ratio_1", "odds_ratio_2"]
    show(rows.head(limit or rows.height), format, [*shown, "q", "verdict"])
    if verdicts := rows.group_by("verdict", maintain_order=True).len().rows():
        say("; ".join(f"{verdict}: {count:,}" for verdict, count in verdicts))
    if plot:
        plot_comparison(rows.head(limit or rows.height), plot)


@app.command()
def count(
    terms: Annotated[list[str] | None, typer.Argument(help="Ids, names or synonyms.")] = None,
    context: ContextOption = None,
    years: YearsOption = None,
    source: SourceOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Count the documents that have all of these terms."""
    with open_workspace(workspace) as work:
        print(work.count(*terms or (), context=context, years=years, sources=source or ()))
