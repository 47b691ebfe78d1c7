from typing import Annotated

from typer import BadParameter

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format
from ontolink.cli.shared.printing import show
from ontolink.options import MATCHES


def status(
    work: Work,
    *,
    ontologies: Annotated[bool, "List the ontologies."] = False,
    runs: Annotated[bool, "List the alignments."] = False,
    origins: Annotated[bool, "List the files and queries that were indexed."] = False,
    sources: Annotated[bool, "List the documents' sources."] = False,
    matches: Annotated[bool, "List each ontology's commonest matched phrases."] = False,
    top: Annotated[int, "With --matches, how many; 0 for all."] = MATCHES,
    format: Format = "table",
) -> None:
    """Show what the workspace holds, and what is stale or unfinished."""
    wanted = ontologies, runs, origins, sources, matches
    if sum(wanted) > 1:
        raise BadParameter("ask for one list at a time")
    lists = work.ontologies, work.runs, work.origins, work.sources, lambda: work.matches(top)
    show(lists[wanted.index(True)]() if any(wanted) else work.status(), format)
