"""The columns of a link, the same for every command that shows one."""

import numpy as np
import polars as pl

from ontolink.align.ranking import Measured, relevance
from ontolink.links.schema import ENDS, in_column_order
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import describe, specificity


def link_rows(snapshot: Snapshot, links: Measured) -> pl.DataFrame:
    """Terms are still numbers here."""
    best = links.weights.evidence
    known = best >= 0
    evidence = (
        pl.DataFrame({"link": np.nonzero(known)[0], "id": snapshot.ids.gather(best[known])})
        .group_by("link", maintain_order=True)
        .agg(evidence="id")
    )
    numbered = pl.DataFrame({"link": np.arange(len(known))})
    return pl.DataFrame(
        [
            *(pl.Series(end, getattr(links, end), pl.Int32) for end in ENDS),
            *describe(links.inside),
            pl.Series("relevance", relevance(snapshot, links)),
            *specificity(links.inside, links.overall.minus(links.inside)),
            numbered.join(evidence, on="link", how="left", maintain_order="left")[
                "evidence"
            ].fill_null([]),
        ]
    )


def presentable(snapshot: Snapshot, rows: pl.DataFrame) -> pl.DataFrame:
    return in_column_order(snapshot.vocabulary.named(rows, *ENDS))
