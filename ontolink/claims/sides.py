"""The mentions that stand for each side of a pair."""

import numpy as np
import polars as pl

from ontolink.claims.claim import CHEMICALS, CONDITIONS, SUBJECT, drug_sides
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, slices

_NEIGHBOURS = 30
"""How many later mentions each is paired with, so that a long list does not cost its square."""


def implied_sides(subjects: Ragged, objects: Ragged, categories: Array) -> Array:
    """The side of each pair that a sentence need not name, or `NEITHER`. A paper with a drug in
    its title reports what befell the patients without naming the drug again."""
    drugs = drug_sides(*categories.T)
    titled = (
        np.bincount(side.owners()[side.values["field"] == 0], minlength=len(drugs)) > 0
        for side in (subjects, objects)
    )
    return np.asarray(drugs * np.where(drugs == SUBJECT, *titled))


def readable_pairs(mentions: Ragged, categories: Array) -> tuple[Array, Array, Array]:
    """The pairs that may have a claim, as the document, the lower term and the higher one.
    `categories` is by term."""
    values, owners = mentions.values, mentions.owners().astype(np.int64)
    sentences = owners << 24 | values["field"].astype(np.int64) << 16 | values["sentence"]
    named = pl.DataFrame({"document": owners, "term": values["term"].copy()})
    drugs = named.filter((values["field"] == 0) & np.isin(categories[values["term"]], CHEMICALS))
    conditions = named.filter(np.isin(categories[values["term"]], CONDITIONS))
    parts = [drugs.unique().join(conditions.unique(), on="document")]
    for step in range(1, _NEIGHBOURS + 1):
        at = np.flatnonzero(sentences[step:] == sentences[:-step])
        parts.append(named[at].with_columns(term_right=values["term"][at + step]))
    ends = "term", "term_right"
    pairs = pl.concat(parts).select(
        "document", low=pl.min_horizontal(ends), high=pl.max_horizontal(ends)
    )
    pairs = pairs.filter(pl.col("low") != pl.col("high")).unique().sort(pl.all())
    documents, lows, highs = (column.to_numpy() for column in pairs)
    return documents, lows, highs


def own_mentions(mentions: Ragged, documents: Array, terms: Array) -> Ragged:
    """Row `i` has the mentions of `terms[i]` in row `documents[i]`."""
    keys = mentions.owners().astype(np.int64) << 32 | mentions.values["term"]
    order = np.argsort(keys, kind="stable")
    keys, wanted = keys[order], documents.astype(np.int64) << 32 | terms
    firsts, ends = np.searchsorted(keys, wanted), np.searchsorted(keys, wanted + 1)
    return slices(mentions.values[order], firsts, ends)
