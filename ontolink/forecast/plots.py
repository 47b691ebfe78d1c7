"""Precision–recall curves of a backtest."""

from math import ceil
from pathlib import Path

import numpy as np
import polars as pl

RECALLS = (np.arange(100) + 0.5) / 100
_BASELINES = {
    "branch size": "--",
    "last growth": "-.",
    "children": (0, (5, 1, 1, 1, 1, 1)),
    "uniformity": (0, (1, 1)),
    "every term": "-",
}
# Okabe and Ito's colours, which colour-blind readers can tell apart, and two more.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#999933"


def plot_curves(steps: pl.DataFrame, path: Path, title: str) -> None:
    """A panel for each term set and distance ahead. A curve is the mean over the steps."""
    from matplotlib.figure import Figure

    label = pl.concat_str("method", "features", "time", separator=" · ", ignore_nulls=True)
    panels = steps.with_columns(label=label).partition_by("terms", "ahead", as_dict=True)
    columns = min(len(panels), 2)
    rows = ceil(len(panels) / columns)
    figure = Figure(figsize=(8.5 * columns, 4.4 * rows + 0.4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    for number, ((terms, ahead), panel) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        curves = {
            str(name): (
                part["average_precision"].to_numpy().mean(),
                np.mean(part["curve"].to_list(), axis=0),
            )
            for (name,), part in panel.partition_by("label", as_dict=True).items()
        }
        colours = iter(_COLOURS)
        for name, (area, precision) in sorted(curves.items(), key=lambda item: -item[1][0]):
            text = f"{name} ({area:.2f})"
            if name == "default":
                axes.plot(RECALLS, precision, label=text, color="black", linewidth=2.4, zorder=3)
            elif name in _BASELINES:
                axes.plot(RECALLS, precision, label=text, color="0.55", linestyle=_BASELINES[name])
            elif colour := next(colours, None):
                axes.plot(RECALLS, precision, label=text, color=colour)
        axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="Recall", ylabel="Precision")
        count = panel["since"].n_unique()
        axes.set_title(
            f"terms: {terms}; releases ahead: {ahead}; steps: {count}",
            parse_math=False,
            fontsize=10,
        )
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.93")
        legend = "Method (average precision)"
        if len(curves.keys() - _BASELINES.keys()) - 1 > len(_COLOURS):
            legend += f"\nwith the paper's best {len(_COLOURS)}"
        axes.legend(
            title=legend, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9
        )
    figure.savefig(path, dpi=130)
