"""Pairs whose sign differs between two contexts.

The test is Fisher's, on the documents that say "increases" and "decreases" in each. A document in
both contexts says nothing of their difference, and is left out. Which tables are tested depends
on their margins alone, so the choice does not bias p.
"""

import numpy as np
import polars as pl

from ontolink.claims.claim import NEITHER
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import slices, unions
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.discoveries import q_values
from ontolink.statistics.tables import Tables, log10_fisher

COUNTS = "increases_1", "decreases_1", "increases_2", "decreases_2"
_ACTORS = None, "subject", "object"
REVERSAL_RATE = 0.01
"""The false discovery rate. It is strict, as papers on one subject are misread alike."""
LEAST_CLAIMS = 4
"""Documents of each sign, and in each context."""
_MAJORITY = 2 / 3
"""Of each context's claims. Otherwise the sign is disputed there, and has not turned."""
_BEST = pl.Schema(
    {
        **dict.fromkeys(["subject", "object", "context_1", "context_2"], pl.Int32),
        "actor": pl.String,
        **dict.fromkeys(COUNTS, pl.Int64),
        "p": pl.Float64,
    }
)


def between_two(signed: pl.DataFrame, size: int, first: Array, second: Array) -> pl.DataFrame:
    """`actor`, `COUNTS` and `sign_q` for each of `size` pairs, given whether each document is in
    each context. q is null where there are too few claims."""
    pair, document, up = (signed[name].to_numpy() for name in ("pair", "document", "up"))
    sides = (first & ~second)[document], (second & ~first)[document]
    counts = np.array(
        [np.bincount(pair[s & sign], minlength=size) for s in sides for sign in (up, ~up)]
    )
    q, testable = np.full(size, np.nan), _is_testable(counts)
    q[testable] = q_values(_p(counts[:, testable]))
    actors = np.full(size, NEITHER)
    actors[pair] = signed["actor"].to_numpy()
    columns = {"actor": pl.Series(_ACTORS)[actors], **dict(zip(COUNTS, counts, strict=True))}
    return pl.DataFrame({**columns, "sign_q": q}, nan_to_null=True)


def between_any(
    snapshot: Snapshot, pairs: Array, signed: pl.DataFrame, contexts: Array, wanted: Array
) -> pl.DataFrame:
    """For each pair that can be tested, the two of the flagged `contexts` that differ most, of
    which one is `wanted`. p is multiplied by the number of tests that the pair had."""
    rows = []
    ups = pl.col("up").sum().over("pair")
    disputed = signed.filter(ups >= LEAST_CLAIMS, pl.len().over("pair") - ups >= LEAST_CLAIMS)
    for (pair, actor), own in disputed.group_by("pair", "actor", maintain_order=True):
        terms, held = _contexts_of(snapshot, own["document"].to_numpy(), contexts, pairs[pair])
        up = own["up"].to_numpy()
        # For each two contexts, the documents of each sign that only the first has.
        apart = [held[sign].T.astype(int) @ ~held[sign] for sign in (up, ~up)]
        one, two = np.triu_indices(len(terms), 1)
        counts = np.array([each[a, b] for a, b in ((one, two), (two, one)) for each in apart])
        tests = np.flatnonzero(_is_testable(counts) & (wanted[terms[one]] | wanted[terms[two]]))
        if not len(tests):
            continue
        best = tests[(p := _p(counts[:, tests])).argmin()]
        sides = [(terms[one[best]], *counts[:2, best]), (terms[two[best]], *counts[2:, best])]
        (raised, *first), (lowered, *second) = sorted(sides, key=lambda side: side[2] - side[1])
        least = min(p.min() * len(tests), 1.0)
        rows.append((*pairs[pair], raised, lowered, _ACTORS[actor], *first, *second, least))
    found = pl.DataFrame(rows, _BEST, orient="row")
    return found.with_columns(q=q_values(found["p"].to_numpy()))


def _contexts_of(
    snapshot: Snapshot, documents: Array, contexts: Array, ends: Array
) -> tuple[Array, Array]:
    """The contexts with enough of these documents, and whether each document is in each. Of those
    that have the same ones, the narrowest stands for all. A pair's own term is no context of it."""
    vocabulary, (firsts, lasts, mentions) = snapshot.vocabulary, snapshot.mentions
    named = slices(mentions["term"], firsts[documents], lasts[documents])
    above = unions(named, vocabulary.hierarchy.ancestors)
    terms, counts = np.unique(above.values, return_counts=True)
    own = np.isin(vocabulary.concepts[terms], vocabulary.concepts[ends])
    terms = terms[
        contexts[terms]
        & (counts >= LEAST_CLAIMS)
        & (counts <= len(documents) - LEAST_CLAIMS)
        & ~own
    ]
    terms = terms[np.argsort(snapshot.totals[terms], kind="stable")]
    held = np.zeros((len(documents), len(terms)), bool)
    entries, columns = np.nonzero(above.values[:, None] == terms)
    held[above.owners()[entries], columns] = True
    distinct = np.sort(np.unique(held, axis=1, return_index=True)[1])
    return terms[distinct], held[:, distinct]


def _is_testable(counts: Array) -> Array:
    a, b, c, d = counts
    return np.asarray(np.min([a + b, c + d, a + c, b + d], axis=0) >= LEAST_CLAIMS)


def _p(counts: Array) -> Array:
    """It is 1 unless each context has a clear sign, and the two are opposite."""
    a, b, c, d = counts
    p = 10 ** log10_fisher(Tables.of(a, a + b, a + c, a + b + c + d))
    rising = (a >= _MAJORITY * (a + b)) & (d >= _MAJORITY * (c + d))
    falling = (b >= _MAJORITY * (a + b)) & (c >= _MAJORITY * (c + d))
    return np.where(rising | falling, p, 1.0)
