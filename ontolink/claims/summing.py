"""What the claims about a pair add up to."""

import numpy as np
import polars as pl

from ontolink.claims.claim import ASSOCIATED, INCREASES, NEITHER, OBJECT, SUBJECT, drug_sides, shown
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.links.schema import CLAIMS

_LEAST_WEIGHT, _LEAST_FOR_HARM = 1.0, 0.53
"""The summed confidence that a relation needs, which takes two documents. One is enough for
`causes`, as a harm is often known from a single report."""
_AGREEMENT = 0.75
"""Its least share of the confidence of all the claims that are not `associated`."""
_VOICED = 0.12
"""Its least weight for each document with a shared sentence, and half that for each other one, so
that misreadings do not add up."""


def relations(claims: Ragged, subject_categories: Array, object_categories: Array) -> pl.DataFrame:
    """For each row of `claims`, which are those of one pair: its `relation`, its `actor`
    ("subject", "object" or null), and how many documents make each kind of claim."""
    size, pairs, values = len(claims.starts) - 1, claims.owners().astype(np.int64), claims.values
    kind = values["kind"].astype(np.int64)
    counts = np.bincount(pairs * len(CLAIMS) + kind, minlength=size * len(CLAIMS))
    actors = len((NEITHER, SUBJECT, OBJECT))
    stances = (pairs * len(CLAIMS) + kind) * actors + values["actor"]
    weights = np.bincount(stances, values["confidence"], size * len(CLAIMS) * actors)
    weights = weights.reshape(size, len(CLAIMS) * actors)[:, : ASSOCIATED * actors]
    weight, (winner, actor) = weights.max(axis=1), np.divmod(weights.argmax(axis=1), actors)
    read = np.bincount(pairs, np.where(values["end"] > 0, 1, 0.5), size)
    needed = np.maximum(_AGREEMENT * weights.sum(axis=1), _VOICED * read)
    harm = (winner == INCREASES) & (actor == drug_sides(subject_categories, object_categories))
    clear = weight >= np.maximum(needed, np.where(harm, _LEAST_FOR_HARM, _LEAST_WEIGHT))
    winner, actor = np.where(clear, winner, ASSOCIATED), np.where(clear, actor, NEITHER)
    return shown(winner, actor, subject_categories, object_categories).with_columns(
        **dict(zip(CLAIMS, counts.reshape(size, len(CLAIMS)).T, strict=True))
    )
