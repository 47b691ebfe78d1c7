"""A dot plot of how pairs differ between two contexts."""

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


def plot_comparison(rows: pl.DataFrame, path: str | Path, limit: int = 30) -> None:
    """Draw the first `limit` rows of `Workspace.compare`, as SVG, PDF or PNG."""
    if rows.is_empty() or limit < 1:
        raise OntolinkError("there are no pairs to plot")
    shown = rows.head(limit)
    note = f"The first {shown.height:,} of {rows.height:,} pairs." * (rows.height > limit)
    if note:
        log.info("%s shows the first %s of %s pairs.", path, limit, f"{rows.height:,}")
    verdicts = shown["verdict"].rle_id().to_numpy().astype(int)
    heights = np.arange(shown.height) + 1.3 * (verdicts + 1)
    with figure_at(Path(path), 3.3, _ROW_INCHES * (heights[-1] + 1)) as figure:
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set(xscale="log", ylim=(heights[-1] + 0.7, -0.3), yticks=[])
        notes = {note} | {each for side in _SIDES for each in _dots(axes, shown, side, heights)}
        if np.ptp(np.log10(axes.get_xlim())) < 3:
            axes.locator_params("x", subs=(1, 2, 5))
        _names(axes, shown, heights)
        axes.axvline(1, color=MUTED, linewidth=0.7, linestyle=(0, (3, 2)), zorder=1)
        axes.xaxis.set_major_formatter(lambda odds, _: f"{odds:,.0f}" if odds >= 1 else f"{odds:g}")
        axes.tick_params(which="minor", bottom=False, labelbottom=False)
        axes.grid(axis="x", color="0.92", linewidth=0.6)
        axes.set(axisbelow=True, xlabel="Odds ratio, with its 95% interval")
        axes.spines["left"].set_visible(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), borderaxespad=0.2)
        axes.annotate(
            "\n".join(sorted(notes - {""})),
            (0.5, 0),
            (0, -5),
            xycoords=axes.xaxis.label,
            textcoords="offset points",
            ha="center",
            va="top",
            color=MUTED,
            size=7,
        )


def _dots(axes: "Axes", rows: pl.DataFrame, side: int, heights: Array) -> list[str]:
    """Draw one context, and return the notes that its dots need."""
    colour, marker, shift = _SIDES[side]
    a, b, c, d = cells = rows.select(f"{cell}_{side}" for cell in CELLS).to_numpy().T
    defined = np.min([a + b, a + c, b + d, c + d], axis=0) > 0
    log_odds, error = log_odds_ratio(cells[:, defined])
    y = heights[defined] + shift
    low, high = np.exp(log_odds - Z * error), np.exp(log_odds + Z * error)
    axes.hlines(y, low, high, color=colour, linewidth=1, alpha=0.55)
    look: dict[str, Any] = {"s": 20 if marker == "o" else 14, "marker": marker, "zorder": 3}
    faces = np.where(a[defined] > 0, colour, "#FFFFFF").tolist()
    axes.scatter(np.exp(log_odds), y, facecolors=faces, edgecolors=colour, linewidths=0.9, **look)
    name = wrapped(rows[f"context_{side}_name"][0], 50)
    # The leading space keeps a name that starts with "_" in the legend.
    axes.scatter([], [], color=colour, label=f" {name} ({cells[:, 0].sum():,} documents)", **look)
    needed = {
        "A hollow dot: no document has both terms.": (a[defined] == 0).any(),
        "No dot: a term is in none or all of the documents.": not defined.all(),
    }
    return [note for note, is_needed in needed.items() if is_needed]


def _names(axes: "Axes", rows: pl.DataFrame, heights: Array) -> None:
    """Each pair on the left, and its counts and q on the right."""

    def write(x: float, y: float, text: str, **look: Any) -> None:
        axes.text(x, y, text, transform=axes.get_yaxis_transform(), va="center", ha="right", **look)

    step = 0.06 + 0.018 * len(f"{rows['both_1', 'both_2'].to_numpy().max():,}")
    write(1 + 2 * step, 0.2, "Documents", color=MUTED)
    write(1.17 + 2 * step, 0.2, "q", color=MUTED, style="italic")
    verdict = None
    for number, (y, row) in enumerate(zip(heights, rows.iter_rows(named=True), strict=True)):
        if verdict != (verdict := row["verdict"]):
            write(-0.02, y - 1.05, verdict.capitalize(), weight="bold", size=9)
        if number % 2 == 0:
            axes.axhspan(y - 0.5, y + 0.5, color="#F4F6F8", linewidth=0, zorder=0)
        write(-0.02, y, f"{wrapped(row['subject_name'], 38)} – {wrapped(row['object_name'], 38)}")
        for side, (colour, _, _) in _SIDES.items():
            write(1 + step * side, y, f"{row[f'both_{side}']:,}", color=colour)
        q = row["q"]
        write(1.17 + 2 * step, y, "–" if q is None else f"{q:.2g}" if q >= 0.001 else "<0.001")
