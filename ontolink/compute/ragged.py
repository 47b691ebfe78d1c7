"""Rows of unequal length in two flat arrays, which kernels and memory maps both take."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel


class Ragged(NamedTuple):
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Array
    values: Array

    def row(self, number: int) -> Array:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def sizes(self, numbers: Array | None = None) -> Array:
        """Of all rows, or of the given ones."""
        if numbers is None:
            return np.diff(self.starts)
        return np.asarray(self.starts[numbers + 1] - self.starts[numbers])

    def owners(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), self.sizes())

    def take(self, numbers: Array) -> "Ragged":
        """The given rows, in the given order."""
        return slices(self.values, self.starts[numbers], self.starts[numbers + 1])


def starts_of(sizes: Array) -> Array:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes, dtype=np.int64)])


def slices(values: Array, firsts: Array, ends: Array) -> Ragged:
    """One row for each `values[first:end]`."""
    starts = starts_of(ends - firsts)
    positions = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], ends - firsts)
    return Ragged(starts, values[positions])


def stack(parts: Sequence[Ragged]) -> Ragged:
    """The rows of all parts, one after another."""
    sizes = np.concatenate([part.sizes() for part in parts])
    return Ragged(starts_of(sizes), np.concatenate([part.values for part in parts]))


def group(rows: Array, values: Array, size: int) -> Ragged:
    """`size` rows of 32-bit values, from pairs that are sorted by row."""
    return Ragged(starts_of(np.bincount(rows, minlength=size)), values.astype(np.int32))


@kernel
def row(rows: Ragged, number: int) -> Array:
    """`Ragged.row`, for kernels."""
    return rows.values[rows.starts[number] : rows.starts[number + 1]]


@kernel
def entries(rows: Ragged, number: int) -> range:
    """The positions of a row's values, for the hottest loops. Unsigned ones need no check for
    being negative, and unlike a slice they touch no reference count that threads share."""
    return range(np.uint64(rows.starts[number]), np.uint64(rows.starts[number + 1]))


@kernel
def runs(values: Array) -> list[tuple[int, int]]:
    """The first position and the end of each run of equal values."""
    found, first = [], 0
    for end in range(1, len(values) + 1):
        if end == len(values) or values[end] != values[first]:
            found.append((first, end))
            first = end
    return found


@kernel
def common(one: Array, other: Array) -> Array:
    """The values of two sorted arrays that both have. The shorter gallops through the longer."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    found, count, low = np.empty_like(short), 0, 0
    for value in short:
        step = 1
        while low + step < len(long) and long[low + step] < value:
            low, step = low + step, 2 * step
        high = min(low + step, len(long))
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if long[middle] < value else (low, middle)
        if low < len(long) and long[low] == value:
            found[count] = value
            count += 1
    return found[:count]


@kernel
def transpose(rows: Ragged, width: int) -> Ragged:
    """For each value below `width`, the rows that hold it, in order."""
    starts = np.zeros(width + 2, np.int64)
    for value in rows.values:
        starts[value + 2] += 1
    starts = np.cumsum(starts)
    holders = np.empty(len(rows.values), np.int32)
    for number in range(len(rows.starts) - 1):
        for at in range(rows.starts[number], rows.starts[number + 1]):
            holders[starts[rows.values[at] + 1]] = number
            starts[rows.values[at] + 1] += 1
    return Ragged(starts[:-1], holders)


@kernel
def unions(rows: Ragged, sets: Ragged) -> Ragged:
    """For each row, the distinct members of the `sets` that it names, in no order. Members are
    numbered as the sets are, as with terms and their ancestors."""
    room = 0
    for value in rows.values:
        room += sets.starts[value + 1] - sets.starts[value]
    starts, members = np.zeros(len(rows.starts), np.int64), np.empty(room, np.int32)
    seen_in = np.zeros(len(sets.starts), np.int32)
    end = 0
    for number in range(1, len(rows.starts)):
        for value in row(rows, number - 1):
            for member in row(sets, value):
                if seen_in[member] != number:
                    seen_in[member], members[end] = number, member
                    end += 1
        starts[number] = end
    return Ragged(starts, members[:end])
