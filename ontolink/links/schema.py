"""The columns of a link, and their order, for every store and every command."""

import polars as pl

ENDS = "subject", "object", "context"
LINK_KEY = pl.Schema(dict.fromkeys(ENDS, pl.String))
KINDS = "dependent", "characteristic", "both"
CLAIMS = "increases", "decreases", "no_effect", "associated"
EVIDENCE = 5
"""How many of its best documents a link names."""
CLAIMED = pl.Schema(
    {
        **dict.fromkeys(["relation", "actor"], pl.String()),
        **dict.fromkeys(CLAIMS, pl.Int64()),  # how many documents make each claim
        "evidence_claims": pl.List(pl.String),  # one for each document of `evidence`
        "evidence_confidences": pl.List(pl.Float64),
        **dict.fromkeys(["quote", "quote_url"], pl.String()),
    }
)
LINKS = pl.Schema(
    {
        **LINK_KEY,
        "context_name": pl.String(),
        **dict.fromkeys(["both", "subject_only", "object_only", "neither"], pl.Int64()),
        **dict.fromkeys(["log_bayes_factor", "score"], pl.Float64()),
        "direction": pl.String(),
        **dict.fromkeys(
            ["relevance", "specificity", "specificity_low", "specificity_high", "expected"],
            pl.Float64(),
        ),
        **dict.fromkeys(
            ["odds_ratio", "odds_ratio_low", "odds_ratio_high", "p", "log10_p", "q"], pl.Float64()
        ),
        "evidence": pl.List(pl.String),
        "run": pl.String(),
        "kind": pl.String(),
        **dict.fromkeys(["context_score", "context_q"], pl.Float64()),
        **CLAIMED,
    }
)
"""A column that a stored link's run did not fill is null."""
CHARACTERISTIC = pl.col("kind").is_in(KINDS[1:]).fill_null(False)
"""Such a link holds whatever its `score` and `direction` within its context."""
LINK_ORDER = {"relevance": True, "score": True, **dict.fromkeys(ENDS, False)}
"""The columns that order links, and whether each descends."""
_LEADING = [
    *(name for end in ENDS for name in (end, f"{end}_name")),
    *("both", "subject_only", "object_only", "neither", "log_bayes_factor", "score"),
    *("direction", "relevance", "specificity", "specificity_low", "specificity_high"),
]
_TRAILING = "q", "evidence", "run", "stale", "kind", "context_score", "context_q", *CLAIMED


def best_first(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort(list(LINK_ORDER), descending=list(LINK_ORDER.values()))


def in_column_order(rows: pl.DataFrame) -> pl.DataFrame:
    last = [name for name in _TRAILING if name in rows.columns]
    return rows.select(*_LEADING, pl.exclude(*_LEADING, *last), *last)
