"""A pair's documents and score, year by year."""

import textwrap
from pathlib import Path

import polars as pl

from ontolink.errors import OntolinkError

_BLUE, _ORANGE = "#0072b2", "#d55e00"


def plot_trend(rows: pl.DataFrame, path: Path, min_score: float = 20.0) -> None:
    """Draw the rows of `Workspace.trend`, in the format that the file's name ends in."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    dated = rows.drop_nulls("year")
    if dated.is_empty():
        raise OntolinkError("no document here has a year, so there is nothing to plot")
    last, years = rows.row(-1, named=True), dated["year"].to_numpy()
    figure = Figure(figsize=(7.5, 6.5), layout="constrained")
    counts, shares, scores = figure.subplots(3, sharex=True)
    title = f"{last['subject_name']} and {last['object_name']}"
    title += f", in {last['context_name']}" * bool(last["context"])
    figure.suptitle(textwrap.fill(title, 75), parse_math=False)

    counts.bar(years, dated["year_both"], color=_BLUE, label="with both terms")
    counts.plot(years, dated["year_expected"], "_", color="black", label="expected by chance")
    counts.set(ylabel="Documents", ylim=(0, max(1, counts.get_ylim()[1])))
    counts.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    counts.legend(frameon=False, fontsize=9)

    # A share of a few documents says little, so its dot is small.
    sizes = dated["year_documents"].to_numpy()
    area = 4 + 60 * (sizes / sizes.max()) ** 0.5
    shares.scatter(years, dated["year_share"], area, _BLUE, linewidths=0, clip_on=False)
    shares.set(ylabel="Share of the year", ylim=(0, None))
    shares.set_title("larger dots have more documents", loc="right", fontsize=9, color="0.4")
    shares.yaxis.set_major_formatter(PercentFormatter(1))

    scores.step(years, dated["score"], ".-", where="post", color=_BLUE, markersize=4)
    scores.axhline(min_score, color="0.4", linestyle="--", linewidth=1, label="threshold")
    avoiding = dated.filter(pl.col("score") > min_score, direction="negative")
    if avoiding.height:
        scores.plot(avoiding["year"], avoiding["score"], "xk", label="the terms avoid each other")
    if first := last["first_significant"]:
        scores.axvline(first, color=_ORANGE, label=f"first significant in {first}")
    scores.legend(frameon=False, fontsize=9)
    note = (
        f" (not shown: {last['year_documents']:,} undated, {last['year_both']:,} with both terms)"
    )
    scores.set(xlabel="Year" + note * (last["year"] is None), ylabel="Score up to the year")
    scores.set_xlim(years[0] - 1, years[-1] + 1)
    scores.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    scores.ticklabel_format(axis="x", useOffset=False)
    for axes in counts, shares, scores:
        axes.spines[["top", "right"]].set_visible(False)
    figure.align_ylabels()
    figure.savefig(path, dpi=130)
