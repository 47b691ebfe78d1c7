"""Pairs of a subject and an object, with the documents that they share in one context."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Within
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array
from ontolink.statistics.tables import Tables


class Pairs(NamedTuple):
    """Local term numbers, sorted by subject and then object."""

    subject: Array
    object: Array
    both: Array

    def take(self, chosen: Array) -> "Pairs":
        return take(self, chosen)


def pair_codes(subject: Array, object: Array) -> Array:
    """One number for each pair, in the pairs' order."""
    return np.asarray(subject.astype(np.int64) << 32 | object)


def tables(within: Within, pairs: Pairs) -> Tables:
    margins = within.subjects.counts[pairs.subject], within.object_counts[pairs.object]
    return Tables.of(pairs.both, *margins, len(within.documents))
