from typing import Annotated

from typer import BadParameter, Option

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import (
    Format,
)
from ontolink.cli.shared.printing import show
from ontolink.options import (
    MATCHES,
)


def status(
    work: Work,
    ontologies: Annotated[bool, Option("--ontologies", help="List the ontologies.")] = False,
    runs: Annotated[bool, Option("--runs", help="List the alignments.")] = False,
    origins: Annotated[
        bool, Option("--origins", help="List the files and queries that were indexed.")
    ] = False,
    sources: Annotated[bool, Option("--sources", help="List the documents' sources.")] = False,
    matches: Annotated[
        bool, Option("--matches", help="List each ontology's commonest matched phrases.")
    ] = False,
    top: Annotated[int, Option(min=0, help="With --matches, how many; 0 for all.")] = MATCHES,
    format: Format = "table",
) -> None:
    """Show what the workspace holds, and what is stale or unfinished."""
    wanted = ontologies, runs, origins, sources, matches
    if sum(wanted) > 1:
        raise BadParameter("ask for one list at a time")
    lists = work.ontologies, work.runs, work.origins, work.sources, lambda: work.matches(top)
    show(lists[wanted.index(True)]() if any(wanted) else work.status(), format)
