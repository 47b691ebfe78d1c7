"""Pairs of a subject and an object, with the documents that they share in one context."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Within
from ontolink.align.numbering import LocalTerms
from ontolink.compute.columns import joined, take
from ontolink.compute.compiled import Array
from ontolink.statistics.tables import Tables


class Pairs(NamedTuple):
    """Sorted by subject and then object."""

    subject: LocalTerms
    object: LocalTerms
    both: Array

    def take(self, chosen: Array) -> "Pairs":
        return take(self, chosen)

    @property
    def codes(self) -> Array:
        return pair_codes(self.subject, self.object)

    def union(self, other: "Pairs") -> "Pairs":
        together = joined([self, other])
        return together.take(np.unique(together.codes, return_index=True)[1])


class Counts(NamedTuple):
    """One of `Tables`: a pair's shared documents, each term's, and the context's."""

    both: int
    subject: int
    object: int
    total: int


class Bar(NamedTuple):
    """What a table must clear to be significant, with the `log_factorials` that score it."""

    min_documents: int
    min_score: float
    ln: Array


def pair_codes(subject: Array, object: Array) -> Array:
    """One number for each pair, in the pairs' order."""
    return np.asarray(subject.astype(np.int64) << 32 | object)


def tables(within: Within, pairs: Pairs) -> Tables:
    margins = within.subjects.counts[pairs.subject], within.object_counts[pairs.object]
    return Tables.of(pairs.both, *margins, len(within.rows))
