"""The mentions that stand for each side of a pair."""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, slices

_NEIGHBOURS = 30
"""How many later mentions each is paired with, so that a long list does not cost its square."""


def side_mentions(mentions: Ragged, documents: Array, terms: Array, ancestors: Ragged) -> Ragged:
    """Row `i` has the mentions in row `documents[i]` of `terms[i]` or of any term below it."""
    found = _below(mentions, documents.astype(np.int64), terms.astype(np.int32), ancestors)
    return Ragged(found.starts, mentions.values[found.values])


@kernel
def _below(mentions: Ragged, documents: Array, terms: Array, ancestors: Ragged) -> Ragged:
    """The positions of those mentions. Each row of `ancestors` is sorted."""
    starts, found, end = np.zeros(len(terms) + 1, np.int64), np.empty(len(terms) + 1, np.int64), 0
    for side in range(len(terms)):
        for at in entries(mentions, documents[side]):
            term = mentions.values[at]["term"]
            low, high = ancestors.starts[term], ancestors.starts[term + 1]
            while high - low > 1:
                middle = (low + high) // 2
                if ancestors.values[middle] <= terms[side]:
                    low = middle
                else:
                    high = middle
            if ancestors.values[low] == terms[side]:
                if end == len(found):
                    found = np.concatenate((found, found))
                found[end] = at
                end += 1
        starts[side + 1] = end
    return Ragged(starts, found[:end])


def pairs_within_sentences(mentions: Ragged) -> tuple[Array, Array, Array]:
    """Every two terms that share a sentence: the document, the lower term and the higher one."""
    values, owners = mentions.values, mentions.owners().astype(np.int64)
    sentences = owners << 24 | values["field"].astype(np.int64) << 16 | values["sentence"]
    parts = []
    for step in range(1, _NEIGHBOURS + 1):
        at = np.flatnonzero(sentences[step:] == sentences[:-step])
        one, two = values["term"][at], values["term"][at + step]
        ends = {"low": np.minimum(one, two), "high": np.maximum(one, two)}
        parts.append(pl.DataFrame({"document": owners[at], **ends}))
    pairs = pl.concat(parts).filter(pl.col("low") != pl.col("high")).unique().sort(pl.all())
    documents, lows, highs = (column.to_numpy() for column in pairs)
    return documents, lows, highs


def own_mentions(mentions: Ragged, documents: Array, terms: Array) -> Ragged:
    """As `side_mentions`, without the terms below."""
    keys = mentions.owners().astype(np.int64) << 32 | mentions.values["term"]
    order = np.argsort(keys, kind="stable")
    keys, wanted = keys[order], documents.astype(np.int64) << 32 | terms
    firsts, ends = np.searchsorted(keys, wanted), np.searchsorted(keys, wanted + 1)
    return slices(mentions.values[order], firsts, ends)
