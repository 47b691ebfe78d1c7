"""One pair's evidence, year by year."""

import numpy as np
import polars as pl

from ontolink.analysis.characteristic import is_concentrated
from ontolink.compute.compiled import Array
from ontolink.links.schema import KINDS
from ontolink.options import Thresholds
from ontolink.snapshot.snapshot import NO_YEAR
from ontolink.statistics.tables import Tables, describe, signed_scores


def by_year(
    years: Array, subject: Array, object: Array, inside: Array, thresholds: Thresholds, tied: bool
) -> pl.DataFrame:
    """A row for each year in which the context has documents: its own counts, and the tables up to
    then. The arguments give each document's year, and whether it has each term and the context.
    Only a `tied` pair can be characteristic. Documents with no year come last, so the last table
    is that of all documents."""
    both = subject & object
    masks = both & inside, subject & inside, object & inside, inside, both, slice(None)
    size = years.max(initial=NO_YEAR) + 1
    counts = np.array([np.bincount(years[mask], minlength=size) for mask in masks])
    order = np.roll(np.arange(size), -1 - NO_YEAR)
    sums = counts[:, order].cumsum(axis=1)
    sums[:, (at := np.flatnonzero(counts[3, order]))[-1:]] = sums[:, -1:]
    seen = order[at]
    own, so_far = Tables.of(*counts[:4, seen]), Tables.of(*sums[:4, at])
    concentration = Tables.of(so_far.both, sums[4, at], so_far.total, sums[5, at])
    rows = pl.DataFrame(
        {
            "year": pl.Series(seen).replace(NO_YEAR, None),
            "year_documents": own.total,
            "year_subject": own.subject,
            "year_object": own.object,
            "year_both": own.both,
            "year_expected": own.expected(),
            "year_share": own.both / own.total,
        }
    )
    rows = rows.hstack(describe(so_far))
    dependent = (rows["score"] > thresholds.min_score) & (rows["direction"] == "positive")
    dependent &= rows["both"] >= thresholds.min_documents
    kind = dependent.to_numpy() + 2 * (is_concentrated(concentration, thresholds) & tied)
    scores = np.where(inside.all(), np.nan, signed_scores(concentration))
    return rows.with_columns(significant=kind > 0).with_columns(
        first_significant=pl.col("year").filter("significant").min(),
        kind=pl.Series([None, *KINDS])[kind],
        context_score=pl.Series(scores, nan_to_null=True),
    )
