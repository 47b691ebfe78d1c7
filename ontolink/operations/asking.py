"""Questions that are answered from the documents, with no stored alignment."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.align.context import contexts
from ontolink.align.profile import profile
from ontolink.align.ranking import Measured, relevance
from ontolink.align.related import Neighbours
from ontolink.align.rows import link_rows, presentable
from ontolink.align.search import Search
from ontolink.compute.progress import progress
from ontolink.errors import OntolinkError
from ontolink.links.schema import best_first
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes
from ontolink.operations.advice import about_context
from ontolink.options import Filters, Thresholds
from ontolink.snapshot.snapshot import NO_YEAR, Snapshot, frequencies


def related(
    snapshot: Snapshot,
    queries: Sequence[tuple[int, int]],
    objects: Scope,
    restriction: Filters,
    top: int,
) -> pl.DataFrame:
    """The best objects of each subject and context, in the order of the queries."""
    neighbours, found = Neighbours(snapshot, restriction), {}
    with progress("Ranking", len(queries)) as advance:
        for subject, context in sorted(set(queries), key=lambda query: query[1]):
            measured = neighbours.measure(subject, objects, context)
            rank = relevance(snapshot, measured)
            # Ties at the cut are kept, so that the common order of links decides among them.
            cut = np.sort(rank)[-top] if 0 < top < len(rank) else -np.inf
            found[subject, context] = measured.take(rank >= cut)
            advance(1)
    ordered = [found[query] for query in dict.fromkeys(queries)]
    number = np.repeat(np.arange(len(ordered)), [len(each.subject) for each in ordered])
    rows = presentable(snapshot, link_rows(snapshot, Measured.joined(ordered)))
    rows = best_first(rows.with_columns(query=number)).sort("query", maintain_order=True)
    if rows.is_empty() and len(ordered) == 1:
        subject, context = queries[0]
        log.warning(
            "%s is in %s documents here, and none mentions a term of %s. %s",
            snapshot.vocabulary.describe(subject),
            f"{len(snapshot.documents((subject, context), restriction)):,}",
            objects.label,
            about_context(snapshot, context, restriction),
        )
    return rows.filter(pl.int_range(pl.len()).over("query") < (top or rows.height)).drop("query")


def compare(
    snapshot: Snapshot,
    scopes: Scopes,
    terms: tuple[int, int],
    restriction: Filters,
    thresholds: Thresholds,
    all: bool,
) -> pl.DataFrame:
    from ontolink.align import comparison

    vocabulary = snapshot.vocabulary
    if terms[0] == terms[1] or NO_CONTEXT in terms:
        raise OntolinkError("give two different contexts to compare")
    documents = np.union1d(*(snapshot.documents((term,), restriction) for term in terms))
    below = [vocabulary.below(term).members for term in terms]
    either = Scope("", np.union1d(*below))
    search = Search(snapshot, documents, (*scopes[:2], either), thresholds, True)
    first, second = [
        contexts(profile(snapshot, documents, scope, only=np.array([term])), 0)[0]
        for term, scope in zip(terms, below, strict=True)
    ]
    rows = vocabulary.named(comparison.compare(search, first, second, all), "subject", "object")
    overlap = len(first.documents) + len(second.documents) - len(documents)
    for term in terms:
        log.info("%s", about_context(snapshot, term, restriction))
    if overlap:
        log.info("%s are in both, which can only hide a difference.", f"{overlap:,}")
    if rows.is_empty():
        log.warning("No pair is a link in either; --all tests every pair with enough documents.")
    verdict = pl.col("verdict").cast(pl.Enum(comparison.VERDICTS))
    strength = (
        pl.when(verdict == "differs").then("p").otherwise(-pl.min_horizontal("both_1", "both_2"))
    )
    named = pl.DataFrame(
        {"context_1": terms[0], "context_2": terms[1]},
        dict.fromkeys(["context_1", "context_2"], pl.Int32),
    )
    rows = rows.join(vocabulary.named(named, *named.columns), how="cross")
    ends = pl.col("^(subject|object)(_name)?$"), pl.col("^context.*$")
    rows = rows.select(*ends, pl.exclude("^(subject|object)(_name)?$", "^context.*$"))
    return rows.sort(verdict, strength, "subject", "object")


def citations(snapshot: Snapshot, ontology: Scope) -> pl.DataFrame:
    vocabulary = snapshot.vocabulary
    parts = [pl.DataFrame(schema={"term": pl.String, "year": pl.Int64, "documents": pl.Int64})]
    for year in np.setdiff1d(snapshot.years, [NO_YEAR]).tolist():
        documents = np.flatnonzero(snapshot.years == year).astype(np.int32)
        counts = frequencies(snapshot.mentions, documents, vocabulary.hierarchy.ancestors)[1]
        terms = ontology.members[counts[ontology.members] > 0]
        columns = [vocabulary.ids(terms), np.full(len(terms), year), counts[terms]]
        parts.append(pl.DataFrame(columns, parts[0].schema, orient="col"))
    return pl.concat(parts)
