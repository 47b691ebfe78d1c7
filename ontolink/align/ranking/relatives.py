"""What a subject's parents and siblings are mentioned with, which speaks for a rare subject."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, row
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.snapshot.snapshot import Mentions

_SAMPLE = 2000


@kernel
def named_with_relatives(
    mentions: Mentions, postings: Ragged, hierarchy: Hierarchy, subject: Array, object: Array
) -> tuple[Array, Array]:
    """For pairs that are sorted by subject: how many of an even sample of the relatives' documents
    name the object, and the size of that sample."""
    size = len(postings.starts)
    hits, sampled = np.zeros(len(subject), np.int32), np.zeros(len(subject), np.int32)
    marks, slot, visits = (
        np.zeros(size, np.int32),
        np.full(size, -1, np.int32),
        np.zeros(len(subject), np.int32),
    )
    first = 0
    while first < len(subject):
        end = first
        while end < len(subject) and subject[end] == subject[first]:
            slot[object[end]] = end
            end += 1
        documents = _sample(postings, hierarchy, subject[first], marks)
        for visit, document in enumerate(documents):
            for at in range(mentions.firsts[document], mentions.ends[document]):
                pair = slot[mentions.values[at].term]
                if pair >= first and visits[pair] != visit + 1:
                    visits[pair] = visit + 1
                    hits[pair] += 1
        # A pair comes once for each context, and only the last has been counted.
        for pair in range(first, end):
            hits[pair], sampled[pair] = hits[slot[object[pair]]], len(documents)
        first = end
    return hits, sampled


@kernel
def _sample(postings: Ragged, hierarchy: Hierarchy, term: int, marks: Array) -> Array:
    """Documents of the terms that are below the term's parents, and not below the term."""
    for below in row(hierarchy.descendants, term):
        marks[below] = term + 1
    relatives, count, total = np.empty(len(marks), np.int32), 0, 0
    for parent in row(hierarchy.parents, term):
        for relative in row(hierarchy.descendants, parent):
            if marks[relative] != term + 1:
                marks[relative], relatives[count] = term + 1, relative
                total += postings.starts[relative + 1] - postings.starts[relative]
                count += 1
    sample, taken, at = np.empty(_SAMPLE + 1, np.int32), 0, 0
    for relative in relatives[:count]:
        size = postings.starts[relative + 1] - postings.starts[relative]
        while at < size:
            sample[taken] = postings.values[postings.starts[relative] + at]
            taken, at = taken + 1, at + total // _SAMPLE + 1
        at -= size
    return np.unique(sample[:taken])
