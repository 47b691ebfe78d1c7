"""The stored links that an analysis builds on, counted where its question is asked.

A link is stored once, where its papers are. So a question about a context also needs the general
links that hold in it, and one about the whole corpus needs the links of all contexts.
"""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.links.schema import CHARACTERISTIC, ENDS, LINK_ORDER, LINKS
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.options import Filters, LinkFilters, Significance
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import Tables, npmi, signed_scores

_COLUMNS = *LINK_ORDER, "both", "direction", "kind", "relation", "actor", "run"
_NEEDED = pl.Schema({name: LINKS[name] for name in _COLUMNS})
_WEAKEST = 0.01
"""The strength of a link that holds in its context, and not in the corpus as a whole."""


def usable_links(
    reader: Reader, context: str | None, pooled: bool = True
) -> tuple[pl.DataFrame, int]:
    """Links by number, with their `relation` and `actor`, a `strength` and their share of each
    term's documents; and the context that was asked for. That takes in those below it. With none,
    links are `pooled` into the whole corpus, or else each stays in its own."""
    selection = Selection(reader, None, context, LinkFilters())
    graph, within, vocabulary = reader.stores.graph, selection.within, reader.vocabulary
    stored = own = graph.links(selection.query, _NEEDED)
    if within != NO_CONTEXT:
        stored = pl.concat([own, graph.links(selection.query._replace(contexts=[""]), _NEEDED)])
    # The direction is that of the paper's test, which says nothing of a characteristic link.
    rows = stored.filter((pl.col("direction") == "positive") | CHARACTERISTIC)
    triples = np.column_stack([vocabulary.numbers(rows[e]).fill_null(NO_CONTEXT) for e in ENDS])
    homes = triples[:, 2].copy()
    if within != NO_CONTEXT or (pooled and not context):
        triples[:, 2] = within
    here = count_tables(reader.snapshot, triples)
    overall = count_tables(reader.snapshot, np.where([1, 1, 0], triples, NO_CONTEXT))
    bar, positive = Significance().thresholds, here.both > here.expected()
    holds = (homes != NO_CONTEXT) | positive & (here.both >= bar.min_documents)
    if within == NO_CONTEXT:
        holds = (homes == triples[:, 2]) | (signed_scores(here) > bar.min_score)
    links = pl.DataFrame(dict(zip(ENDS, triples.T, strict=True))).with_columns(
        *rows.select(pl.col("relation").fill_null("associated"), "actor", "run"),
        # Within its context, a pair that is typical of it looks weak.
        strength=np.maximum(npmi(overall), _WEAKEST),
        of_subject=here.both / np.maximum(here.subject, 1),
        of_object=here.both / np.maximum(here.object, 1),
    )
    low, high = np.sort(vocabulary.concepts[triples[:, :2]], axis=1).T
    keys = pl.DataFrame({"low": low, "high": high, "context": triples[:, 2]})
    links = _once_each(links.filter(holds), keys.filter(holds), rows["both"].filter(holds))
    if links.height or own.is_empty():
        selection.remark(set(links["run"]))
    else:
        where = "here is positive" if context else "holds in the whole corpus; give a --context"
        log.warning(f"None of the {own.height:,} links {where}.")
    return links.drop("run"), within


def count_tables(snapshot: Snapshot, triples: Array, filters: Filters | None = None) -> Tables:
    """For rows of a subject, an object and a context."""

    def count(*ends: int) -> Array:
        conjunctions, inverse = np.unique(triples[:, ends], axis=0, return_inverse=True)
        return snapshot.count_apart_from_lists(conjunctions, filters or Filters())[inverse.ravel()]

    return Tables.of(count(0, 1, 2), count(0, 2), count(1, 2), count(2))


def _once_each(links: pl.DataFrame, keys: pl.DataFrame, documents: pl.Series) -> pl.DataFrame:
    """Of the links that have come together, the one with the most documents speaks for all."""
    order = np.argsort(-documents.to_numpy(), kind="stable")
    return links[order].filter(keys[order].to_struct().is_first_distinct())
