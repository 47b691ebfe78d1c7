"""Claims in files, with nothing stored."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from ontolink.corpus import read_documents
from ontolink.operations.annotate import dictionary_sources
from ontolink.options import ReadOptions


def claims(
    workspace: Path,
    paths: Sequence[Path],
    sources: Sequence[str],
    phrases: Path | None,
    associated: bool,
    **options: Annotated[Any, ReadOptions],
) -> Iterator[pl.DataFrame]:
    """Batches of claims. The workspace, if there is one, lends its ontologies and its phrases."""
    from ontolink.claims.rows import claim_batches

    chosen = ReadOptions(**options)
    records = read_documents(paths, columns=chosen.columns, keep_retracted=True, given=chosen.given)
    ontologies, corrections = dictionary_sources(workspace, sources, phrases)
    return claim_batches(records, ontologies, corrections, chosen.given, associated)
