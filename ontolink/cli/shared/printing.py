"""Rows go to standard output, and remarks to standard error."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    import polars as pl

_ITEMS_IN_A_CELL = 3
_USUAL = {
    **dict.fromkeys(["context_name", "context", "claims", "vs_elsewhere"], ""),
    "stale": False,
}


def say(text: str) -> None:
    typer.echo(text, err=True)


def show(rows: "pl.DataFrame", format: str, shown: Sequence[str] | None = None) -> None:
    from ontolink.output.tables import write_rows

    write_rows(rows, format, shown=shown)


def show_best(rows: "pl.DataFrame", format: str, shown: Sequence[str], limit: int = 0) -> None:
    """A table cuts lists short, and leaves out a column in which every row has the usual value."""
    import polars as pl

    best = rows.head(limit or rows.height)
    shown = [name for name in dict.fromkeys(shown) if name in best.columns]
    if format == "table":
        lists = pl.col(pl.List(pl.String))
        rest = lists.list.len().cast(pl.Int64) - _ITEMS_IN_A_CELL
        more = (" and " + rest.cast(pl.String) + " more").name.keep()
        start = lists.list.head(_ITEMS_IN_A_CELL).list.join("; ")
        best = best.with_columns(pl.when(rest > 0).then(start + more).otherwise(start))
        shown = [n for n in shown if n not in _USUAL or best[n].ne_missing(_USUAL[n]).any()]
    show(best, format, shown)
    if best.height < rows.height:
        say_cut(limit)


def say_cut(limit: int) -> None:
    say(f"These are the best {limit}; --limit 0 gives all.")


def show_links(rows: "pl.DataFrame", format: str) -> None:
    from ontolink.cli.shared.link_table import link_table

    best = link_table(rows) if format == "table" else rows
    show_best(best, format, best.columns)


def show_reversals(rows: "pl.DataFrame", format: str, limit: int) -> None:
    from ontolink.cli.shared.link_table import reversal_table

    best = reversal_table(rows) if format == "table" else rows
    show_best(best, format, best.columns, limit)


def say_written(count: int, path: Path) -> None:
    say(f"Wrote {count:,} link{'s' * (count != 1)} to {path}.")


def check_plot(workspace: Path, path: Path | None) -> None:
    from ontolink.io.atomic import check_path
    from ontolink.io.figures import SUFFIXES
    from ontolink.operations.shared.outputs import check_outputs_beside

    if path:
        check_path(path, SUFFIXES)
        check_outputs_beside(workspace, path)
