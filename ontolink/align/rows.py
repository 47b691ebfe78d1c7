"""The columns of a link, the same for every command that shows one."""

import numpy as np
import polars as pl

from ontolink.align.ranking.measuring import Measured
from ontolink.compute.compiled import Array
from ontolink.links.schema import ENDS, in_column_order
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import Tables, concentration, describe, signed_scores, specificity


def link_rows(links: Measured, overall: Tables, relevance: Array) -> pl.DataFrame:
    """`overall` has each pair's table in the whole corpus. Terms are still numbers here."""
    score = signed_scores(concentration(links.inside, overall))
    return pl.DataFrame(
        [
            *(pl.Series(end, getattr(links, end), pl.Int32) for end in ENDS),
            *describe(links.inside),
            pl.Series("relevance", relevance, pl.Float64),
            *specificity(links.inside, overall.minus(links.inside)),
            pl.Series(
                "context_score",
                np.where(links.context == NO_CONTEXT, np.nan, score),
                nan_to_null=True,
            ),
        ]
    )


def presentable(snapshot: Snapshot, rows: pl.DataFrame) -> pl.DataFrame:
    return in_column_order(snapshot.vocabulary.named(rows, *ENDS))


def once_each(snapshot: Snapshot, rows: pl.DataFrame, *ends: str, among: str) -> pl.DataFrame:
    """The first row of each concept or pair of them, in each group: twins are listed once."""
    concepts = np.append(snapshot.vocabulary.concepts, NO_CONTEXT)
    keys = pl.DataFrame({end: concepts[rows[end].to_numpy()] for end in ends})
    return rows.filter(keys.with_columns(rows[among]).to_struct().is_first_distinct())
