"""Rows as a table for people, or as TSV, CSV or JSON for programs."""

import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

import polars as pl

from ontolink.output.quotes import printable

# Spreadsheets run a cell that starts with one of these as a formula.
_FORMULA = r"^([=+\-@\t\r])"
_PLAIN_ROWS = 500


def write_rows(
    rows: pl.DataFrame,
    format: str,
    stream: TextIO | None = None,
    *,
    shown: Sequence[str] | None = None,
    header: bool = True,
) -> None:
    """Write every column, except that a table has only those `shown`."""
    stream = stream or sys.stdout
    if format == "json":
        stream.write(rows.write_json() + "\n")
    elif format == "table":
        _write_table(flatten(rows.select(shown or rows.columns)), stream)
    else:
        cells = flatten(rows).with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
        cells = cells.with_columns(pl.col(pl.String).replace("", None))
        separator = {"tsv": "\t", "csv": ","}[format]
        for first in range(0, max(cells.height, 1), 100_000):
            chunk = cells.slice(first, 100_000)
            stream.write(chunk.write_csv(separator=separator, include_header=header and not first))


def write_all(batches: Iterable[pl.DataFrame], format: str, stream: TextIO | None = None) -> None:
    """Several batches as one table, with one in memory at a time."""
    stream = stream or sys.stdout
    if format != "json":
        for number, rows in enumerate(batches):
            write_rows(rows, format, stream, header=not number)
        return
    mark = "["
    for rows in (rows for rows in batches if rows.height):
        stream.write(mark + rows.write_json()[1:-1])
        mark = ","
    stream.write("[]\n" if mark == "[" else "]\n")


def flatten(rows: pl.DataFrame) -> pl.DataFrame:
    """Lists joined with `|`, as KGX does, and records as JSON."""

    def flat(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
        if isinstance(kind, pl.List):
            items = flat(pl.element(), kind.inner).cast(pl.String)  # type: ignore[arg-type]
            return column.list.eval(items).list.join("|")
        return column.struct.json_encode() if isinstance(kind, pl.Struct) else column

    nested = [(at, kind) for at, kind in enumerate(rows.dtypes) if kind.is_nested()]
    return rows.with_columns(flat(pl.nth(at), kind) for at, kind in nested)


def _write_table(rows: pl.DataFrame, stream: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if rows.is_empty():
        return
    cells = [[_cell(value) for value in row] for row in rows.iter_rows()]
    numeric = [kind.is_numeric() for kind in rows.dtypes]
    # A pipe gets one line for each row, and so does a table too long to lay out quickly.
    if not stream.isatty() or rows.height > _PLAIN_ROWS:
        lines = [rows.columns, *cells]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.rjust if right else str.ljust for right in numeric]
        for line in lines:
            padded = (pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True))
            stream.write("  ".join(padded).rstrip() + "\n")
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name, right in zip(rows.columns, numeric, strict=True):
        table.add_column(Text(name), justify="right" if right else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    Console(file=stream).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"
    return "" if value is None else printable(str(value))
