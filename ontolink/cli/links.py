from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, Format, Limit, LinkedTerm
from ontolink.cli.shared.printing import LINK, show_best
from ontolink.options import LIMIT, LinkFilters


def links(
    work: Work,
    term: LinkedTerm = None,
    *,
    context: Branch = None,
    limit: Limit = LIMIT,
    format: Format = "table",
    **filters: Annotated[Any, LinkFilters],
) -> None:
    """Show stored links, best first."""
    show_best(work.links(term, context, limit=limit and limit + 1, **filters), format, LINK, limit)
