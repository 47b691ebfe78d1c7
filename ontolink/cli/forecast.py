"""Commands about how an ontology grows."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontolink.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    WorkspaceOption,
    open_workspace,
    show,
    workspace_path,
)
from ontolink.errors import OntolinkError
from ontolink.notes import log

if TYPE_CHECKING:
    import polars as pl

    from ontolink.forecast import Paper
    from ontolink.workspace import Workspace

app = typer.Typer()


class Mode(StrEnum):
    direct = "direct"
    indirect = "indirect"


class Extension(StrEnum):
    refinement = "refinement"
    enrichment = "enrichment"
    extension = "extension"


class Method(StrEnum):
    default = "default"
    paper = "paper"


_TERMS = "all, depth:N, slim:S, slim-leaves:S or below-slim:S, where S is a subset or a file."
_LEARNER = "The paper's learner: decision-table, naive-bayes, svm, mlp or bayes-net (the default)."
_FEATURES = (
    "The paper's feature set: all (the default), structure, uniformity, annotations, direct, "
    "indirect, bestA, bestB, or one feature."
)
_TIME = "The paper's time parameters nVer,ΔFC,ΔTT. Default: 1,1,1."
_REPEAT = " Repeat it to compare."

Releases = Annotated[
    list[Path], typer.Argument(help="Releases of one ontology: files, or folders of them.")
]
ModeOption = Annotated[
    Mode, typer.Option(help="Growth at the term itself (direct) or anywhere below it (indirect).")
]
ExtensionOption = Annotated[
    Extension,
    typer.Option(help="Gaining a new term (refinement), an existing one (enrichment), or either."),
]
NamespaceOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only terms of this namespace.")
]
AnnotationsOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="GAF", help="A GAF file or a folder of them. May be repeated."),
]


@app.command()
def forecast(
    releases: Releases,
    mode: ModeOption = Mode.indirect,
    extension: ExtensionOption = Extension.refinement,
    horizon: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="The window, as 8w, 6m or 2y. Default: the next release."
        ),
    ] = None,
    under: Annotated[
        str | None, typer.Option(metavar="TERM", help="Only this term's branch.")
    ] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Every live term, not only mid-level branches.")
    ] = False,
    limit: LimitOption = 20,
    terms: Annotated[str, typer.Option(metavar="SET", help=f"The term set: {_TERMS}")] = "all",
    namespace: NamespaceOption = None,
    method: Annotated[
        Method, typer.Option(help="The default, or the framework of Pesquita and Couto.")
    ] = Method.default,
    learner: Annotated[str | None, typer.Option(metavar="NAME", help=_LEARNER)] = None,
    features: Annotated[str | None, typer.Option(metavar="SET", help=_FEATURES)] = None,
    time: Annotated[str | None, typer.Option(metavar="N,N,N", help=_TIME)] = None,
    annotations: AnnotationsOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """List the branches most likely to need new terms, from past releases.

    A workspace that has the ontology also gets the probabilities on its terms."""
    from ontolink import forecast as library

    papers = _papers(method, *([given] if given else None for given in (learner, features, time)))
    if annotations and not papers:
        raise OntolinkError("--annotations needs --method paper")
    series = library.read_series(releases)
    name = series[-1].ontology.name
    rows = library.forecast(
        series,
        mode=mode,
        extension=extension,
        horizon=horizon,
        terms=terms,
        namespace=namespace,
        all=True,
        method=papers[0] if papers else None,
        annotations=annotations or None,
        citations=_citations(workspace, name, papers),
    )
    listed = library.shortlist(rows, series[-1], under=under, all=all, limit=limit)
    hidden = {"since", "until", *(["expected_terms"] if papers else [])}
    show(listed, format, [column for column in listed.columns if column not in hidden])
    with _holding(workspace, name) as opened:
        if opened:
            opened.store_forecast(name, rows.select("term", "probability"))
            log.info("Stored the probabilities; `ontolink cypher growth` shows them.")


@app.command()
def backtest(
    releases: Releases,
    mode: ModeOption = Mode.indirect,
    extension: ExtensionOption = Extension.refinement,
    terms: Annotated[
        list[str] | None, typer.Option(metavar="SET", help=f"The term set: {_TERMS}{_REPEAT}")
    ] = None,
    namespace: NamespaceOption = None,
    method: Annotated[
        Method, typer.Option(help="With paper, the paper's method is scored beside the default.")
    ] = Method.default,
    learner: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=_LEARNER + _REPEAT)
    ] = None,
    features: Annotated[
        list[str] | None, typer.Option(metavar="SET", help=_FEATURES + _REPEAT)
    ] = None,
    time: Annotated[list[str] | None, typer.Option(metavar="N,N,N", help=_TIME + _REPEAT)] = None,
    annotations: AnnotationsOption = None,
    last: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Score only the last N steps.")
    ] = None,
    by_step: Annotated[
        bool, typer.Option("--by-step", help="A row for each step, in place of the means.")
    ] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw precision–recall curves: .png, .svg or .pdf."),
    ] = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Forecast from each past release, and score that against what followed."""
    from ontolink import forecast as library

    papers = _papers(method, learner, features, time)
    series = library.read_series(releases)
    citations = _citations(workspace, series[-1].ontology.name, papers)
    if citations is not None:
        log.warning("PubMed counts follow the workspace's release, which may flatter older steps.")
    rows = library.backtest(
        series,
        mode=mode,
        extension=extension,
        terms=terms or "all",
        namespace=namespace,
        methods=papers,
        annotations=annotations,
        citations=citations,
        last=last,
        by_step=by_step,
        plot=plot,
    )
    hidden = () if papers else ("ahead", "features", "time")
    show(rows, format, [column for column in rows.columns if column not in hidden])


def _papers(
    method: Method, learners: list[str] | None, features: list[str] | None, times: list[str] | None
) -> "list[Paper]":
    """Every combination of the given choices."""
    from ontolink.forecast import Paper

    if method != Method.paper:
        if learners or features or times:
            raise OntolinkError("--learner, --features and --time need --method paper")
        return []
    default = Paper()
    choices = times or [default.time], features or [default.features], learners or [default.learner]
    return [Paper(learner, names, *_time(time)) for time, names, learner in product(*choices)]


def _time(text: str) -> tuple[int, int, int]:
    try:
        versions, ahead, shift = map(int, text.split(","))
    except ValueError:
        raise OntolinkError(f"--time takes three whole numbers, as 3,1,1, not {text!r}") from None
    return versions, ahead, shift


def _citations(given: Path | None, ontology: str, papers: "list[Paper]") -> "pl.DataFrame | None":
    if not any(paper.uses_citations for paper in papers):
        return None
    with _holding(given, ontology) as opened:
        return opened.citations(ontology) if opened else None


@contextmanager
def _holding(given: Path | None, ontology: str) -> "Iterator[Workspace | None]":
    """The workspace, if there is one and it has the ontology. None is ever made."""
    from ontolink.stores.identity import exists

    if not exists(workspace_path(given)):
        if given:
            log.warning("There is no workspace at %s.", given)
        yield None
        return
    with open_workspace(given) as opened:
        yield opened if ontology in opened.ontologies()["name"] else None
