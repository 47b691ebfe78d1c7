"""Stored links as rows."""

from typing import Annotated, Any

import polars as pl

from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.options import LinkFilters


def links(
    reader: Reader,
    /,
    term: str | None = None,
    context: str | None = None,
    *,
    limit: int | None = None,
    **filters: Annotated[Any, LinkFilters],
) -> pl.DataFrame:
    """Stored links, best first: those of `term` (and the terms `below` it), within `context`
    and all below that. `specific` keeps those that are stronger there than outside."""
    return Selection(reader, term, context, LinkFilters(**filters)).links(limit)
