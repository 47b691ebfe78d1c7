from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ontolink.cli.shared.parameters import (
    FEATURES,
    LEARNERS,
    TERM_SETS,
    TIMES,
    Annotations,
    Extension,
    Format,
    Limit,
    Method,
    Mode,
    Namespace,
    Releases,
)
from ontolink.cli.shared.printing import show
from ontolink.options import (
    LIMIT,
)


def forecast(
    workspace: Path,
    releases: Releases,
    mode: Mode = "indirect",
    extension: Extension = "refinement",
    horizon: Annotated[
        str | None, Option(metavar="TIME", help="As 8w, 6m or 2y. Default: until the next release.")
    ] = None,
    under: Annotated[str | None, Option(metavar="TERM", help="Only this term's branch.")] = None,
    all: Annotated[
        bool, Option("--all", help="Every live term, not only mid-level branches.")
    ] = False,
    limit: Limit = LIMIT,
    terms: Annotated[str, Option(metavar="SET", help=f"The term set: {TERM_SETS}")] = "all",
    namespace: Namespace = None,
    method: Method = "default",
    learner: Annotated[str | None, Option(metavar="NAME", help=LEARNERS)] = None,
    features: Annotated[str | None, Option(metavar="SET", help=FEATURES)] = None,
    time: Annotated[str | None, Option(metavar="N,N,N", help=TIMES)] = None,
    annotations: Annotations = None,
    format: Format = "table",
) -> None:
    """List the branches most likely to need new terms, from past releases.

    A workspace that has the ontology also gets the probabilities on its terms."""
    from ontolink.operations.forecast import forecast, papers

    chosen = papers(method, *([given] if given else None for given in (learner, features, time)))
    target: dict[str, Any] = {"mode": mode, "extension": extension, "horizon": horizon}
    target |= {"terms": terms, "namespace": namespace, "annotations": annotations or None}
    rows = forecast(workspace, releases, chosen, under=under, all=all, limit=limit, **target)
    hidden = {"since", "until", *(["expected_terms"] if chosen else [])}
    show(rows, format, [column for column in rows.columns if column not in hidden])
