"""What the paper's search saves and loses at several values of ε, as in its figures 3 and 4.

    python benchmarks/pruning.py DATA WORKSPACE PLOT.png

For GO × Uberon within a few diseases and all below each: the triples that the walk asks the index
for, its time, and the share of the positive significant triples that it never reaches.
"""

import sys
import time
from pathlib import Path

import numpy as np
from job import prepared

from ontolink.align.search.walk import walk
from ontolink.io.figures import figure_at
from ontolink.options import Filters
from ontolink.statistics.score import log_factorials, scores

CONTEXTS = {"asthma": "DOID:2841", "diabetes": "DOID:9351", "breast cancer": "DOID:1612"}
EPSILONS = [-np.inf, -10, -5, 0, 5, 10, 20]


def measure(reader, context, prune):
    snapshot = reader.snapshot
    vocabulary, ln = snapshot.vocabulary, log_factorials(len(snapshot))
    [top] = np.flatnonzero(vocabulary.terms["id"] == context)
    scopes = vocabulary.whole("go"), vocabulary.whole("uberon"), vocabulary.below(top)
    started, visited, links = time.perf_counter(), 0, 0
    for each in walk(
        vocabulary.hierarchy,
        lambda terms: reader.stores.index.count(terms, vocabulary, Filters()),
        *(scope.members for scope in scopes),
        3,
        prune,
    ):
        margins = each.subject_counts.astype(int), each.object_counts
        positive = each.both * each.total > margins[0] * margins[1]
        links += int((positive & (scores(each.both, *margins, each.total, ln) > 20)).sum())
        visited += each.queried
    return visited, time.perf_counter() - started, links


def main(data, folder, plot):
    reader = prepared(data, folder).reader()
    measure(reader, CONTEXTS["asthma"], 20)  # warms up
    with figure_at(Path(plot), 7.5, 2.3, layout="constrained") as figure:
        compare(reader, figure.subplots(1, 3))


def compare(reader, panels):
    print(f"{'context':14}{'ε':>6}{'visited':>10}{'seconds':>9}{'links':>7}{'lost':>6}")
    for name, context in CONTEXTS.items():
        visited, seconds, links = np.array([measure(reader, context, e) for e in EPSILONS]).T
        lost = 100 * (1 - links / links[0])
        for row in zip(EPSILONS, visited, seconds, links, lost, strict=True):
            print("{:14}{:6g}{:10,.0f}{:9.2f}{:7.0f}{:5.0f}%".format(name, *row))
        for panel, values in zip(panels, (visited, seconds, lost), strict=True):
            panel.plot(["none", *map(str, EPSILONS[1:])], values, marker="o", label=name)
    for panel, label in zip(panels, ["triples visited", "seconds", "links lost (%)"], strict=True):
        panel.set(
            xlabel="pruning threshold ε", ylabel=label, yscale="linear" if "%" in label else "log"
        )
    panels[0].legend()


if __name__ == "__main__":
    main(*sys.argv[1:])
