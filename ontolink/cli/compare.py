from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, Limit, Objects, Plot, Subjects
from ontolink.cli.shared.printing import check_plot, say, show
from ontolink.options import Significance


def compare(
    work: Work,
    subjects: Subjects,
    objects: Objects,
    first: Annotated[str, "CONTEXT", "One context."],
    second: Annotated[str, "CONTEXT", "The other."],
    *,
    all: Annotated[bool, "Every pair with enough documents, link or not."] = False,
    limit: Limit = 0,
    plot: Plot = None,
    format: Format = "table",
    **options: Annotated[Any, Significance],
) -> None:
    """Test which links differ between two contexts."""
    from ontolink.cli.shared.link_table import comparison_table
    from ontolink.output.comparison_figure import plot_comparison

    check_plot(work.path, plot)
    rows = work.compare(subjects, objects, first, second, all=all, **options)
    best = rows.head(limit or rows.height)
    show(comparison_table(best) if format == "table" else best, format)
    if verdicts := rows.group_by("verdict", maintain_order=True).len().rows():
        say("; ".join(f"{verdict}: {count:,}" for verdict, count in verdicts))
    if plot:
        plot_comparison(best, plot)
