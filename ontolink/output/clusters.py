"""Louvain communities (Blondel et al., "Fast unfolding of communities in large networks")."""

from collections import Counter

import numpy as np

from ontolink.compute.compiled import Array


def clusters_of(ends: Array) -> Array:
    """Each term's cluster, numbered from the largest. `ends` has two rows of term numbers."""
    clusters = np.arange(ends.max() + 1)
    while (merged := _gather(clusters[ends])).max() < clusters.max():
        clusters = merged[clusters]
    return np.argsort(np.argsort(-np.bincount(clusters), kind="stable"))[clusters]


def _gather(ends: Array) -> Array:
    """Move each node to the neighbouring cluster that most raises modularity, until none does."""
    degrees = np.bincount(ends.ravel()).tolist()
    neighbours: list[list[int]] = [[] for _ in degrees]
    for one, two in ends.T[ends[0] != ends[1]].tolist():
        neighbours[one].append(two)
        neighbours[two].append(one)
    clusters, volumes, before = list(range(len(degrees))), degrees.copy(), None
    while clusters != before:
        before = clusters.copy()
        for node, degree in enumerate(degrees):
            # Its own cluster comes first, and so wins a tie.
            links = Counter({clusters[node]: 0})
            links.update(clusters[other] for other in neighbours[node])
            volumes[clusters[node]] -= degree
            gains = {to: count * ends.size - volumes[to] * degree for to, count in links.items()}
            clusters[node] = max(gains, key=gains.__getitem__)
            volumes[clusters[node]] += degree
    return np.unique(clusters, return_inverse=True)[1]
