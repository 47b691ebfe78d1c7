"""How often links and differences appear where there are none.

    python benchmarks/false_links.py DATA WORKSPACE

Each document takes its mentions of one ontology from another of the same source and the same
fifth of its lengths. With the objects shuffled no link is real, and with the contexts shuffled no
characteristic one is. Then `compare` is run on two random halves of a context.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from job import prepared

from ontolink.align.alignment import Alignment
from ontolink.align.comparison import compare
from ontolink.align.context import Context
from ontolink.align.search.examining import PAPER
from ontolink.align.search.search import Search
from ontolink.compute.ragged import slices
from ontolink.compute.workers import workers
from ontolink.options import AlignOptions, Filters
from ontolink.snapshot.segments import open_snapshot
from ontolink.snapshot.state import Batch, Row, State

JOBS = [("go", "uberon"), ("go", "hp"), ("chebi", "go")]
HALVED = {"asthma": "DOID:2841", "diabetes": "DOID:9351", "cancer": "DOID:162"}
FAR = 1 << 24
"""Borrowed mentions keep their sentences' numbers, but must not overlap a document's own."""


def shuffled(snapshot, ontology, folder):
    sources, (firsts, ends, values) = snapshot.sources, snapshot.mentions
    # Documents are in order of source and then of length.
    first, end = (np.searchsorted(sources, sources, side) for side in ("left", "right"))
    fifth = 5 * (np.arange(len(sources)) - first) // (end - first)
    donors = np.lexsort((np.random.default_rng(0).random(len(sources)), fifth, sources))
    own, borrowed = slices(values, firsts, ends), slices(values, firsts[donors], ends[donors])
    for name in "start", "end":
        borrowed.values[name] += FAR
    terms = snapshot.vocabulary.extents[ontology]
    stay, come = ~np.isin(own.values["term"], terms), np.isin(borrowed.values["term"], terms)
    owners = np.append(own.owners()[stay], borrowed.owners()[come])
    mentions = np.append(own.values[stay], borrowed.values[come])
    order = np.lexsort((mentions["start"], mentions["field"], owners))
    each = np.split(mentions[order], np.cumsum(np.bincount(owners, minlength=len(sources)))[:-1])
    facts = snapshot.table.select("id", "year", "length", "source").rows()
    rows = [Row(*row, "", 0, some.tobytes()) for row, some in zip(facts, each, strict=True)]
    state = State({"": Batch(len(rows), 0)})
    return open_snapshot(
        Path(tempfile.mkdtemp(dir=folder)), state, lambda _: [rows], snapshot.vocabulary
    )


def kinds(snapshot, subjects, objects):
    """The numbers of dependent and of characteristic links."""
    scopes = tuple(map(snapshot.vocabulary.whole, [subjects, objects, "doid"]))
    with tempfile.TemporaryDirectory() as scratch, workers() as pool:
        alignment = Alignment(snapshot, scopes, AlignOptions(), None, pool, Path(scratch))
        found = pl.concat(alignment.links())["kind"]
    return (found != "characteristic").sum(), (found != "dependent").sum()


def halves(snapshot, subjects, objects):
    vocabulary, rng = snapshot.vocabulary, np.random.default_rng(0)
    scopes = tuple(map(vocabulary.whole, [subjects, objects, "doid"]))
    search = Search(
        snapshot, snapshot.documents((), Filters()), scopes, AlignOptions().thresholds, PAPER
    )
    for name, id in HALVED.items():
        [whole] = (each for each in search.contexts if vocabulary.id(each.term) == id)
        half = rng.permutation(len(whole.documents)) % 2 == 0
        parts = (Context(whole.term, whole.documents[h], whole.traces[h]) for h in (half, ~half))
        verdicts = compare(search, *parts, all=False)["verdict"]
        print(f"  halves of {name}: {(verdicts == 'differs').sum()} of {len(verdicts)} differ")


def main(data, folder):
    snapshot = prepared(data, folder).reader().snapshot
    with tempfile.TemporaryDirectory() as scratch:
        no_contexts = shuffled(snapshot, "doid", scratch)
        for job in JOBS:
            dependent, characteristic = kinds(snapshot, *job)
            no_objects = kinds(shuffled(snapshot, job[1], scratch), *job)
            for name, real, false in (
                ("dependent, objects", dependent, no_objects[0]),
                ("characteristic, objects", characteristic, no_objects[1]),
                ("characteristic, contexts", characteristic, kinds(no_contexts, *job)[1]),
            ):
                print(
                    f"{' × '.join(job)}, {name} shuffled: {false} of {real:,} ({false / real:.2%})"
                )
            halves(snapshot, *job)


if __name__ == "__main__":
    main(*sys.argv[1:])
