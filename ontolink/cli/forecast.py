from pathlib import Path
from typing import Annotated, Any

from ontolink.cli.shared.parameters import (
    FEATURES,
    LEARNERS,
    TERM_SETS,
    TIMES,
    Format,
    Limit,
    Method,
    Releases,
)
from ontolink.cli.shared.printing import show
from ontolink.options import LIMIT, GrowthOptions


def forecast(
    workspace: Path,
    releases: Releases,
    *,
    horizon: Annotated[
        str | None, "TIME", "As 8w, 6m or 2y. Default: until the next release."
    ] = None,
    under: Annotated[str | None, "TERM", "Only this term's branch."] = None,
    all: Annotated[bool, "Every live term, not only mid-level branches."] = False,
    limit: Limit = LIMIT,
    terms: Annotated[str, "SET", f"The term set: {TERM_SETS}"] = "all",
    method: Method = "default",
    learner: Annotated[str | None, "NAME", LEARNERS] = None,
    features: Annotated[str | None, "SET", FEATURES] = None,
    time: Annotated[str | None, "N,N,N", TIMES] = None,
    format: Format = "table",
    **options: Annotated[Any, GrowthOptions],
) -> None:
    """List the branches most likely to need new terms, from past releases.

    A workspace that has the ontology also gets the probabilities on its terms."""
    from ontolink.operations.forecast import forecast, papers

    chosen = papers(method, *([given] if given else None for given in (learner, features, time)))
    options |= {"horizon": horizon, "terms": terms}
    rows = forecast(workspace, releases, chosen, under=under, all=all, limit=limit, **options)
    hidden = {"since", "until", *(["expected_terms"] if chosen else [])}
    show(rows, format, [column for column in rows.columns if column not in hidden])
