"""A pair's documents and score, year by year."""

from pathlib import Path

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.io.figures import BLUE, MUTED, RED, figure_at, wrapped
from ontolink.options import Significance


def plot_trend(rows: pl.DataFrame, path: str | Path, min_score: float | None = None) -> None:
    """Draw the rows of `Workspace.trend`, as SVG, PDF or PNG, with the `min_score` it was given."""
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    min_score = Significance().min_score if min_score is None else min_score
    dated = rows.drop_nulls("year")
    if dated.is_empty():
        raise OntolinkError("no document here has a year, so there is nothing to plot")
    last, years = rows.row(-1, named=True), dated["year"].to_numpy()
    title = f"{last['subject_name']} and {last['object_name']}"
    title += f", in {last['context_name']}" * bool(last["context"])
    with figure_at(Path(path), 5.2, 4.6, layout="constrained") as figure:
        counts, shares, scores = figure.subplots(3, sharex=True)
        figure.suptitle(wrapped(title, 75, 3))

        counts.bar(years, dated["year_both"], color=BLUE, label="with both terms")
        counts.plot(years, dated["year_expected"], "_", color="black", label="expected by chance")
        counts.set(ylabel="Documents", ylim=(0, max(1, counts.get_ylim()[1])))
        counts.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        counts.legend()

        # A share of a few documents says little, so its dot is small.
        sizes = dated["year_documents"].to_numpy()
        area = 3 + 35 * (sizes / sizes.max()) ** 0.5
        shares.scatter(years, dated["year_share"], area, BLUE, linewidths=0, clip_on=False)
        shares.set(ylabel="Share of the year", ylim=(0, None))
        shares.set_title("larger dots have more documents", loc="right", color=MUTED)
        shares.yaxis.set_major_formatter(PercentFormatter(1))

        scores.step(
            years, dated["score"], ".-", where="post", color=BLUE, markersize=3, label="score"
        )
        if dated["context_score"].is_not_null().any():
            scores.step(
                years,
                dated["context_score"],
                where="post",
                color="black",
                linewidth=1,
                label="context score",
            )
        scores.axhline(min_score, color=MUTED, linestyle="--", linewidth=1, label="threshold")
        avoiding = dated.filter(pl.col("score") > min_score, direction="negative")
        if avoiding.height:
            scores.plot(
                avoiding["year"], avoiding["score"], "xk", label="the terms avoid each other"
            )
        if first := last["first_significant"]:
            scores.axvline(first, color=RED, label=f"first significant in {first}")
        scores.legend()
        undated = "Year (not shown: {year_documents:,} undated, {year_both:,} with both terms)"
        scores.set(
            xlabel="Year" if last["year"] else undated.format(**last), ylabel="Score up to the year"
        )
        scores.set_xlim(years[0] - 1, years[-1] + 1)
        scores.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        scores.ticklabel_format(axis="x", useOffset=False)
        figure.align_ylabels()
