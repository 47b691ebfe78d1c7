"""Rows written to a file in the format that its name asks for, whole or not at all."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from ontolink.errors import InputError, writing_to
from ontolink.output.tables import write_rows

SUFFIXES = ".tsv", ".csv", ".json", ".parquet"


def check_path(path: Path, suffixes: Sequence[str]) -> None:
    """Fail before the work, not after it."""
    if path.suffix.lower() not in suffixes:
        raise InputError(path, f"the name must end in one of {', '.join(suffixes)}")
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    if path.is_dir():
        raise InputError(path, "it is a folder")


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if all goes well."""
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    with writing_to(path), tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).replace(path)


def write_batches(batches: Iterable[pl.DataFrame], path: Path) -> None:
    """There must be at least one batch, even if it is empty. One is in memory at a time."""
    format = path.suffix.lower()[1:]
    if format == "parquet":
        write_parquet_batches(batches, path)
        return
    with drafted(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        if format != "json":
            for number, rows in enumerate(batches):
                write_rows(rows, format, stream, header=not number)
            return
        stream.write("[")
        for number, rows in enumerate(rows for rows in batches if rows.height):
            stream.write("," * bool(number) + rows.write_json()[1:-1])
        stream.write("]\n")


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
