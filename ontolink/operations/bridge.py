"""Pairs that are not linked but share linked terms."""

import numpy as np
import polars as pl

from ontolink.analysis.trends import significant
from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.links.schema import ENDS
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Vocabulary
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import positive_links
from ontolink.options import LIMIT, Filters, Significance
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import CELLS, Tables, describe

_FIRST_CANDIDATES = 1000


def bridge(
    reader: Reader,
    term: str | None = None,
    context: str | None = None,
    *,
    to: str | None = None,
    limit: int | None = LIMIT,
) -> pl.DataFrame:
    """Pairs that are not linked but share linked terms, best first, with those terms."""
    from ontolink.analysis.bridges import Network

    if limit and limit < 0:
        raise OntolinkError("--limit must be 0, for all pairs, or more")
    snapshot, vocabulary, names = reader.snapshot, reader.vocabulary, reader.names
    reader.counting(Filters())
    start = names.end(term) if term else None
    targets = names.scope(to, "object").members if to else None
    links, _ = positive_links(reader, context)
    overall = links.filter(context=NO_CONTEXT)
    if overall.height if start is None else _has(overall, start):
        links = overall
    network = Network(links, vocabulary.hierarchy)
    # Most of the work is in checking a pair, so only as many are checked as the limit needs.
    parts, checked, most = [], 0, max(limit, _FIRST_CANDIDATES) if limit else 1 << 62
    while True:
        pairs = network.candidates(start, targets, most).slice(checked)
        checked += pairs.height
        pairs = pairs.filter(network.apart(pairs["first"].to_numpy(), pairs["second"].to_numpy()))
        first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
        triples = np.array([network.terms[first], network.terms[second], network.contexts[first]])
        parts.append(_unlinked(snapshot, pairs, triples))
        if checked < most or sum(map(len, parts)) >= (limit or 0):
            break
        most *= 4
    rows = pl.concat(parts).head(limit or checked)
    paths = network.paths(rows["first"].to_numpy(), rows["second"].to_numpy())
    via = paths.group_by("pair", maintain_order=True).agg("via")["via"]
    rows = rows.drop("first", "second").with_columns(paths=via.list.len(), via=via)
    if links.height and rows.is_empty():
        log.warning("No bridges. %s", _why_no_bridges(vocabulary, links, start, to, checked))
    return vocabulary.named_lists(vocabulary.named(rows, *ENDS), "via")


def _unlinked(snapshot: Snapshot, pairs: pl.DataFrame, triples: Array) -> pl.DataFrame:
    """Count each pair. One that is significant is known, though it may never have been aligned."""

    def count(*ends: int) -> Array:
        conjunctions, inverse = np.unique(triples[list(ends)].T, axis=0, return_inverse=True)
        return snapshot.count(conjunctions, Filters())[inverse.ravel()]

    tables = describe(Tables.of(count(0, 1, 2), count(0, 2), count(1, 2), count(2)))
    ends = pl.DataFrame(dict(zip(ENDS, triples, strict=True)))
    rows = pl.DataFrame([*ends, *pairs, *tables]).with_columns(both_anywhere=count(0, 1))
    rows = rows.filter(~significant(Significance().thresholds))
    return rows.select(*ENDS, *pairs.columns, *CELLS, "expected", "score", "both_anywhere")


def _has(links: pl.DataFrame, term: int) -> bool:
    return term in links["subject"] or term in links["object"]


def _why_no_bridges(
    vocabulary: Vocabulary, links: pl.DataFrame, term: int | None, to: str | None, checked: int
) -> str:
    if term is not None and not _has(links, term):
        return f"{vocabulary.describe(term)} has none of the {links.height:,} links here."
    if checked:
        return (
            f"All {checked:,} pairs that share a linked term are linked already, directly or "
            "through a near relative, or are each other's ancestors."
        )
    ends = ("" if term is None else f" from {vocabulary.describe(term)}") + f" to {to}" * bool(to)
    return f"The {links.height:,} links here form no path of two steps{ends}; align more."
