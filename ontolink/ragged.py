"""Rows of unequal length in two flat arrays, which kernels and memory maps both take."""

from typing import NamedTuple

import numpy as np

from ontolink.compiled import Array, kernel


class Ragged(NamedTuple):
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Array
    values: Array

    def row(self, number: int) -> Array:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def sizes(self) -> Array:
        return np.diff(self.starts)


def starts_of(sizes: Array) -> Array:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes, dtype=np.int64)])


def group(rows: Array, values: Array, size: int) -> Ragged:
    """`size` rows of 32-bit values, from pairs that are sorted by row."""
    return Ragged(starts_of(np.bincount(rows, minlength=size)), values.astype(np.int32))


@kernel
def transpose(rows: Ragged, width: int) -> Ragged:
    """For each value below `width`, the rows that hold it, in order."""
    starts = np.zeros(width + 2, np.int64)
    for value in rows.values:
        starts[value + 2] += 1
    starts = np.cumsum(starts)
    holders = np.empty(len(rows.values), np.int32)
    for row in range(len(rows.starts) - 1):
        for at in range(rows.starts[row], rows.starts[row + 1]):
            holders[starts[rows.values[at] + 1]] = row
            starts[rows.values[at] + 1] += 1
    return Ragged(starts[:-1], holders)
