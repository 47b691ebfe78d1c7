"""The best objects for a term, measured on demand."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking.measuring import Measured
from ontolink.align.ranking.model import relevance
from ontolink.align.rows import link_rows, once_each, presentable
from ontolink.compute.progress import progress
from ontolink.errors import OntolinkError
from ontolink.links.schema import best_first
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scope
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.evidence import Evidence
from ontolink.operations.shared.query_files import read_queries
from ontolink.operations.shared.reader import Reader
from ontolink.options import TOP, Filters


def related(
    reader: Reader,
    /,
    term: str | None = None,
    *,
    to: str,
    context: str | None = None,
    top: int = TOP,
    from_file: str | Path | None = None,
    **filters: Annotated[Any, Filters],
) -> pl.DataFrame:
    """The `top` objects in the scope `to`, significant or not, for one term or for each row
    of a file with the columns `subject` and, optionally, `context`."""
    if (term is None) == (from_file is None) or top < 0:
        raise OntolinkError("give either a term or --from-file, and a --top of 0 (all) or more")
    names = reader.names
    if term is None:
        queries = read_queries(Path(from_file or ""), names, context)
    else:
        queries = [(names.end(term), names.context(context))]
    objects = names.objects(to, [reader.vocabulary.ontology(subject) for subject, _ in queries])
    note_lists(reader.snapshot)
    return _best(reader, queries, objects, reader.counting(Filters(**filters)), top)


def _best(
    reader: Reader,
    queries: Sequence[tuple[int, int]],
    objects: Scope,
    filters: Filters,
    top: int,
) -> pl.DataFrame:
    """The best objects of each subject and context, in the order of the queries."""
    snapshot = reader.snapshot
    studio, found = Studio(snapshot, filters), {}
    with progress("Ranking", len(queries)) as advance:
        for context, some in groupby(sorted(set(queries), key=itemgetter(1)), itemgetter(1)):
            portrait = Portrait(studio, context)
            for subject, _ in some:
                measured = portrait.pairs_of(subject, portrait.partners(subject, objects.members))
                rank = relevance(snapshot, measured)
                # Ties and twins at the cut are kept, and the common order of links decides.
                cut = np.sort(rank)[-2 * top] if 0 < 2 * top < len(rank) else -np.inf
                found[subject, context] = measured.take(rank >= cut), rank[rank >= cut]
                advance(1)
    ordered, ranks = zip(*(found[query] for query in dict.fromkeys(queries)), strict=True)
    links, number = (
        Measured.joined(ordered),
        np.repeat(np.arange(len(ranks)), list(map(len, ranks))),
    )
    rows = link_rows(links, studio.overall(links), np.concatenate(ranks))
    rows = best_first(rows.with_columns(query=number)).sort("query", maintain_order=True)
    rows = presentable(snapshot, once_each(snapshot, rows, "object", among="query"))
    if rows.is_empty() and len(ordered) == 1:
        subject, context = queries[0]
        log.warning(
            "%s is in %s documents here, and none mentions a term of %s. %s",
            snapshot.vocabulary.describe(subject),
            f"{len(snapshot.documents((subject, context), filters)):,}",
            objects.label,
            about_context(snapshot, context, filters),
        )
    return _with_claims(Evidence(reader, filters), rows, top or rows.height)


def _with_claims(evidence: Evidence, rows: pl.DataFrame, top: int) -> pl.DataFrame:
    """Claims can only lower a pair, so a pair is read once it is among the best of its `query`."""
    best = pl.int_range(pl.len()).over("query") < top
    rows = pl.concat([evidence.added(rows.filter(best)), rows.filter(~best)], how="diagonal")
    while True:
        rows = best_first(rows).sort("query", maintain_order=True)
        unread = best & pl.col("relation").is_null()
        if (risen := rows.filter(unread)).is_empty():
            return rows.filter(best).drop("query")
        rows = pl.concat([evidence.added(risen), rows.filter(~unread)])
