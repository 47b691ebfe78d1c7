"""Figures on documents that the network did not learn from."""

from collections import Counter

import numpy as np
import polars as pl

from ontolink.claims.claim import DECREASES, INCREASES, OBJECT
from ontolink.claims.network import DOWN, DOWN_BACK, UNSIGNED, UP, UP_BACK
from ontolink.claims.reading import strongest
from ontolink.compute.compiled import Array

from .examples import TURNED, Encoded


def outcomes(data: Encoded, rows: Array, chances: Array, sources: Array) -> pl.DataFrame:
    """Each example's likeliest sign: its `source`, its `confidence`, and whether it is `right`."""
    places = data.passages.places[rows]
    pairs, claims = strongest(places, chances, 0)
    firsts = np.searchsorted(places["pair"], pairs)
    right = data.right[rows][firsts]
    right = np.where((places["leader"][firsts] == OBJECT)[:, None], right[:, TURNED], right)
    up = claims["kind"] == INCREASES
    said = np.where(up, right[:, [UP, UP_BACK]].any(1), right[:, [DOWN, DOWN_BACK]].any(1))
    judged = up | ((claims["kind"] == DECREASES) & (sources[pairs] != "cdr"))
    return pl.DataFrame(
        {
            "source": sources[pairs],
            "confidence": claims["confidence"],
            "right": said & ~right[:, UNSIGNED],
        }
    ).filter(judged)


def figures(found: pl.DataFrame, totals: Counter[str], threshold: float) -> pl.DataFrame:
    """`totals` has the number of signed relations in each source."""
    sure = found.filter(pl.col("confidence") >= threshold, pl.col("source").is_in(list(totals)))
    total, hits = pl.col("source").first().replace_strict(totals), pl.col("right").sum()
    scores = {"P": hits / pl.len(), "R": hits / total, "F": 2 * hits / (total + pl.len())}
    return sure.group_by("source").agg(**scores).sort("source")
