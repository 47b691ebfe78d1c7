from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import (
    AnyTerm,
    Context,
    Format,
)
from ontolink.cli.shared.printing import LINK, show_best
from ontolink.options import (
    TOP,
    Filters,
)


def related(
    work: Work,
    to: Annotated[
        str, Option(metavar="ONTOLOGY", help='An ontology, a term and all below it, or "all".')
    ],
    term: AnyTerm = None,
    context: Context = None,
    top: Annotated[int, Option(min=0, help="How many for each term; 0 for all.")] = TOP,
    from_file: Annotated[
        Path | None, Option(metavar="FILE", help="A table with the columns subject and context.")
    ] = None,
    format: Format = "table",
    **filters: Annotated[Any, Filters],
) -> None:
    """Rank the best objects for one term, significant or not."""
    rows = work.related(term, to=to, context=context, top=top, from_file=from_file, **filters)
    show_best(rows, format, LINK)
