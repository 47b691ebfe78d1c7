"""The exhaustive search: every pair's table in one context, from a dense accumulator."""

import numpy as np

from ontolink.align.context import Sides, Within
from ontolink.align.pairs import Pairs
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, row
from ontolink.statistics.score import score


@kernel
def count_pairs(
    sides: Sides, within: Within, min_documents: int, min_score: float, ln: Array
) -> Pairs:
    """Every pair with at least `min_documents` in common and a score over `min_score`."""
    subjects, object_counts, documents = within.subjects, within.object_counts, within.documents
    # Copying the frequent objects, renumbered, keeps the inner loop within the fastest cache.
    frequent = np.flatnonzero(object_counts >= min_documents)
    rows = _renumber(sides.objects.rows, documents, frequent, object_counts)
    shared = np.zeros(len(frequent), np.int32)
    found, size = np.empty((len(frequent) + 64, 3), np.int32), 0
    for subject in np.flatnonzero(subjects.counts >= min_documents):
        for at in row(subjects.documents, int(subject)):
            for entry in entries(rows, at):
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
        for entry in entries(rows, document):
            renumbered = number[np.uint32(rows.values[entry])]
            values[end] = renumbered
            end += renumbered >= 0
        starts[position + 1] = end
    return Ragged(starts, values)


@kernel
def recount(sides: Sides, within: Within, subject: Array, object: Array) -> Array:
    """How many documents each given pair has in common. Quickest when sorted by subject."""
    both, shared = np.empty(len(subject), np.int32), np.zeros(len(sides.objects.terms), np.int32)
    objects = sides.objects.rows
    for pair, term in enumerate(subject):
        if pair == 0 or term != subject[pair - 1]:
            shared[:] = 0
            for at in row(within.subjects.documents, term):
                for entry in entries(objects, within.documents[at]):
                    shared[np.uint32(objects.values[entry])] += 1
        both[pair] = shared[object[pair]]
    return both
