from typing import Annotated

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, Format, Limit
from ontolink.cli.shared.printing import show_best
from ontolink.options import LIMIT


def bridge(
    work: Work,
    term: Annotated[str | None, "Only pairs with this term."] = None,
    *,
    context: Branch = None,
    to: Annotated[str | None, "ONTOLOGY", "Only objects in this ontology or branch."] = None,
    limit: Limit = LIMIT,
    format: Format = "table",
) -> None:
    """Rank the pairs that share no document, but share linked terms."""
    from ontolink.cli.shared.link_table import bridge_table

    rows = work.bridge(term, context, to=to, limit=limit and limit + 1)
    rows = bridge_table(rows) if format == "table" else rows
    show_best(rows, format, rows.columns, limit)
