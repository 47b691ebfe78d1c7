"""Rows written to a file in the format that its name asks for, whole or not at all."""

from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from ontolink.io.atomic import drafted
from ontolink.output.tables import write_all

SUFFIXES = ".tsv", ".csv", ".json", ".parquet"


def write_batches(batches: Iterable[pl.DataFrame], path: Path) -> None:
    """There must be at least one batch, even if it is empty. One is in memory at a time."""
    format = path.suffix.lower()[1:]
    if format == "parquet":
        write_parquet_batches(batches, path)
        return
    with drafted(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        write_all(batches, format, stream)


def write_parquet_batches(
    batches: Iterable[pl.DataFrame], path: Path, metadata: Callable[[], dict[str, str]] = dict
) -> None:
    """`metadata` is asked for after the last batch, as it may describe them."""
    with drafted(path) as draft:
        parts: list[Path] = []
        for rows in batches:
            parts.append(draft.with_name(f"{path.name}.{len(parts)}"))
            rows.write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(draft, metadata=metadata() or None)
