"""Arguments and flags that several commands have, beside those of `ontolink.options`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

Format = Annotated[
    Literal["table", "tsv", "csv", "json"],
    Option("--format", case_sensitive=False, help="How rows are printed."),
]
WorkspaceOption = Annotated[
    Path | None,
    Option(metavar="DIR", help="The workspace. Default: $ONTOLINK_WORKSPACE, else .ontolink here."),
]
Term = Annotated[str, Argument(help="An id, a name or a synonym.")]
AnyTerm = Annotated[str | None, Argument(help="An id, a name or a synonym.")]
LinkedTerm = Annotated[str | None, Argument(help="Only this term's links.")]
Subjects = Annotated[str, Argument(help="An ontology, or a term and all below it.")]
Objects = Annotated[str, Argument(help='The same, or "all" for every other ontology.')]
Context = Annotated[str | None, Option(metavar="TERM", help="Only this context's documents.")]
Branch = Annotated[str | None, Option(metavar="TERM", help="Only links in this context and below.")]
Limit = Annotated[int, Option(min=0, help="How many rows; 0 for all.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw it, as .svg, .pdf or .png.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Spread the work over this Dask cluster.")
]

# Forecasts and backtests
TERM_SETS = "all, depth:N, slim:S, slim-leaves:S or below-slim:S, where S is a subset or a file."
LEARNERS = "The paper's learner: decision-table, naive-bayes, svm, mlp or bayes-net (the default)."
FEATURES = (
    "The paper's feature set: all (the default), structure, uniformity, annotations, direct, "
    "indirect, bestA, bestB, or one feature."
)
TIMES = "The paper's time parameters nVer,ΔFC,ΔTT. Default: 1,1,1."
Releases = Annotated[
    list[Path], Argument(help="Releases of one ontology: files, or folders of them.")
]
Mode = Annotated[
    Literal["direct", "indirect"],
    Option(help="Growth at the term itself (direct) or anywhere below it (indirect)."),
]
Extension = Annotated[
    Literal["refinement", "enrichment", "extension"],
    Option(help="Gaining a new term (refinement), an existing one (enrichment), or either."),
]
Method = Annotated[
    Literal["default", "paper"],
    Option(help="With paper, the framework of Pesquita and Couto. A backtest scores both."),
]
Namespace = Annotated[str | None, Option(metavar="NAME", help="Only terms of this namespace.")]
Annotations = Annotated[
    list[Path] | None,
    Option(metavar="GAF", help="A GAF file or a folder of them. May be repeated."),
]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    if wrong := [each for each in given or () if "=" not in each]:
        raise BadParameter(f'"{wrong[0]}" is not NAME=VALUE', param_hint=option)
    return dict(each.split("=", 1) for each in given or ())
