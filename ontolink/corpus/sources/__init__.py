"""Services that answer a query with documents."""

from pathlib import Path

from ontolink.corpus.document import Origin


def pubmed_origin(query: str, *, spool: Path, keep_retracted: bool = False) -> Origin:
    raise NotImplementedError


def trials_origin(query: str, *, spool: Path) -> Origin:
    raise NotImplementedError


def background_origin(count: int, *, spool: Path, seed: int = 0) -> Origin:
    raise NotImplementedError
