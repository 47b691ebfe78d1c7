"""A dot plot of how pairs differ between two contexts."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.io.figures import BLUE, MUTED, RED, figure_at, wrapped
from ontolink.notes import log
from ontolink.statistics.tables import CELLS, Z, log_odds_ratio

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIDES = {1: (BLUE, "o", -0.15), 2: (RED, "D", 0.15)}
_ROW_INCHES = 0.235
_Q = {"sign": "sign_q", "frequency": "frequency_q", "odds ratio": "q"}


def plot_comparison(rows: pl.DataFrame, path: str | Path, limit: int = 30) -> None:
    """Draw the first `limit` rows of `Workspace.compare`, as SVG, PDF or PNG."""
    if rows.is_empty() or limit < 1:
        raise OntolinkError("there are no pairs to plot")
    shown = rows.head(limit)
    note = f"The first {shown.height:,} of {rows.height:,} pairs." * (rows.height > limit)
    if note:
        log.info("%s shows the first %s of %s pairs.", path, limit, f"{rows.height:,}")
    verdicts = _headings(shown).rle_id().to_numpy().astype(int)
    heights = np.arange(shown.height) + 1.3 * (verdicts + 1)
    with figure_at(Path(path), 4.8, _ROW_INCHES * (heights[-1] + 1)) as figure:
        left, axes = figure.add_axes((0, 0, 0.48, 1)), figure.add_axes((0.52, 0, 0.48, 1))
        notes = {note}
        for side in _SIDES:
            notes |= {*_shares(left, shown, side, heights), *_odds(axes, shown, side, heights)}
        _frame(left, heights, "Share of the documents", "%")
        _frame(axes, heights, "Odds ratio", "")
        _names(left, axes, shown, heights)
        axes.axvline(1, color=MUTED, linewidth=0.7, linestyle=(0, (3, 2)), zorder=1)
        left.legend(loc="lower center", bbox_to_anchor=(1.04, 1), borderaxespad=0.2)
        left.annotate(
            "\n".join(["Lines are 95% intervals.", *sorted(notes - {""})]),
            (1.04, 0),
            (0, -5),
            xycoords=(left.transAxes, left.xaxis.label),
            textcoords="offset points",
            ha="center",
            va="top",
            color=MUTED,
            size=7,
        )


def _headings(rows: pl.DataFrame) -> pl.Series:
    reversed = pl.when(pl.col("differs_by") == "sign").then(pl.lit("opposite signs"))
    return rows.select(reversed.otherwise("verdict")).to_series()


def _frame(axes: "Axes", heights: Array, label: str, unit: str) -> None:
    axes.set(xscale="log", ylim=(heights[-1] + 0.7, -0.3), yticks=[], axisbelow=True, xlabel=label)
    axes.autoscale(axis="x")
    if np.ptp(np.log10(axes.get_xlim())) < 2:
        axes.locator_params("x", subs=(1, 2, 5))
    axes.xaxis.set_major_formatter(lambda x, _: (f"{x:,.0f}" if x >= 1 else f"{x:g}") + unit)
    axes.tick_params(which="minor", bottom=False, labelbottom=False)
    axes.grid(axis="x", color="0.92", linewidth=0.6)
    axes.spines["left"].set_visible(False)
    for y in heights[::2]:
        axes.axhspan(y - 0.5, y + 0.5, color="#F4F6F8", linewidth=0, zorder=0)


def _shares(axes: "Axes", rows: pl.DataFrame, side: int, heights: Array) -> list[str]:
    """Draw one context with Wilson's intervals, and return the notes that its dots need."""
    cells = rows.select(f"{cell}_{side}" for cell in CELLS).to_numpy().T
    both, total = cells[0, held := cells[0] > 0], cells[:, 0].sum()
    reach = Z * np.sqrt(both * (1 - both / max(total, 1)) + Z**2 / 4)
    low, high = (100 * (both + Z**2 / 2 + way * reach) / (total + Z**2) for way in (-1, 1))
    # The leading space keeps a name that starts with "_" in the legend.
    label = f" {wrapped(rows[f'context_{side}_name'][0], 50)} ({total:,} documents)"
    _dots(axes, side, heights[held], (100 * both / max(total, 1), low, high), label)
    return ["No dot: no document has both terms."] * (not held.all())


def _odds(axes: "Axes", rows: pl.DataFrame, side: int, heights: Array) -> list[str]:
    cells = rows.select(f"{cell}_{side}" for cell in CELLS).to_numpy().T
    defined = rows[f"odds_ratio_{side}"].is_not_null().to_numpy()
    log_odds, error = log_odds_ratio(cells[:, defined])
    _dots(axes, side, heights[defined], [np.exp(log_odds + way * Z * error) for way in (0, -1, 1)])
    return ["No odds ratio: a term is in all of the documents."] * bool(cells[0, ~defined].any())


def _dots(
    axes: "Axes", side: int, heights: Array, values: Sequence[Array], label: str = ""
) -> None:
    (colour, marker, shift), (middle, low, high) = _SIDES[side], values
    axes.hlines(heights + shift, low, high, color=colour, linewidth=1, alpha=0.55)
    size = 20 if marker == "o" else 14
    axes.scatter(middle, heights + shift, size, colour, marker=marker, zorder=3, label=label)


def _names(left: "Axes", right: "Axes", rows: pl.DataFrame, heights: Array) -> None:
    """Each pair on the left. On the right, its counts and the q of the way in which it differs."""

    def write(axes: "Axes", x: float, y: float, text: str, **look: Any) -> None:
        axes.text(x, y, text, transform=axes.get_yaxis_transform(), va="center", ha="right", **look)

    step = 0.09 + 0.026 * len(f"{rows['both_1', 'both_2'].to_numpy().max():,}")
    write(right, 1 + 2 * step, 0.2, "Documents", color=MUTED)
    write(right, 1.25 + 2 * step, 0.2, "q", color=MUTED, style="italic")
    last = None
    for y, heading, row in zip(heights, _headings(rows), rows.iter_rows(named=True), strict=True):
        if last != (last := heading):
            write(left, -0.03, y - 1.05, heading.capitalize(), weight="bold", size=9)
        names = (wrapped(row[f"{end}_name"], 38) for end in ("subject", "object"))
        write(left, -0.03, y, " – ".join(names))
        for side, (colour, _, _) in _SIDES.items():
            write(right, 1 + step * side, y, f"{row[f'both_{side}']:,}", color=colour)
        q = row[_Q[row["differs_by"]]] if row["differs_by"] else None
        write(
            right, 1.25 + 2 * step, y, "–" if q is None else f"{q:.2g}" if q >= 0.001 else "<0.001"
        )
