from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ontolink.cli.shared.parameters import (
    FEATURES,
    LEARNERS,
    TERM_SETS,
    TIMES,
    Format,
    Method,
    Releases,
)
from ontolink.cli.shared.printing import check_plot, show
from ontolink.options import GrowthOptions

_REPEAT = " Repeat it to compare."


def backtest(
    workspace: Path,
    releases: Releases,
    *,
    terms: Annotated[list[str] | None, "SET", f"The term set: {TERM_SETS}{_REPEAT}"] = None,
    method: Method = "default",
    learner: Annotated[list[str] | None, "NAME", LEARNERS + _REPEAT] = None,
    features: Annotated[list[str] | None, "SET", FEATURES + _REPEAT] = None,
    time: Annotated[list[str] | None, "N,N,N", TIMES + _REPEAT] = None,
    last: Annotated[
        int | None, Option(min=1, metavar="N", help="Score only the last N steps.")
    ] = None,
    by_step: Annotated[bool, "A row for each step, not the means."] = False,
    plot: Annotated[Path | None, "FILE", "Draw precision–recall curves: .png, .svg, .pdf."] = None,
    format: Format = "table",
    **options: Annotated[Any, GrowthOptions],
) -> None:
    """Forecast from each past release, and score that against what followed."""
    from ontolink.operations.backtest import backtest
    from ontolink.operations.forecast import papers

    check_plot(workspace, plot)
    chosen = papers(method, learner, features, time)
    options |= {"terms": terms or "all", "last": last, "by_step": by_step, "plot": plot}
    rows = backtest(workspace, releases, chosen, **options)
    hidden = () if chosen else ("ahead", "features", "time")
    show(rows, format, [column for column in rows.columns if column not in hidden])
