"""Comparing documents only with others of the same source and similar length.

Terms that are both common in one source, or in long documents, occur together more often than
chance predicts for the corpus as a whole. Mantel and Haenszel's expected count allows for that.
"""

from typing import NamedTuple

import numpy as np

from ontolink.align.corpus import classes_of
from ontolink.align.numbering import LocalTerms, Rows
from ontolink.align.profile import Profile
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import entries


class Strata(NamedTuple):
    """The classes of one context's documents."""

    classes: Array
    """For each position, its class."""
    sizes: Array
    columns: Array
    """For each object, its column of `counts`."""
    counts: Array
    """How many documents of each class hold an object."""


@kernel
def stratify(sources: Array, rows: Rows, objects: Profile, wanted: LocalTerms) -> Strata:
    """The rows are sorted by source and then by length. Only `wanted` objects are counted."""
    classes = classes_of(sources)
    sizes, columns, used = np.bincount(classes), np.zeros(len(objects.terms), np.uint32), 1
    for object in wanted:
        if not columns[object]:
            columns[object], used = used, used + 1
    counts = np.zeros((len(sizes), used), np.int32)
    for position, row in enumerate(rows):
        for entry in entries(objects.held, row):
            counts[classes[position], columns[np.uint32(objects.held.values[entry])]] += 1
    return Strata(classes, sizes, columns, counts)


@kernel
def rates_within(strata: Strata, positions: Array) -> Array:
    """The share of each class that some documents make up."""
    rates = np.zeros(len(strata.sizes))
    for position in positions:
        rates[strata.classes[position]] += 1 / strata.sizes[strata.classes[position]]
    return rates


@kernel
def expected_within(strata: Strata, rates: Array, object: int) -> float:
    """The documents that a subject with these rates shares with the object by chance."""
    expected = 0.0
    for stratum, rate in enumerate(rates):
        expected += rate * strata.counts[stratum, strata.columns[object]]
    return expected
