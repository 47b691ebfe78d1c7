"""One pair's evidence, year by year."""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.options import Thresholds
from ontolink.snapshot.snapshot import NO_YEAR
from ontolink.statistics.tables import Tables, describe


def significant(thresholds: Thresholds) -> pl.Expr:
    """Whether a described table passes the thresholds of a link."""
    return (
        (pl.col("score") > thresholds.min_score)
        & (pl.col("both") >= thresholds.min_documents)
        & (pl.col("direction") == "positive")
    )


def by_year(years: Array, subject: Array, object: Array, thresholds: Thresholds) -> pl.DataFrame:
    """A row for each year that has documents: its own counts, and the table up to then. The
    arguments give each document's year, and whether it has each term. Documents with no year
    come last, so the last table is that of all documents."""
    masks = subject & object, subject, object, slice(None)
    size = years.max(initial=NO_YEAR) + 1
    counts = np.array([np.bincount(years[mask], minlength=size) for mask in masks])
    seen = np.flatnonzero(counts[-1])
    seen = seen[np.argsort(seen == NO_YEAR, kind="stable")]
    own = Tables.of(*counts[:, seen])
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
    rows = rows.hstack(describe(Tables.of(*map(np.cumsum, own))))
    return rows.with_columns(significant=significant(thresholds)).with_columns(
        first_significant=pl.col("year").filter("significant").min()
    )
