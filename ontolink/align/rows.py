"""The columns of a link, the same for every command that shows one."""

import polars as pl

from ontolink.align.ranking import Measured, relevance
from ontolink.links.schema import ENDS, in_column_order
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import describe, specificity


def link_rows(snapshot: Snapshot, links: Measured) -> pl.DataFrame:
    """Terms are still numbers here."""
    best = links.sums.evidence
    ids = snapshot.ids.gather(pl.Series(best.ravel()).replace(-1, None)).reshape(best.shape)
    return pl.DataFrame(
        [
            *(pl.Series(end, getattr(links, end), pl.Int32) for end in ENDS),
            *describe(links.inside),
            pl.Series("relevance", relevance(snapshot, links)),
            *specificity(links.inside, links.overall.minus(links.inside)),
            ids.arr.to_list().list.drop_nulls().alias("evidence"),
        ]
    )


def presentable(snapshot: Snapshot, rows: pl.DataFrame) -> pl.DataFrame:
    return in_column_order(snapshot.vocabulary.named(rows, *ENDS))
