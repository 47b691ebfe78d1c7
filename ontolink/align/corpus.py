"""What kernels need to know beyond the profiles, which hold only the terms in scope."""

from typing import NamedTuple

import numpy as np

from ontolink.align.breadth import too_broad
from ontolink.align.numbering import Documents
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, runs
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.snapshot.company import Company
from ontolink.snapshot.snapshot import Mentions, Snapshot

_SMALLEST_SOURCE = 10
_MOST_SOURCES = 500
_DOCUMENTS_IN_A_CLASS = 40
_MOST_LENGTH_CLASSES = 10
UNCOUNTED = -1


class Corpus(NamedTuple):
    """Arrays by document or by term, in the snapshot's and the vocabulary's numbers."""

    mentions: Mentions
    postings: Ragged
    lengths: Array
    classes: Array
    """Each document's class of source and length, or `UNCOUNTED` if a filter leaves it out."""
    class_sizes: Array
    hierarchy: Hierarchy
    ontology: Array
    concepts: Array
    too_broad: Array
    totals: Array
    company: Company

    @classmethod
    def of(cls, snapshot: Snapshot, counted: Documents) -> "Corpus":
        vocabulary, classes = snapshot.vocabulary, np.full(len(snapshot), UNCOUNTED, np.int32)
        classes[counted] = own = classes_of(snapshot.sources[counted])
        return cls(
            snapshot.mentions,
            snapshot.postings,
            snapshot.table["length"].to_numpy(writable=True),
            classes,
            np.bincount(own),
            vocabulary.hierarchy,
            vocabulary.ontology_numbers,
            vocabulary.concepts,
            too_broad(vocabulary),
            snapshot.totals,
            snapshot.company,
        )


@kernel
def classes_of(sources: Array) -> Array:
    """Classes of documents that are sorted by source and then by length. Sources too small to
    compare within share class 0."""
    classes, used = np.zeros(len(sources), np.int32), 1
    for first, end in runs(sources):
        size = end - first
        if size >= max(_SMALLEST_SOURCE, len(sources) // _MOST_SOURCES):
            lengths = max(1, min(size // _DOCUMENTS_IN_A_CLASS, _MOST_LENGTH_CLASSES))
            for at in range(size):
                classes[first + at] = used + at * lengths // size
            used += lengths
    return classes
