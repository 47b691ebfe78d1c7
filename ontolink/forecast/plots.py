"""Precision–recall curves of a backtest."""

from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from ontolink.io.figures import PALETTE, figure_at

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RECALLS = (np.arange(100) + 0.5) / 100
_BASELINES = {
    "branch size": "--",
    "last growth": "-.",
    "children": (0, (5, 1, 1, 1, 1, 1)),
    "uniformity": (0, (1, 1)),
    "every term": "-",
}


def plot_curves(steps: pl.DataFrame, path: Path, title: str) -> None:
    """A panel for each term set and distance ahead. A curve is the mean over the steps."""
    label = pl.concat_str("method", "features", "time", separator=" · ", ignore_nulls=True)
    panels = steps.with_columns(label=label).partition_by("terms", "ahead", as_dict=True)
    columns = min(len(panels), 2)
    rows = ceil(len(panels) / columns)
    with figure_at(path, 6 * columns, 3.1 * rows + 0.3, layout="constrained") as figure:
        figure.suptitle(title)
        for number, ((terms, ahead), panel) in enumerate(panels.items(), 1):
            about = f"terms: {terms}; releases ahead: {ahead}; steps: {panel['since'].n_unique()}"
            _draw(figure.add_subplot(rows, columns, number, title=about), panel)


def _draw(axes: "Axes", panel: pl.DataFrame) -> None:
    methods = panel.group_by("label", maintain_order=True).agg(
        pl.mean("average_precision"), "curve"
    )
    colours, legend = iter(PALETTE), "Method (average precision)"
    for name, area, curves in methods.sort(-pl.col("average_precision")).iter_rows():
        curve, text = np.mean(curves, axis=0), f"{name} ({area:.2f})"
        if name == "default":
            axes.plot(RECALLS, curve, label=text, color="black", linewidth=2.4, zorder=3)
        elif name in _BASELINES:
            axes.plot(RECALLS, curve, label=text, color="0.55", linestyle=_BASELINES[name])
        elif colour := next(colours, None):
            axes.plot(RECALLS, curve, label=text, color=colour)
    if len(axes.lines) < methods.height:
        legend += f"\nwith the paper's best {len(PALETTE)}"
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="Recall", ylabel="Precision")
    axes.grid(color="0.93")
    axes.legend(title=legend, loc="upper left", bbox_to_anchor=(1, 1))
