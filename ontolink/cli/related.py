from pathlib import Path
from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import AnyTerm, Context, Format
from ontolink.cli.shared.printing import show_links
from ontolink.options import TOP, Filters


def related(
    work: Work,
    term: AnyTerm = None,
    *,
    to: Annotated[str, "ONTOLOGY", 'An ontology, a term and all below it, or "all".'],
    context: Context = None,
    top: Annotated[int, "How many for each term; 0 for all."] = TOP,
    from_file: Annotated[
        Path | None, "FILE", "A table with the columns subject and context."
    ] = None,
    format: Format = "table",
    **filters: Annotated[Any, Filters],
) -> None:
    """Rank the best objects for one term, significant or not."""
    rows = work.related(term, to=to, context=context, top=top, from_file=from_file, **filters)
    show_links(rows, format)
