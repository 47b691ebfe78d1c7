from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import AnyTerm, Context, Format, Plot
from ontolink.cli.shared.printing import check_plot, show, show_best
from ontolink.errors import OntolinkError
from ontolink.options import LIMIT, Filters, Significance


def trend(
    work: Work,
    subject: AnyTerm = None,
    object: Annotated[str | None, "The other term of the pair."] = None,
    *,
    context: Context = None,
    plot: Plot = None,
    emerging: Annotated[bool, "List the rising links. The default with no terms."] = False,
    all: Annotated[bool, "With --emerging: every link, rising or not."] = False,
    limit: Annotated[int, "With --emerging: how many; 0 for all."] = LIMIT,
    format: Format = "table",
    **options: Annotated[Any, Significance],
) -> None:
    """Show a pair's evidence by year, or the links that are emerging."""
    from ontolink.output.trend_plot import plot_trend

    if subject is None and not plot:
        rows = work.emerging(context, all=all, **{name: options[name] for name in vars(Filters())})
        shown = ["subject_name", "object_name", "context_name", "both", "first_year", "growth", "q"]
        show_best(rows, format, shown, limit)
        return
    if subject is None or object is None or emerging or all:
        raise OntolinkError(
            "give two terms, which --plot can draw, or no terms for --emerging and --all"
        )
    check_plot(work.path, plot)
    rows = work.trend(subject, object, context, **options)
    shown = ["year", "year_documents", "year_both", "both", "subject_only", "object_only"]
    show(
        rows,
        format,
        [*shown, "neither", "score", *["context_score", "kind"] * bool(context), "significant"],
    )
    if plot:
        plot_trend(rows, plot, options["min_score"])
