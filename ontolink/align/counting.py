"""The exhaustive search: every pair's table in one context, from a dense accumulator."""

from typing import NamedTuple

import numpy as np

from ontolink.align.score import score
from ontolink.compiled import Array, kernel
from ontolink.ragged import Ragged


class Pairs(NamedTuple):
    """Local term numbers, sorted by subject and then object."""

    subject: Array
    object: Array
    both: Array

    def take(self, chosen: Array) -> "Pairs":
        return Pairs(self.subject[chosen], self.object[chosen], self.both[chosen])


class Holders(NamedTuple):
    """Which of some documents hold each term."""

    counts: Array
    documents: Ragged
    """Positions among those documents. Terms under the minimum have empty rows."""
    offsets: Array
    """For each of those, the term's place in the document's row."""


def pair_codes(subject: Array, object: Array) -> Array:
    """One number for each pair, in the pairs' order."""
    return np.bitwise_or(subject.astype(np.int64) << 32, object)


@kernel
def margins(rows: Ragged, documents: Array, width: int) -> Array:
    counts = np.zeros(width, np.int32)
    for document in documents:
        for term in rows.values[rows.starts[document] : rows.starts[document + 1]]:
            counts[np.uint32(term)] += 1
    return counts


@kernel
def holders(rows: Ragged, documents: Array, width: int, minimum: int) -> Holders:
    counts = margins(rows, documents, width)
    starts = np.zeros(width + 1, np.int64)
    for term in range(width):
        starts[term + 1] = starts[term] + (counts[term] if counts[term] >= minimum else 0)
    ends = starts[:-1].copy()
    positions, offsets = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    for position, document in enumerate(documents):
        for offset, term in enumerate(
            rows.values[rows.starts[document] : rows.starts[document + 1]]
        ):
            if counts[term] >= minimum:
                positions[ends[term]], offsets[ends[term]] = position, offset
                ends[term] += 1
    return Holders(counts, Ragged(starts, positions), offsets)


@kernel
def count_pairs(
    subjects: Holders,
    objects: Ragged,
    object_counts: Array,
    documents: Array,
    min_documents: int,
    min_score: float,
    ln: Array,
) -> Pairs:
    """Every pair with at least `min_documents` in common and a score over `min_score`."""
    # Copying the frequent objects, renumbered, keeps the inner loop within the fastest cache.
    frequent = np.flatnonzero(object_counts >= min_documents)
    rows = _renumber(objects, documents, frequent, object_counts)
    shared = np.zeros(len(frequent), np.int32)
    found, size = np.empty((len(frequent) + 64, 3), np.int32), 0
    postings = subjects.documents
    for subject in np.flatnonzero(subjects.counts >= min_documents):
        for at in postings.values[postings.starts[subject] : postings.starts[subject + 1]]:
            for entry in range(np.uint64(rows.starts[at]), np.uint64(rows.starts[at + 1])):
                shared[rows.values[entry]] += 1
        if size + len(frequent) > len(found):
            found = np.concatenate((found, found))
        margin = subjects.counts[subject]
        for number in range(len(frequent)):
            both = shared[number]
            if both >= min_documents:
                object = frequent[number]
                if score(both, margin, object_counts[object], len(documents), ln) > min_score:
                    found[size, 0], found[size, 1], found[size, 2] = subject, object, both
                    size += 1
        shared[:] = 0
    return Pairs(found[:size, 0].copy(), found[:size, 1].copy(), found[:size, 2].copy())


@kernel
def _renumber(rows: Ragged, documents: Array, chosen: Array, counts: Array) -> Ragged:
    number = np.full(len(counts), -1, np.int32)
    room = 1
    for at, term in enumerate(chosen):
        number[term] = at
        room += counts[term]
    starts, values, end = np.zeros(len(documents) + 1, np.int64), np.empty(room, np.uint32), 0
    for position, document in enumerate(documents):
        for term in rows.values[rows.starts[document] : rows.starts[document + 1]]:
            values[end] = number[np.uint32(term)]
            end += number[np.uint32(term)] >= 0
        starts[position + 1] = end
    return Ragged(starts, values)


@kernel
def tally(
    subjects: Holders, objects: Ragged, width: int, documents: Array, subject: Array, object: Array
) -> Array:
    """How many documents each given pair has in common. Quickest when sorted by subject."""
    both, shared = np.empty(len(subject), np.int32), np.zeros(width, np.int32)
    postings = subjects.documents
    for pair, term in enumerate(subject):
        if pair == 0 or term != subject[pair - 1]:
            shared[:] = 0
            for at in postings.values[postings.starts[term] : postings.starts[term + 1]]:
                row = documents[at]
                for other in objects.values[objects.starts[row] : objects.starts[row + 1]]:
                    shared[np.uint32(other)] += 1
        both[pair] = shared[object[pair]]
    return both
