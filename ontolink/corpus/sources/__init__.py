"""Services that answer a query with documents. Nothing is asked until the records are read.

`spool` is a folder where replies are kept, so that an interrupted fetch resumes. Delete it once
the records are stored.
"""

from pathlib import Path

from ontolink.corpus.document import Origin
from ontolink.corpus.entry import records
from ontolink.errors import OntolinkError


def pubmed_origin(query: str, *, spool: Path, keep_retracted: bool = False) -> Origin:
    """Every PubMed record that matches the query."""
    from ontolink.corpus.sources.pubmed import matching

    found = records(matching(_checked(query), spool), "pubmed", keep_retracted)
    return Origin(f"pubmed:{query}", found)


def trials_origin(query: str, *, spool: Path) -> Origin:
    """Every ClinicalTrials.gov study that matches the query."""
    from ontolink.corpus.sources.trials import matching

    return Origin(f"trials:{query}", records(matching(_checked(query), spool), "clinicaltrials"))


def background_origin(count: int, *, spool: Path, seed: int = 0) -> Origin:
    """A uniform sample of PubMed's records that have an abstract. With the same seed, a larger
    sample holds a smaller one."""
    from ontolink.corpus.sources.pubmed import sample

    if count < 1:
        raise OntolinkError("a background sample needs at least one document")
    return Origin("background", sample(count, spool, seed))


def _checked(query: str) -> str:
    if not query.strip():
        raise OntolinkError("the query is empty")
    return query
