from pathlib import Path
from typing import Annotated, Any, Literal

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, LinkedTerm
from ontolink.cli.shared.printing import say_written
from ontolink.options import LinkFilters


def export(
    work: Work,
    term: LinkedTerm = None,
    *,
    output: Annotated[Path, "PATH", "A file, or a folder for KGX."],
    format: Annotated[
        Literal["tsv", "csv", "parquet", "graphml", "kgx", "rdf"] | None,
        "Default: what the file's name says.",
    ] = None,
    context: Branch = None,
    **filters: Annotated[Any, LinkFilters],
) -> None:
    """Write stored links, with their provenance, for other tools."""
    say_written(work.export(term, context, output=output, format=format, **filters), output)
