from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, Scheduler
from ontolink.cli.shared.printing import show
from ontolink.errors import OntolinkError


def refresh(work: Work, *, scheduler: Scheduler = None, format: Format = "table") -> None:
    """Repeat every stale or unfinished alignment."""
    rows = work.refresh(scheduler=scheduler)
    show(rows, format)
    if failed := (rows["outcome"] == "failed").sum():
        raise OntolinkError(f"{failed} of {rows.height} alignments could not be repeated")
