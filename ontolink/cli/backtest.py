from pathlib import Path
from typing import Annotated

from typer import Option

from ontolink.cli.shared.parameters import (
    FEATURES,
    LEARNERS,
    TERM_SETS,
    TIMES,
    Annotations,
    Extension,
    Format,
    Method,
    Mode,
    Namespace,
    Releases,
)
from ontolink.cli.shared.printing import show

_REPEAT = " Repeat it to compare."


def backtest(
    workspace: Path,
    releases: Releases,
    mode: Mode = "indirect",
    extension: Extension = "refinement",
    terms: Annotated[
        list[str] | None, Option(metavar="SET", help=f"The term set: {TERM_SETS}{_REPEAT}")
    ] = None,
    namespace: Namespace = None,
    method: Method = "default",
    learner: Annotated[list[str] | None, Option(metavar="NAME", help=LEARNERS + _REPEAT)] = None,
    features: Annotated[list[str] | None, Option(metavar="SET", help=FEATURES + _REPEAT)] = None,
    time: Annotated[list[str] | None, Option(metavar="N,N,N", help=TIMES + _REPEAT)] = None,
    annotations: Annotations = None,
    last: Annotated[
        int | None, Option(min=1, metavar="N", help="Score only the last N steps.")
    ] = None,
    by_step: Annotated[
        bool, Option("--by-step", help="A row for each step, not the means.")
    ] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw precision–recall curves: .png, .svg, .pdf.")
    ] = None,
    format: Format = "table",
) -> None:
    """Forecast from each past release, and score that against what followed."""
    from ontolink.operations.backtest import backtest
    from ontolink.operations.forecast import papers

    chosen = papers(method, learner, features, time)
    target = {"mode": mode, "extension": extension, "terms": terms or "all", "namespace": namespace}
    steps = {"annotations": annotations, "last": last, "by_step": by_step, "plot": plot}
    rows = backtest(workspace, releases, chosen, **target, **steps)
    hidden = () if chosen else ("ahead", "features", "time")
    show(rows, format, [column for column in rows.columns if column not in hidden])
