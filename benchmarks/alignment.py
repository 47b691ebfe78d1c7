"""GO × Uberon within DOID: the kernel against SciPy and against conjunctive count queries.

    python benchmarks/alignment.py DATA WORKSPACE

The kernel and SciPy start from the same closed terms of each document, and must find the same
significant triples. SciPy makes one sparse product per context and scores its entries with
`gammaln`. If the workspace is on Elasticsearch, the kernel plus the bulk read is also compared
with counting every supported triple by batched queries, extrapolated from a random sample.
"""

import shutil
import sys

import numpy as np
from job import best_time, prepared, run_command
from scipy import sparse
from scipy.special import gammaln

from ontolink.align.context import within
from ontolink.align.search.counting import count_pairs
from ontolink.align.search.examining import ALL
from ontolink.align.search.search import Search
from ontolink.compute.workers import batches, workers
from ontolink.options import Filters, Thresholds

THRESHOLDS = Thresholds(3, 20.0)
SAMPLE = 20_000


def make_search(snapshot):
    scopes = tuple(map(snapshot.vocabulary.whole, ["go", "uberon", "doid"]))
    return Search(snapshot, snapshot.documents((), Filters()), scopes, THRESHOLDS, ALL)


def contexts_of(search):
    found = [each for each in search.contexts if len(each.documents) >= THRESHOLDS.min_documents]
    return sorted(found, key=lambda each: -len(each.documents))


def with_kernel(search, min_score=THRESHOLDS.min_score):
    def count(job, contexts):
        return [
            count_pairs(job.bench.sides, within(job.bench.sides, c, least), bar) for c in contexts
        ]

    least, bar = THRESHOLDS.min_documents, search.job.bar._replace(min_score=min_score)
    tasks = batches(contexts_of(search), 5000, lambda context: len(context.documents))
    with workers() as pool:
        return [pairs for some in pool.mapper(count, search.job)(tasks) for pairs in some]


def with_scipy(search):
    subjects, objects = (
        sparse.csr_array((np.ones(len(rows.values), np.int32), rows.values, rows.starts))
        for rows in (search.job.bench.sides.subjects.held, search.job.bench.sides.objects.held)
    )
    significant = 0
    for context in contexts_of(search):
        a, b, n = subjects[context.documents], objects[context.documents], len(context.documents)
        product = (a.T @ b).tocoo()
        enough = product.data >= THRESHOLDS.min_documents
        both = product.data[enough]
        x, y = a.sum(axis=0)[product.row[enough]], b.sum(axis=0)[product.col[enough]]
        cells = sum(gammaln(cell + 1) for cell in (both, x - both, y - both, n - x - y + both))
        margins = sum(gammaln(margin + 2) for margin in (x, n - x, y, n - y))
        score = 2 * (cells + gammaln(n + 4) - np.log(6) - margins) - np.log(n)
        significant += int((score > THRESHOLDS.min_score).sum())
    return significant


def against_queries(workspace, search):
    stores, (subjects, objects, _) = workspace._stores, search.job.bench.sides
    supported = [
        np.column_stack([subjects.terms[a], objects.terms[b], np.full(len(a), context.term), both])
        for context, (a, b, both) in zip(
            contexts_of(search), with_kernel(search, -np.inf), strict=True
        )
    ]
    supported = np.concatenate(supported)
    sample = supported[np.random.default_rng(0).choice(len(supported), SAMPLE, replace=False)]
    vocabulary = workspace.reader().snapshot.vocabulary
    seconds, counts = best_time(lambda: stores.index.count(sample[:, :3], vocabulary, Filters()))
    assert np.array_equal(counts, sample[:, 3]), "the index and the kernel disagree"

    def from_the_server():
        shutil.rmtree(stores.index._snapshots)
        stores.index._snapshot = None
        return with_kernel(make_search(workspace.reader().snapshot))

    ours, theirs = best_time(from_the_server)[0], seconds * len(supported) / SAMPLE
    print(f"supported triples                 {len(supported):12,}")
    print(f"queries, {SAMPLE / seconds:6,.0f} a second          {theirs:12,.0f} s")
    print(f"bulk read, closing and kernel     {ours:12.2f} s   {theirs / ours:.0f}× as fast")


def main(data, folder):
    workspace = prepared(data, folder)
    search = make_search(workspace.reader().snapshot)
    ours, pairs = best_time(lambda: with_kernel(search), 5)
    theirs, significant = best_time(lambda: with_scipy(search))
    assert sum(len(each.both) for each in pairs) == significant, "SciPy and the kernel disagree"
    print(f"significant triples               {significant:12,}")
    print(f"SciPy                             {theirs:12.2f} s")
    print(f"kernel                            {ours:12.2f} s   {theirs / ours:.1f}× as fast")
    command = ["align", "go", "uberon", "--context", "doid", "--replace"]
    whole = min(run_command(folder, *command)[0] for _ in range(3))
    print(f"the whole default align command   {whole:12.2f} s   {whole / theirs:.1f}× SciPy's time")
    if workspace._stores.connections.elasticsearch:
        against_queries(workspace, search)


if __name__ == "__main__":
    main(*sys.argv[1:])
