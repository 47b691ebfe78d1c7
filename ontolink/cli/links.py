from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, Format, LinkedTerm
from ontolink.cli.shared.printing import say_cut, show_best, show_links, show_reversals
from ontolink.options import LIMIT, LinkFilters


def links(
    work: Work,
    term: LinkedTerm = None,
    *,
    context: Branch = None,
    reversals: Annotated[bool, "List the pairs whose sign differs between two contexts."] = False,
    limit: Annotated[int, "How many pairs in a table, or else rows; 0 for all."] = LIMIT,
    format: Format = "table",
    **filters: Annotated[Any, LinkFilters],
) -> None:
    """Show stored links, best first."""
    if reversals:
        show_reversals(work.reversals(term, context, **filters), format, limit)
        return
    rows = work.links(
        term, context, limit=limit and limit + 1, by_pair=format == "table", **filters
    )
    if format != "table":
        show_best(rows, format, rows.columns, limit)
        return
    show_links(best := rows.filter(rows["pair"] <= (limit or rows.height)), format)
    if best.height < rows.height:
        say_cut(limit)
