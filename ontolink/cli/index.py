from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, Scheduler
from ontolink.cli.shared.printing import show
from ontolink.options import IndexOptions


def index(
    work: Work,
    paths: Annotated[list[str] | None, "Files, folders or globs; - for standard input."] = None,
    *,
    pubmed: Annotated[str | None, "QUERY", "A PubMed search."] = None,
    trials: Annotated[str | None, "QUERY", "A ClinicalTrials.gov search."] = None,
    background: Annotated[int, "N", "Add N random PubMed records, as an outside."] = 0,
    scheduler: Scheduler = None,
    format: Format = "table",
    **options: Annotated[Any, IndexOptions],
) -> None:
    """Annotate documents and store them."""
    options |= {"pubmed": pubmed, "trials": trials, "background": background}
    show(work.index(paths or [], scheduler=scheduler, **options), format)
