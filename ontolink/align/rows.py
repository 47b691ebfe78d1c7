"""The columns of a link, the same for every command that shows one."""

import numpy as np
import polars as pl

from ontolink.align.ranking import Measured, relevance
from ontolink.align.snapshot import Snapshot
from ontolink.align.statistics import describe, specificity

ENDS = "subject", "object", "context"
LINK_ORDER = {"relevance": True, "score": True, **dict.fromkeys(ENDS, False)}
"""The columns that order links, and whether each descends."""
_LEADING = [
    *(name for end in ENDS for name in (end, f"{end}_name")),
    *("both", "subject_only", "object_only", "neither", "log_bayes_factor", "score"),
    *("direction", "relevance", "specificity", "specificity_low", "specificity_high"),
]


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


def best_first(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort(list(LINK_ORDER), descending=list(LINK_ORDER.values()))


def in_column_order(rows: pl.DataFrame) -> pl.DataFrame:
    last = [name for name in ("q", "evidence", "run", "stale") if name in rows.columns]
    return rows.select(*_LEADING, pl.exclude(*_LEADING, *last), *last)
