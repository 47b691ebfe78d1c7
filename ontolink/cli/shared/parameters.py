"""Arguments and flags that several commands have, beside those of `ontolink.options`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import BadParameter, Option

Format = Annotated[Literal["table", "tsv", "csv", "json"], "How rows are printed."]
WorkspaceOption = Annotated[
    Path | None,
    Option(metavar="DIR", help="The workspace. Default: $ONTOLINK_WORKSPACE, else .ontolink here."),
]
Term = Annotated[str, "An id, a name or a synonym."]
AnyTerm = Annotated[str | None, "An id, a name or a synonym."]
LinkedTerm = Annotated[str | None, "Only this term's links."]
Subjects = Annotated[str, "An ontology, or a term and all below it."]
Objects = Annotated[str, 'The same, or "all" for every other ontology.']
Context = Annotated[str | None, "TERM", "Only this context's documents."]
Branch = Annotated[str | None, "TERM", "Only links in this context and below."]
Limit = Annotated[int, "How many rows; 0 for all."]
Plot = Annotated[Path | None, "FILE", "Also draw it, as .svg, .pdf or .png."]
Scheduler = Annotated[str | None, "ADDRESS", "Spread the work over this Dask cluster."]

# Forecasts and backtests
TERM_SETS = "all, depth:N, slim:S, slim-leaves:S or below-slim:S, where S is a subset or a file."
LEARNERS = "The paper's learner: decision-table, naive-bayes, svm, mlp or bayes-net (the default)."
FEATURES = (
    "The paper's feature set: all (the default), structure, uniformity, annotations, direct, "
    "indirect, bestA, bestB, or one feature."
)
TIMES = "The paper's time parameters nVer,ΔFC,ΔTT. Default: 1,1,1."
Releases = Annotated[list[Path], "Releases of one ontology: files, or folders of them."]
Method = Annotated[
    Literal["default", "paper"],
    "With paper, the framework of Pesquita and Couto. A backtest scores both.",
]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    if wrong := [each for each in given or () if "=" not in each]:
        raise BadParameter(f'"{wrong[0]}" is not NAME=VALUE', param_hint=option)
    return dict(each.split("=", 1) for each in given or ())
