"""What a subject's parents and siblings are mentioned with, which speaks for a rare subject."""

import numpy as np

from ontolink.align.numbering import Documents, Terms
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, row, runs
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.snapshot.snapshot import Mentions, Snapshot

_SAMPLE = 2000


def among_relatives(snapshot: Snapshot, subject_terms: Terms, object_terms: Terms) -> Array:
    """Two rows: for each pair, how many of an even sample of the relatives' documents name the
    object, and the size of that sample."""
    order, counts = np.argsort(subject_terms), np.empty((2, len(subject_terms)))
    known = snapshot.mentions, snapshot.postings, snapshot.vocabulary.hierarchy
    counts[:, order] = _count(*known, subject_terms[order], object_terms[order])
    return counts


@kernel
def _count(
    mentions: Mentions, postings: Ragged, hierarchy: Hierarchy, terms: Terms, others: Terms
) -> tuple[Array, Array]:
    """`among_relatives`, for pairs that are sorted by subject."""
    hits, sampled = np.zeros(len(terms), np.int32), np.zeros(len(terms), np.int32)
    marks, visit = np.zeros(len(postings.starts), np.int32), 0
    naming, visits = np.zeros(len(marks), np.int32), np.zeros(len(marks), np.int32)
    for first, end in runs(terms):
        documents = _sample(postings, hierarchy, terms[first], marks)
        for pair in range(first, end):
            naming[others[pair]] = 0
        for document in documents:
            visit += 1
            for at in range(mentions.firsts[document], mentions.ends[document]):
                term = np.uint32(mentions.values[at].term)
                naming[term] += visits[term] != visit
                visits[term] = visit
        for pair in range(first, end):
            hits[pair], sampled[pair] = naming[others[pair]], len(documents)
    return hits, sampled


@kernel
def _sample(postings: Ragged, hierarchy: Hierarchy, term: int, marks: Array) -> Documents:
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
