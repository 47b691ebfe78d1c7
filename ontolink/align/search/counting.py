"""The exhaustive search: every pair's table in one context, from a dense accumulator."""

import numpy as np

from ontolink.align.context import Sides, Within
from ontolink.align.numbering import Rows
from ontolink.align.pairs import Bar, Pairs
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, runs
from ontolink.statistics.score import score


@kernel
def count_pairs(sides: Sides, within: Within, bar: Bar) -> Pairs:
    """Every pair that clears the bar."""
    holders, object_counts, total = within.subjects, within.object_counts, len(within.rows)
    # Copying the frequent objects, renumbered, keeps the inner loop within the fastest cache.
    frequent = np.flatnonzero(object_counts >= bar.min_documents)
    held = _renumber(sides.objects.held, within.rows, frequent, object_counts)
    shared = np.zeros(len(frequent), np.int32)
    subjects, objects, counts = [], [], []
    for subject in np.flatnonzero(holders.counts >= bar.min_documents):
        for holder in entries(holders.positions, int(subject)):
            for entry in entries(held, holders.positions.values[holder]):
                shared[held.values[entry]] += 1
        margin = holders.counts[subject]
        for number in range(len(frequent)):
            both = shared[number]
            if both >= bar.min_documents:
                object = frequent[number]
                if score(both, margin, object_counts[object], total, bar.ln) > bar.min_score:
                    subjects.append(np.int32(subject))
                    objects.append(np.int32(object))
                    counts.append(both)
        shared[:] = 0
    return Pairs(np.array(subjects), np.array(objects), np.array(counts))


@kernel
def _renumber(held: Ragged, rows: Rows, chosen: Array, counts: Array) -> Ragged:
    """For each of the rows, the places in `chosen` of the terms that it holds."""
    number_of, room = np.full(len(counts), -1, np.int32), 1
    for number, local in enumerate(chosen):
        number_of[local] = number
        room += counts[local]
    starts, values, end = np.zeros(len(rows) + 1, np.int64), np.empty(room, np.uint32), 0
    for position, row in enumerate(rows):
        for entry in entries(held, row):
            renumbered = number_of[np.uint32(held.values[entry])]
            values[end] = renumbered
            end += renumbered >= 0
        starts[position + 1] = end
    return Ragged(starts, values)


@kernel
def named_pairs(sides: Sides, within: Within, least: int) -> Pairs:
    """The pairs whose two terms themselves are named in `least` documents, with how many."""
    (subjects, objects, _), holders = sides, within.subjects
    starts, named = np.zeros(len(within.rows) + 1, np.int64), []
    for position, row in enumerate(within.rows):
        for entry in entries(objects.held, row):
            if objects.traces[entry].direct:
                named.append(objects.held.values[entry])
        starts[position + 1] = len(named)
    shared, met = np.zeros(len(objects.terms), np.int32), np.empty(len(objects.terms), np.int32)
    ones, others, counts = [], [], []
    for subject in np.flatnonzero(holders.counts >= least):
        found = 0
        for holder in entries(holders.positions, int(subject)):
            position = holders.positions.values[holder]
            entry = subjects.held.starts[within.rows[position]] + holders.offsets[holder]
            if subjects.traces[entry].direct:
                for at in range(starts[position], starts[position + 1]):
                    if not shared[named[at]]:
                        met[found], found = named[at], found + 1
                    shared[named[at]] += 1
        for object in np.sort(met[:found]):
            if shared[object] >= least:
                ones.append(np.int32(subject))
                others.append(object)
                counts.append(shared[object])
            shared[object] = 0
    return Pairs(np.array(ones), np.array(others), np.array(counts))


@kernel
def recount(sides: Sides, within: Within, pairs: Pairs) -> Array:
    """How many documents each given pair has in this context. Quickest when sorted by subject."""
    both, shared = np.empty_like(pairs.both), np.zeros(len(sides.objects.terms), np.int32)
    held, positions = sides.objects.held, within.subjects.positions
    for first, end in runs(pairs.subject):
        shared[:] = 0
        for holder in entries(positions, pairs.subject[first]):
            for entry in entries(held, within.rows[positions.values[holder]]):
                shared[np.uint32(held.values[entry])] += 1
        for pair in range(first, end):
            both[pair] = shared[pairs.object[pair]]
    return both
