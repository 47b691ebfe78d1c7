"""Which terms a set of genes has more often than its background."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, group, unions
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.statistics.discoveries import q_values
from ontolink.statistics.tables import Tables, describe, log10_fisher

_VIA = 5
_FEW_GENES, _MANY_DOCUMENTS = 0.001, 0.2
"""A source is broad, unless it has only this share of the background, or the target is in this
share of its documents."""


class Genes(NamedTuple):
    """The background."""

    symbols: pl.Series
    terms: Ragged
    """Each gene's terms, with all above them."""
    study: Array
    """The positions of the genes to be tested."""

    def tables(self, size: int) -> Tables:
        """For each term: its genes in the study, the study, its genes, and the background."""
        inside = np.bincount(self.terms.take(self.study).values, minlength=size)
        overall = np.bincount(self.terms.values, minlength=size)
        return Tables.of(inside, len(self.study), overall, len(self.symbols))


def enrichment(genes: Genes, terms: Array, size: int) -> pl.DataFrame:
    """Fisher's two-sided test of each of the `terms` that has a gene, of `size` terms in all."""
    tables = genes.tables(size)
    terms = terms[tables.object[terms] > 0]
    tables = tables.take(terms)
    rows = describe(tables)
    study = genes.terms.take(genes.study)
    members = pl.DataFrame(
        {"term": study.values, "genes": genes.symbols.gather(genes.study[study.owners()])}
    )
    return (
        pl.DataFrame(
            {
                "term": terms,
                "study_count": tables.both,
                "study_size": tables.subject,
                "background_count": tables.object,
                "background_size": tables.total,
                "expected": rows["expected"],
                "fold": tables.both / rows["expected"].to_numpy(),
                "direction": rows["direction"],
                "p": rows["p"],
                "log10_p": rows["log10_p"],
                "q": q_values(rows["p"].to_numpy()),
            }
        )
        .join(members.group_by("term").agg(pl.col("genes").sort()), on="term", how="left")
        .with_columns(pl.col("genes").fill_null([]))
    )


def distinct(genes: Genes, terms: Array, hierarchy: Hierarchy) -> Array:
    """Without those that have just the genes of a term below, and would be the same test again."""
    reach = hierarchy.descendants.sizes()
    counts, parent = genes.tables(len(reach)).object, hierarchy.children.owners()
    child = hierarchy.children.values
    repeats = parent[(counts[parent] == counts[child]) & (reach[parent] > reach[child])]
    return np.setdiff1d(terms, repeats)


def carried_enrichment(
    genes: Genes, links: pl.DataFrame, terms: Array, hierarchy: Hierarchy
) -> pl.DataFrame:
    """The same, once each link has given its `target` the genes of its `source`. `via` has the
    sources that brought genes of the study, the most enriched first. A term's p is the largest
    that it has with all of its sources or without any one that is broad."""
    size, links = len(hierarchy.parents.starts) - 1, links.sort("source")
    source = links["source"].to_numpy()
    targets = group(source, links["target"].to_numpy(), size)
    reached = unions(targets, hierarchy.ancestors)
    carried = genes._replace(terms=unions(unions(genes.terms, targets), hierarchy.ancestors))
    rows = enrichment(carried, distinct(carried, terms, hierarchy), size)
    own = genes.tables(size)
    few = pl.Series(own.object[source] <= _FEW_GENES * len(genes.symbols))
    specific = links.filter(few | (links["share"] >= _MANY_DOCUMENTS))
    specific_targets = group(specific["source"].to_numpy(), specific["target"].to_numpy(), size)
    worst = _without_one(carried, genes, reached, unions(specific_targets, hierarchy.ancestors))
    rows = _weakened(rows, worst[rows["term"].to_numpy()])
    strength = np.where(own.both > own.expected(), log10_fisher(own), 0)
    source = reached.owners()
    via = (
        pl.DataFrame({"term": reached.values, "via": source, "strength": strength[source]})
        .filter(own.both[source] > 0)
        .sort("strength", "via")
        .group_by("term")
        .agg(pl.col("via").head(_VIA))
    )
    return rows.join(via, on="term", how="left").with_columns(pl.col("via").fill_null([]))


def _without_one(carried: Genes, genes: Genes, reached: Ragged, specific: Ragged) -> Array:
    """For each term, the largest log10 p of enrichment without one of its broad sources. Those
    are the ones that have `reached` it, but over no `specific` link."""
    size = len(reached.starts) - 1
    # For each gene and term: the count of the sources between them, as the imaginary part, and
    # the sum of their numbers, which names a source that is alone.
    held, steps = _matrix(genes.terms, size), _matrix(reached, size)
    sums = (held @ (steps * (np.arange(size)[:, None] + 1j)).tocsr()).tocoo()
    alone = sums.data.imag == 1
    pair = sums.data.real[alone].astype(np.int64) * size + sums.col[alone]
    broad = ~np.isin(pair, specific.owners().astype(np.int64) * size + specific.values)
    pairs, which = np.unique(pair[broad], return_inverse=True)
    studied = np.isin(sums.row[alone][broad], genes.study)
    terms = pairs % size
    both, study, background, total = carried.tables(size).take(terms)
    lost, lost_here = (np.bincount(each, minlength=len(pairs)) for each in (which, which[studied]))
    rest = Tables.of(both - lost_here, study, background - lost, total)
    worst = np.full(size, -np.inf)
    np.maximum.at(worst, terms, np.where(rest.both > rest.expected(), log10_fisher(rest), 0))
    return worst


def _matrix(rows: Ragged, width: int) -> Any:
    from scipy.sparse import csr_array  # Every command would pay a tenth of a second for it.

    cells = np.ones(len(rows.values)), rows.values, rows.starts
    return csr_array(cells, shape=(len(rows.starts) - 1, width))


def _weakened(rows: pl.DataFrame, log10_p: Array) -> pl.DataFrame:
    """No enriched term keeps a smaller p than these."""
    own = rows["log10_p"].to_numpy()
    raised = (rows["direction"] == "positive").to_numpy() & (log10_p > own)
    log10_p = np.where(raised, log10_p, own)
    return rows.with_columns(p=10**log10_p, log10_p=log10_p, q=q_values(10**log10_p))
