"""Forecasts, and what they take from a workspace and leave in it."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.operations.shared.annotator import up_to_date
from ontolink.operations.shared.names import loaded_name
from ontolink.operations.shared.reader import Reader
from ontolink.operations.status import ontologies
from ontolink.options import Filters
from ontolink.snapshot.snapshot import NO_YEAR, frequencies
from ontolink.stores import identity
from ontolink.stores.connections import find_connections
from ontolink.stores.stores import Stores

if TYPE_CHECKING:
    from ontolink.forecast import Paper


def forecast(
    workspace: Path,
    releases: Sequence[Path],
    papers: Sequence["Paper"],
    *,
    under: str | None,
    all: bool,
    limit: int,
    **options: Any,
) -> pl.DataFrame:
    """The shortlist. A workspace that has the ontology gets every term's probability."""
    from ontolink import forecast as library

    if options["annotations"] and not papers:
        raise OntolinkError("--annotations needs --method paper")
    series = library.read_series(releases)
    name, method = series[-1].ontology.name, next(iter(papers), None)
    counted = citations_for(papers, workspace, name)
    rows = library.forecast(series, all=True, method=method, citations=counted, **options)
    listed = library.shortlist(rows, series[-1], under=under, all=all, limit=limit)
    with _holding(workspace, name) as stores:
        if stores and stores.writable:
            store_forecast(stores, name, rows.select("term", "probability"))
            log.info("Stored the probabilities; `ontolink cypher growth` shows them.")
    return listed


def store_forecast(stores: Stores, ontology: str, rows: pl.DataFrame) -> None:
    """Set `growth_probability` on the terms, from the columns `term` and `probability`."""
    stores.check_writable()
    known = stores.vocabulary().numbers(rows["term"]).is_not_null()
    stores.graph.write_growth(loaded_name(ontology, stores.graph.ontologies()), rows.filter(known))


def citations(reader: Reader, ontology: str) -> pl.DataFrame:
    """How many documents of each year mention each term, or one below it."""
    snapshot, vocabulary = reader.snapshot, reader.vocabulary
    members = vocabulary.whole(loaded_name(ontology, reader.stores.graph.ontologies())).members
    reader.counting(Filters())
    parts = [pl.DataFrame(schema={"term": pl.String, "year": pl.Int64, "documents": pl.Int64})]
    for year in np.setdiff1d(snapshot.years, [NO_YEAR]).tolist():
        documents = np.flatnonzero(snapshot.years == year).astype(np.int32)
        counts = frequencies(snapshot.mentions, documents, vocabulary.hierarchy.ancestors)[1]
        terms = members[counts[members] > 0]
        columns = [vocabulary.ids(terms), np.full(len(terms), year), counts[terms]]
        parts.append(pl.DataFrame(columns, parts[0].schema, orient="col"))
    return pl.concat(parts)


def citations_for(papers: Sequence["Paper"], workspace: Path, ontology: str) -> pl.DataFrame | None:
    if not any(paper.uses_citations for paper in papers):
        return None
    with _holding(workspace, ontology) as stores:
        return citations(up_to_date(stores), ontology) if stores else None


def papers(
    method: str, learners: list[str] | None, features: list[str] | None, times: list[str] | None
) -> list["Paper"]:
    """Every combination of the given choices, if the paper's method is wanted."""
    from ontolink.forecast import Paper

    if method != "paper":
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


@contextmanager
def _holding(workspace: Path, ontology: str) -> Iterator[Stores | None]:
    """The stores, if there is a workspace and it has the ontology. None is ever made."""
    with closing(Stores(workspace, find_connections(workspace))) as stores:
        has = identity.exists(workspace) and ontology in ontologies(Reader(stores))["name"]
        yield stores if has else None
