"""Which terms a set of genes has more often than its background."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, group, unions
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.statistics.discoveries import q_values
from ontolink.statistics.tables import Tables, describe, log10_fisher

_VIA = 5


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


def carried_enrichment(
    genes: Genes, links: pl.DataFrame, terms: Array, hierarchy: Hierarchy
) -> pl.DataFrame:
    """The same, once each link has given its `target` the genes of its `source`. `via` has the
    sources that brought genes of the study, the most enriched first."""
    size, links = len(hierarchy.parents.starts) - 1, links.sort("source")
    source = links["source"].to_numpy()
    targets = group(source, links["target"].to_numpy(), size)
    reached = unions(targets, hierarchy.ancestors)
    carried = genes._replace(terms=unions(unions(genes.terms, targets), hierarchy.ancestors))
    # A term with just the genes of one below it would be the same test again.
    counts, reach = carried.tables(size).object, hierarchy.descendants.sizes()
    parent, child = hierarchy.children.owners(), hierarchy.children.values
    repeats = parent[(counts[parent] == counts[child]) & (reach[parent] > reach[child])]
    rows = enrichment(carried, np.setdiff1d(terms, repeats), size)
    own = genes.tables(size)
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
