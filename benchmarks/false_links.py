"""How often links and differences appear where there are none.

    python benchmarks/false_links.py DATA WORKSPACE

Shuffling: within each context, documents swap their objects with others of the same source and
the same fifth of its lengths, which leaves no real link. Halves: `compare` on two random halves
of one context.
"""

import sys

import numpy as np
from job import prepared

from ontolink.align.comparison import compare
from ontolink.align.context import Context
from ontolink.align.search import Search
from ontolink.align.search.search import examine
from ontolink.align.selection import KEPT
from ontolink.align.selection.kept import NONE_KEPT
from ontolink.compute.ragged import slices
from ontolink.compute.workers import HERE
from ontolink.options import Filters, Thresholds

JOBS = [("go", "uberon"), ("go", "hp"), ("chebi", "go")]
HALVED = {"asthma": "DOID:2841", "diabetes": "DOID:9351", "cancer": "DOID:162"}
NONE = np.uint64(0)
rng = np.random.default_rng(0)


def rows_of(side, order):
    ends = side.held.starts[order], side.held.starts[order + 1]
    return side._replace(held=side.held.take(order), traces=slices(side.traces, *ends).values)


def shuffled_links(search, context):
    """A context's links after shuffling, with none removed as echoes of narrower contexts."""
    job, documents = search.job, context.documents
    sources = job.sources[documents]
    # Documents are in order of source and then of length.
    first, end = (np.searchsorted(sources, sources, side) for side in ("left", "right"))
    fifth = 5 * (np.arange(len(documents)) - first) // (end - first)
    swapped = documents[np.lexsort((rng.random(len(documents)), fifth, sources))]
    # Phrases are numbered within a document, so none is common to two of them.
    sides = job.sides._replace(
        subjects=rows_of(job.sides.subjects, documents),
        objects=rows_of(job.sides.objects, swapped),
        clashes=job.sides.clashes._replace(subject_object=NONE, object_context=NONE),
    )
    corpus = job.corpus._replace(documents=job.corpus.documents[documents])
    whole = context._replace(documents=np.arange(len(documents), dtype=np.int32))
    outcome = examine(
        job._replace(sides=sides, sources=sources, corpus=corpus), (whole, NONE_KEPT, None)
    )
    return int((outcome.rules == KEPT).sum())


def main(data, folder):
    snapshot = prepared(data, folder).reader().snapshot
    vocabulary, documents = snapshot.vocabulary, snapshot.documents((), Filters())
    for subjects, objects in JOBS:
        scopes = tuple(map(vocabulary.whole, [subjects, objects, "doid"]))
        search = Search(snapshot, documents, scopes, Thresholds(3, 20.0), True)
        real = sum(int((outcome.rules == KEPT).sum()) for outcome in search.outcomes(HERE))
        false = sum(shuffled_links(search, c) for c in search.contexts if len(c.documents) > 20)
        print(f"{subjects} × {objects}: {real:,} links, and {false} shuffled ({false / real:.2%})")
        for name, id in HALVED.items():
            [context] = (c for c in search.contexts if vocabulary.id(c.term) == id)
            half = rng.permutation(len(context.documents)) % 2 == 0
            halves = (
                Context(context.term, context.documents[h], context.traces[h])
                for h in (half, ~half)
            )
            verdicts = compare(search, *halves, all=False)["verdict"]
            print(f"  halves of {name}: {(verdicts == 'differs').sum()} of {len(verdicts)} differ")


if __name__ == "__main__":
    main(*sys.argv[1:])
