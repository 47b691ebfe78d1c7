from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, LinkedTerm
from ontolink.cli.shared.printing import say_written
from ontolink.options import Colouring, LinkFilters


def view(
    work: Work,
    term: LinkedTerm = None,
    *,
    output: Annotated[Path, "FILE", "A page (.html) or a figure (.svg, .pdf, .png)."],
    context: Branch = None,
    limit: Annotated[
        int | None, "How many; 0 for all, up to 5,000. Default: 500, or 30 in a figure."
    ] = None,
    colour: Annotated[
        Colouring, Option("--colour", "--color", case_sensitive=False, help="What colours a term.")
    ] = "ontology",
    **filters: Annotated[Any, LinkFilters],
) -> None:
    """Draw the best links, as a page to explore or a figure."""
    count = work.view(term, context, output=output, limit=limit, colour=colour, **filters)
    say_written(count, output)
